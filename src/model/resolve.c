#include "model/resolve.h"

#include "model/call.h"
#include "model/guard.h"
#include "model/lower.h"

/* Entries ------------------------------------------------------------------------------------ */

static void evaluate_default(rg_env *env, rg_entry *parameter, const rg_node *node)
{
    rg_context *cx = env->cx;
    rg_expr value = rg_lower_scalar(env, node, "a default");
    if (rg_has_role(cx, value, RG_VELOCITY) || rg_has_role(cx, value, RG_COORDINATE) ||
        rg_has_role(cx, value, RG_TIME))
        rg_log_error(env->log, node->span,
                     "the default of '%s' depends on the state or the time\n"
                     "make it a definition, on a line of its own",
                     rg_env_text(env, parameter->name));
    parameter->default_value = rg_keep(value);
}

static rg_value evaluate(rg_env *env, rg_entry *entry)
{
    if (entry->setting)
        return rg_scalar(rg_lower_scalar(env, entry->setting->right, "a value"));
    switch (entry->meaning) {
    case RG_MEANS_DEFINITION:
        return rg_lower(env, entry->statement->right);
    case RG_MEANS_FUNCTION:
        return rg_lower_call(env, entry->statement->left);
    case RG_MEANS_PI:
        return rg_scalar(rg_pi(env->cx));
    default:
        /* Evaluating a default along with its parameter finds any cycle among defaults. */
        if (entry->statement && entry->statement->right)
            evaluate_default(env, entry, entry->statement->right);
        return rg_scalar(rg_from_atom(env->cx, entry->symbol));
    }
}

rg_value rg_entry_value(rg_env *env, rg_entry *entry, rg_span use)
{
    if (entry->progress == RG_FINISHED)
        return entry->value;
    if (!rg_env_begin(env, entry, use))
        return rg_no_value(env->cx);
    rg_scope scope = rg_enter(env->cx);
    entry->value = rg_value_keep(evaluate(env, entry));
    rg_leave(env->cx, scope, NULL);
    rg_env_end(env, entry, RG_FINISHED);
    return entry->value;
}

/* Names -------------------------------------------------------------------------------------- */

static void refuse_call_or_product(rg_env *env, const rg_node *node)
{
    rg_excerpt head = rg_quote(node->children[0].span);
    rg_excerpt inside =
        rg_quote(rg_span_join(node->children[1].span, node->children[node->count - 1].span));
    const rg_entry *entry = rg_env_entry(env, rg_name_plain(&env->names, node->children[0].name));
    const char *function = entry ? NULL : rg_nearest_function(env, head.text);
    if (entry)
        rg_log_error(env->log, node->span,
                     "'%s' is %s, not a function or a vector\n"
                     "for a product, write %s*(%s)",
                     head.text, rg_meaning_words(entry->meaning), head.text, inside.text);
    else if (function)
        rg_log_error(env->log, node->children[0].span, "unknown function '%s'\ndid you mean '%s'?",
                     head.text, function);
    else if (node->kind == RG_NODE_CALL)
        rg_log_error(env->log, node->span,
                     "'%s' is not declared, so this is either a product or a call\n"
                     "write %s*(%s), or declare the function in a line such as: functions %s(x)",
                     head.text, head.text, inside.text, head.text);
    else
        rg_log_error(env->log, node->span,
                     "'%s' is not a defined vector or matrix\n"
                     "define it, or write %s*(%s) for a product",
                     head.text, head.text, inside.text);
}

/* An undeclared c(2) is the name c2, unless c itself means something. */
static void guard_brackets(rg_env *env, const rg_node *node, const rg_reference *reference)
{
    if (!reference->head) {
        rg_span indexed = rg_env_usage(env, reference->name)->indexed;
        if (indexed.source)
            rg_log_error(env->log, node->span,
                         "'%s' stands alone here, and with an index in '%s' (line %zu)\n"
                         "write '*' before the bracket for a product, or rename one of them",
                         rg_quote(node->span).text, rg_quote(indexed).text, rg_span_line(indexed));
    } else if (reference->notation == RG_NOTATION_LABEL || rg_env_entry(env, reference->head) ||
               rg_is_foreign_function(rg_env_text(env, reference->head))) {
        refuse_call_or_product(env, node);
    } else if (!rg_env_usage(env, reference->head)->indexed.source) {
        rg_env_usage(env, reference->head)->indexed = node->span;
    }
}

static rg_entry *imply_parameter(rg_env *env, const rg_node *node, const rg_reference *reference)
{
    const char *text = rg_env_text(env, reference->name);
    if (rg_function_named(text))
        rg_log_error(env->log, node->span, "'%s' is a function\nwrite it with arguments: %s(x)",
                     text, text);
    rg_guard_name(env, reference->name, node->span);
    guard_brackets(env, node, reference);
    if (env->is_closed)
        rg_refuse_unknown(env, reference->name, node->span, "add it to the 'parameters' line");
    if (rg_log_failed(env->log))
        return NULL;
    rg_entry *entry = rg_env_add(env, RG_MEANS_PARAMETER, reference->name, node->span);
    rg_entry_make_symbol(env, entry);
    return entry;
}

static rg_value use_entry(rg_env *env, rg_entry *entry, const rg_reference *reference)
{
    rg_env_note_spelling(env, reference);
    entry->is_used = true;
    return rg_entry_value(env, entry, reference->span);
}

static rg_value lower_reference(rg_env *env, const rg_node *node, const rg_reference *reference)
{
    rg_entry *entry = rg_env_find(env, reference->name);
    if (!entry)
        entry = imply_parameter(env, node, reference);
    return entry ? use_entry(env, entry, reference) : rg_no_value(env->cx);
}

rg_value rg_lower_name(rg_env *env, const rg_node *node)
{
    rg_reference reference;
    rg_node_reference(&env->names, node, &reference);
    return lower_reference(env, node, &reference);
}

/* Primes ------------------------------------------------------------------------------------- */

static void refuse_prime(rg_env *env, const rg_node *node, rg_expr operand)
{
    rg_excerpt whole = rg_quote(node->span);
    rg_excerpt inner = rg_quote(node->children->span);
    rg_atom atom;
    rg_role role = RG_AUXILIARY;
    rg_reference reference;
    if (rg_node_reference(&env->names, node->children, &reference) && rg_is_atom(operand, &atom)) {
        const rg_entry *entry = rg_env_find(env, reference.name);
        if (entry && rg_entry_is_symbol(entry))
            role = rg_symbol_role(env->cx, entry->symbol);
    }
    if (role == RG_VELOCITY)
        rg_log_error(env->log, node->span, "%s is an acceleration, which a force cannot depend on",
                     whole.text);
    else if (role == RG_COORDINATE)
        rg_log_error(env->log, node->span,
                     "%s is not among the declared velocities\n"
                     "write it in terms of them, or add it to the 'velocities' line",
                     whole.text);
    else if (role == RG_PARAMETER)
        rg_log_error(env->log, node->span,
                     "%s is not a velocity, since %s is not a coordinate\n"
                     "declare it: coordinates %s",
                     whole.text, inner.text, inner.text);
    else
        rg_log_error(env->log, node->span,
                     "only a coordinate, a vector or a matrix takes a prime\n"
                     "write the rate of %s in terms of the velocities",
                     inner.text);
}

rg_value rg_lower_prime(rg_env *env, const rg_node *node)
{
    rg_reference reference;
    if (rg_node_reference(&env->names, node, &reference)) {
        rg_entry *entry = rg_env_find(env, reference.name);
        const rg_node *inner = node->children;
        if (entry && !(reference.head && reference.primes == 1 && rg_is_selection(env, inner)))
            return use_entry(env, entry, &reference);
    }

    rg_value operand = rg_lower(env, node->children);
    if (rg_failed(env->cx) || node->children->kind == RG_NODE_LIST)
        return rg_value_transpose(env->cx, operand);
    if (!operand.entries)
        refuse_prime(env, node, operand.scalar);
    else if (rg_shape_is_vector(operand.shape) && rg_is_position(env, operand))
        rg_log_error(env->log, node->span,
                     "the prime on a vector of positions is either a rate or a transpose\n"
                     "write the rate in terms of the velocities, or write transpose(%s)",
                     rg_quote(node->children->span).text);
    return rg_value_transpose(env->cx, operand);
}

/* Subscripts --------------------------------------------------------------------------------- */

static rg_entry *entry_spelt_by(rg_env *env, const rg_node *node, rg_reference *reference)
{
    return rg_node_reference(&env->names, node, reference) ? rg_env_entry(env, reference->name)
                                                           : NULL;
}

bool rg_is_selection(rg_env *env, const rg_node *node)
{
    const rg_node *head = node->children;
    if (head->kind != RG_NODE_NAME)
        return true;
    const rg_entry *whole = rg_env_entry(env, rg_name_plain(&env->names, head->name));
    /* In q = [q[1], q[2]], the entries cannot be parts of q. */
    if (!whole || whole->meaning != RG_MEANS_DEFINITION || whole->progress == RG_UNDER_WAY)
        return false;
    /* After `coordinates q[0], q[1]`, these keep their meaning. */
    rg_reference reference;
    const rg_entry *named = entry_spelt_by(env, node, &reference);
    return !named || !named->statement ||
           rg_env_usage(env, named->name)->notation != reference.notation;
}

/* From 0. */
static size_t lower_index(rg_env *env, const rg_node *node, size_t size)
{
    slong index = 0;
    if (!rg_is_si(rg_lower_scalar(env, node, "an index"), &index) || index < 1 ||
        (size_t)index > size) {
        rg_log_error(env->log, node->span, "this index must be a whole number from 1 to %zu", size);
        return 0;
    }
    return (size_t)index - 1;
}

/* With q = [q0, q1], the entry q[1] is not the coordinate that the same text names. */
static void refuse_other_state(rg_env *env, const rg_node *node, rg_value part)
{
    rg_reference reference;
    rg_entry *named = entry_spelt_by(env, node, &reference);
    if (!named || (named->meaning != RG_MEANS_COORDINATE && named->meaning != RG_MEANS_VELOCITY))
        return;
    rg_expr value = rg_entry_value(env, named, node->span).scalar;
    if (part.entries || !rg_equal(part.scalar, value))
        rg_log_error(env->log, node->span,
                     "'%s' is either %s or an entry of %s, counted from 1, and these differ\n"
                     "write %s, or give the vector another name",
                     rg_quote(node->span).text, rg_env_text(env, named->name),
                     rg_env_text(env, reference.head), rg_env_text(env, named->name));
}

static rg_value lower_selection(rg_env *env, const rg_node *node)
{
    const rg_node *subscripts = node->children + 1;
    rg_value whole = rg_lower(env, node->children);
    bool selects_only_entry = rg_node_is_natural(subscripts) && subscripts->number.digits == 1;
    if (!whole.entries && !selects_only_entry && node->children->kind == RG_NODE_NAME)
        refuse_call_or_product(env, node);

    env->log->place = node->span;
    rg_value part = rg_value_new(env->cx, rg_shape_part(env->log, whole.shape, node));
    size_t size = rg_shape_size(part.shape);
    size_t first;
    if (node->count == 2) {
        first = size * lower_index(env, subscripts, rg_shape_size(whole.shape) / size);
    } else {
        first = whole.shape.columns * lower_index(env, subscripts, whole.shape.rows);
        first += lower_index(env, subscripts + 1, whole.shape.columns);
    }
    memcpy(rg_entries(&part), rg_entries(&whole) + first, size * sizeof(rg_expr));
    refuse_other_state(env, node, part);
    return part;
}

rg_value rg_lower_subscripts(rg_env *env, const rg_node *node)
{
    if (rg_is_selection(env, node))
        return lower_selection(env, node);
    rg_reference reference;
    if (rg_node_reference(&env->names, node, &reference))
        return lower_reference(env, node, &reference);
    refuse_call_or_product(env, node);
    return rg_no_value(env->cx);
}
