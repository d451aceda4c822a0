#include "model/force.h"

#include <stdlib.h>

#include "model/guard.h"
#include "model/lower.h"
#include "model/measure.h"
#include "model/resolve.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

size_t rg_labelled_number(rg_env *env, const rg_node *label)
{
    rg_reference reference;
    rg_node_reference(&env->names, label, &reference);
    const rg_entry *entry = rg_env_find(env, reference.name);
    if (entry && entry->rate)
        entry = entry->rate;
    if (!entry || (entry->meaning != RG_MEANS_VELOCITY && entry->meaning != RG_MEANS_COORDINATE))
        rg_log_error(env->log, label->span,
                     "'%s' is not a declared coordinate or velocity\n"
                     "declare it, or number the components from 1",
                     rg_quote(label->span).text);
    else if (entry->meaning == RG_MEANS_COORDINATE)
        rg_log_error(env->log, label->span,
                     "no velocity is known to be the rate of the coordinate '%s'\n"
                     "label the component by its velocity",
                     rg_quote(label->span).text);
    else
        return entry->position + 1;
    return 0;
}

static void refuse_component_zero(rg_env *env, const rg_entry *entry)
{
    rg_log_error(env->log, entry->origin, "there is no component 0\nnumber the components from 1");
}

/* The k of a definition of Fk, or 0 if the entry is no component. */
static size_t component_number(rg_env *env, rg_name force, const rg_entry *entry)
{
    rg_reference target;
    if (entry->meaning != RG_MEANS_DEFINITION ||
        !rg_node_reference(&env->names, entry->statement->left, &target))
        return 0;
    if (target.notation == RG_NOTATION_LABEL)
        return target.head == force ? rg_labelled_number(env, &entry->statement->left->children[1])
                                    : 0;

    const char *text = rg_env_text(env, entry->name);
    size_t number = (size_t)strtoull(text + rg_stem_length(text, strlen(text)), NULL, 10);
    if (target.head == force && !number)
        refuse_component_zero(env, entry);
    return rg_name_indexed(&env->names, force, number) == entry->name ? number : 0;
}

static void refuse_missing(rg_env *env, const rg_force_parts *force, size_t number, rg_span place)
{
    const char *name = rg_env_text(env, rg_name_indexed(&env->names, force->name, number));
    rg_log_error(env->log, place, "the component %s is missing\nif it is zero, write %s = 0", name,
                 name);
}

static void place_component(rg_env *env, rg_force_parts *force, rg_entry *entry, size_t number)
{
    size_t n = env->velocities.length;
    entry->is_force = true;
    if (n && number > n)
        rg_log_error(env->log, entry->origin, "there is no component %zu, with %zu velocit%s",
                     number, n, n == 1 ? "y" : "ies");
    /* Past the number of entries some component is missing, and the first gap comes sooner. */
    size_t index = number <= env->entries.length ? number - 1 : env->entries.length;
    while (force->components.length <= index)
        RG_PUSH(force->components, NULL);
    rg_entry **place = &force->components.items[index];
    if (*place && index + 1 == number)
        rg_log_error(env->log, entry->origin, "component %zu is already defined on line %zu",
                     number, rg_span_line((*place)->origin));
    *place = entry;
}

static void find_components(rg_env *env, rg_force_parts *force)
{
    for (size_t k = 0; k < env->entries.length && !rg_log_failed(env->log); k++) {
        size_t number = component_number(env, force->name, env->entries.items[k]);
        if (number)
            place_component(env, force, env->entries.items[k], number);
    }
    size_t length = force->components.length;
    size_t present = 0;
    while (present < length && force->components.items[present])
        present++;
    if (length && (present < length || length < env->velocities.length))
        refuse_missing(env, force, present + 1, force->components.items[length - 1]->origin);
}

static void find_expression(rg_env *env, const rg_syntax *syntax, rg_force_parts *force,
                            bool is_wanted)
{
    for (size_t k = 0; k < syntax->statements.length; k++) {
        const rg_statement *statement = &syntax->statements.items[k];
        if (statement->kind != RG_STATEMENT_EXPRESSION)
            continue;
        if (!is_wanted || force->expression)
            rg_log_error(env->log, statement->right->span,
                         "this expression is not part of any statement\n"
                         "give it a name, or join it to the line above with an operator");
        force->expression = statement->right;
    }
}

static void refuse_no_force(rg_env *env, const rg_syntax *syntax)
{
    for (size_t k = syntax->statements.length; k-- > 0;)
        if (syntax->statements.items[k].continuation.source &&
            syntax->statements.items[k].kind != RG_STATEMENT_CLAIM)
            rg_refuse_continuation(env->log, &syntax->statements.items[k],
                                   "the model has no force");
    rg_log_error(env->log, (rg_span){env->source, 0, 0},
                 "the model has no force\n"
                 "write F = [...] or F1 = ..., or choose a definition with --force NAME");
}

rg_force_parts rg_find_force(rg_env *env, const rg_syntax *syntax, const char *name, bool is_needed)
{
    const char *text = name ? name : "F";
    rg_force_parts force = {
        .name = rg_name_plain(&env->names, rg_intern(&env->names, text, strlen(text)))};
    if (!*text)
        rg_log_error(env->log, (rg_span){0}, "--force needs the name of a definition");
    if (rg_log_failed(env->log))
        return force;

    rg_entry *whole = rg_env_entry(env, force.name);
    if (whole && whole->meaning == RG_MEANS_DEFINITION) {
        force.whole = whole;
        whole->is_force = true;
    } else {
        find_components(env, &force);
    }
    bool is_named = force.whole || force.components.length;
    if (name && !is_named) {
        rg_suggestion suggestion = {.word = name};
        for (size_t k = 0; k < env->entries.length; k++)
            if (env->entries.items[k]->meaning == RG_MEANS_DEFINITION)
                rg_suggest(&suggestion, rg_env_text(env, env->entries.items[k]->name));
        if (suggestion.nearest)
            rg_log_error(env->log, (rg_span){0},
                         "--force: the model does not define '%s'\ndid you mean '%s'?", name,
                         suggestion.nearest);
        rg_log_error(env->log, (rg_span){0}, "--force: the model does not define '%s'", name);
    }
    find_expression(env, syntax, &force, !is_named);
    if (is_needed && !rg_force_exists(&force))
        refuse_no_force(env, syntax);
    return force;
}

static const rg_node *whole_node(const rg_force_parts *force)
{
    return force->whole ? force->whole->statement->right : force->expression;
}

static void require_vector(rg_env *env, const rg_force_parts *force, rg_shape shape)
{
    if (!rg_shape_is_vector(shape))
        rg_log_error(env->log, whole_node(force)->span, "the force must be a vector, not %s",
                     rg_shape_words(shape).text);
}

size_t rg_force_length(rg_env *env, const rg_force_parts *force)
{
    if (force->components.length)
        return force->components.length;
    rg_shape shape = force->whole ? force->whole->shape : rg_measure(env, force->expression);
    require_vector(env, force, shape);
    return rg_shape_size(shape);
}

static void lower_whole(rg_env *env, const rg_force_parts *force, rg_model *model)
{
    const rg_node *node = whole_node(force);
    rg_value value = force->whole ? force->whole->value : rg_lower(env, node);
    size_t length = rg_shape_size(value.shape);
    size_t n = env->velocities.length;
    require_vector(env, force, value.shape);
    if (length != n) {
        rg_log_error(env->log, node->span,
                     "the force has %zu component%s, but the model has %zu velocit%s\n"
                     "write one component for each velocity",
                     length, plural(length), n, n == 1 ? "y" : "ies");
        return;
    }
    bool lists_components = node->kind == RG_NODE_LIST && node->count == n;
    for (size_t k = 0; k < n; k++) {
        rg_list_push(&model->force, rg_entries(&value)[k]);
        model->spans[k] = lists_components ? node->children[k].span : node->span;
    }
}

static void lower_components(rg_env *env, const rg_force_parts *force, rg_model *model)
{
    for (size_t k = 0; k < force->components.length; k++) {
        rg_entry *component = force->components.items[k];
        model->spans[k] = component->statement->right->span;
        if (component->value.entries)
            rg_log_error(env->log, model->spans[k], "a component must be a scalar, not %s",
                         rg_shape_words(component->value.shape).text);
        rg_list_push(&model->force, rg_entries(&component->value)[0]);
    }
    /* F0 may be an amplitude, but if nothing uses it, it was meant as a component. */
    const rg_entry *zeroth = rg_env_entry(env, rg_name_indexed(&env->names, force->name, 0));
    if (zeroth && zeroth->meaning == RG_MEANS_DEFINITION && !zeroth->is_used)
        refuse_component_zero(env, zeroth);
}

/* F -c*v has lost its '=', and so has F1 -c*v. */
static void refuse_force_as_parameter(rg_env *env, const rg_force_parts *force)
{
    for (size_t k = 0; k < env->entries.length; k++) {
        const rg_entry *entry = env->entries.items[k];
        if (entry->meaning != RG_MEANS_PARAMETER || entry->statement)
            continue;
        const char *text = rg_env_text(env, entry->name);
        bool is_first = entry->origin.source == env->source &&
                        entry->origin.offset == force->expression->span.offset;
        if (entry->name == force->name ||
            (is_first && entry->name == rg_name_indexed(&env->names, force->name, 1)))
            rg_log_error(env->log, entry->origin,
                         "'%s' names the force, but here it would be a parameter\n"
                         "write %s = ..., or list it under 'parameters'",
                         text, text);
    }
}

void rg_lower_force(rg_env *env, const rg_force_parts *force, rg_model *model)
{
    model->spans = rg_allocate(env->velocities.length, sizeof *model->spans);
    for (size_t k = 0; k < FLINT_MAX(force->components.length, 1); k++)
        RG_PUSH(env->force_nodes, force->components.length
                                      ? force->components.items[k]->statement->right
                                      : whole_node(force));
    if (force->components.length)
        lower_components(env, force, model);
    else
        lower_whole(env, force, model);
    if (force->expression)
        refuse_force_as_parameter(env, force);
}
