#include "model/call.h"

#include "model/lower.h"

/* The functions that people expect to find, each with the one here that does the same. */
static const struct {
    const char *word, *ours;
} known_words[] = {
    {"sin", "sin"},       {"cos", "cos"},       {"tan", "tan"},       {"asin", "asin"},
    {"acos", "acos"},     {"atan", "atan"},     {"atan2", "atan2"},   {"sinh", "sinh"},
    {"cosh", "cosh"},     {"tanh", "tanh"},     {"asinh", "asinh"},   {"acosh", "acosh"},
    {"atanh", "atanh"},   {"exp", "exp"},       {"log", "log"},       {"sqrt", "sqrt"},
    {"abs", "abs"},       {"sgn", "sgn"},       {"min", "min"},       {"max", "max"},
    {"erf", "erf"},       {"cross", "cross"},   {"dot", "dot"},       {"norm", "norm"},
    {"diag", "diag"},     {"ln", "log"},        {"sign", "sgn"},      {"signum", "sgn"},
    {"fabs", "abs"},      {"arcsin", "asin"},   {"arccos", "acos"},   {"arctan", "atan"},
    {"arcsinh", "asinh"}, {"arccosh", "acosh"}, {"arctanh", "atanh"}, {"transpose", "transpose"},
    {"cot", NULL},        {"sec", NULL},        {"csc", NULL},        {"coth", NULL},
    {"sech", NULL},       {"csch", NULL},       {"acot", NULL},       {"sind", NULL},
    {"cosd", NULL},       {"tand", NULL},       {"sinc", NULL},       {"log2", NULL},
    {"log10", NULL},      {"lg", NULL},         {"log1p", NULL},      {"expm1", NULL},
    {"cbrt", NULL},       {"erfc", NULL},       {"floor", NULL},      {"ceil", NULL},
    {"round", NULL},      {"factorial", NULL},  {"heaviside", NULL},  {"deg2rad", NULL},
    {"radians", NULL},    {"eye", NULL},        {"zeros", NULL},      {"ones", NULL},
    {"integer", NULL},    {"rational", NULL},   {"float", NULL},
};

bool rg_is_foreign_function(const char *word)
{
    for (size_t k = 0; k < RG_COUNT(known_words); k++)
        if (rg_same_letters(word, known_words[k].word))
            return true;
    return false;
}

const char *rg_nearest_function(const rg_env *env, const char *word)
{
    rg_suggestion suggestion = {.word = word};
    for (size_t k = 0; k < RG_COUNT(known_words); k++) {
        if (rg_same_letters(word, known_words[k].word))
            return known_words[k].ours;
        if (known_words[k].ours && strlen(word) > 2)
            rg_suggest(&suggestion, known_words[k].ours);
    }
    for (size_t k = 0; k < env->entries.length; k++)
        if (env->entries.items[k]->meaning == RG_MEANS_FUNCTION)
            rg_suggest(&suggestion, rg_env_text(env, env->entries.items[k]->name));
    return suggestion.nearest;
}

/* At most one of the three is set. A name of the model's own hides a function on vectors. */
typedef struct {
    const char *name;
    const rg_entry *declared;
    const rg_function *scalar;
    const rg_vector_function *vector;
} callee;

static callee callee_of(const rg_env *env, const rg_node *call)
{
    rg_name name = rg_name_plain(&env->names, call->children->name);
    const rg_entry *entry = rg_env_entry(env, name);
    callee f = {.name = rg_env_text(env, name)};
    if (entry) {
        f.declared = entry->meaning == RG_MEANS_FUNCTION ? entry : NULL;
    } else {
        f.scalar = rg_function_named(f.name);
        f.vector = rg_vector_function_named(f.name);
    }
    return f;
}

bool rg_is_call(const rg_env *env, const rg_node *node)
{
    if (node->kind != RG_NODE_CALL)
        return false;
    callee f = callee_of(env, node);
    return f.declared || f.scalar || f.vector;
}

const rg_vector_function *rg_vector_callee(const rg_env *env, const rg_node *node)
{
    return callee_of(env, node).vector;
}

static bool has_arity(rg_env *env, const rg_node *call, const char *name, size_t arity)
{
    size_t count = call->count - 1;
    if (count != arity)
        rg_log_error(env->log, call->span, "%s takes %zu argument%s, not %zu", name, arity,
                     arity == 1 ? "" : "s", count);
    return count == arity;
}

static rg_expr *lower_arguments(rg_env *env, const rg_node *call)
{
    rg_expr *arguments = rg_scratch(env->cx, call->count - 1, sizeof(rg_expr));
    for (size_t k = 1; k < call->count; k++)
        arguments[k - 1] = rg_lower_scalar(env, &call->children[k], "this argument");
    env->log->place = call->span;
    return arguments;
}

static rg_value call_declared(rg_env *env, const rg_node *call, callee f)
{
    if (!has_arity(env, call, f.name, f.declared->arity))
        return rg_no_value(env->cx);
    rg_expr *arguments = lower_arguments(env, call);
    for (size_t k = 0; k < f.declared->arity; k++)
        if (rg_has_role(env->cx, arguments[k], RG_VELOCITY))
            rg_log_error(env->log, call->children[k + 1].span,
                         "the unknown function %s cannot depend on a velocity\n"
                         "the split needs the force's formula in the velocities",
                         f.name);
    return rg_scalar(rg_call_unknown(env->cx, f.name, arguments, f.declared->arity));
}

/* In halves, so that the result is nested to a logarithmic depth. */
static rg_expr call_on_pairs(rg_context *cx, const rg_function *function, const rg_expr *arguments,
                             size_t count)
{
    if (count == 1)
        return arguments[0];
    size_t half = (count + 1) / 2;
    rg_expr pair[2];
    pair[0] = call_on_pairs(cx, function, arguments, half);
    pair[1] = call_on_pairs(cx, function, arguments + half, count - half);
    return rg_call(cx, function, pair);
}

static rg_value call_scalar(rg_env *env, const rg_node *call, callee f)
{
    size_t count = call->count - 1;
    bool is_extremum = strcmp(f.name, "min") == 0 || strcmp(f.name, "max") == 0;
    if (is_extremum && count > 2)
        return rg_scalar(call_on_pairs(env->cx, f.scalar, lower_arguments(env, call), count));
    if (!has_arity(env, call, f.name, rg_function_arity(f.scalar)))
        return rg_no_value(env->cx);
    return rg_scalar(rg_call(env->cx, f.scalar, lower_arguments(env, call)));
}

rg_shape rg_call_shape(rg_env *env, const rg_vector_function *function, const rg_node *node,
                       const rg_shape *arguments)
{
    if (function->arity && !has_arity(env, node, function->name, function->arity))
        return RG_SCALAR_SHAPE;
    env->log->place = node->span;
    return function->shape(env->log, arguments, node->count - 1);
}

static rg_value call_vector(rg_env *env, const rg_node *call, callee f)
{
    size_t count = call->count - 1;
    rg_value *arguments = rg_scratch(env->cx, count, sizeof *arguments);
    rg_shape *shapes = rg_scratch(env->cx, count, sizeof *shapes);
    for (size_t k = 0; k < count; k++) {
        arguments[k] = rg_lower(env, &call->children[k + 1]);
        shapes[k] = arguments[k].shape;
    }
    rg_shape shape = rg_call_shape(env, f.vector, call, shapes);
    return rg_failed(env->cx) ? rg_no_value(env->cx)
                              : f.vector->apply(env->cx, shape, arguments, count);
}

rg_value rg_lower_call(rg_env *env, const rg_node *node)
{
    callee f = callee_of(env, node);
    if (f.declared)
        return call_declared(env, node, f);
    return f.vector ? call_vector(env, node, f) : call_scalar(env, node, f);
}
