/* The expressions that spell one name: q1, q_1, q[1], q(1), F[x], and each with primes. */
#ifndef RG_SYNTAX_REFERENCE_H
#define RG_SYNTAX_REFERENCE_H

#include "syntax/tree.h"

typedef enum {
    RG_NOTATION_PLAIN,      /* q1 */
    RG_NOTATION_UNDERSCORE, /* q_1 */
    RG_NOTATION_SQUARE,     /* q[1] */
    RG_NOTATION_ROUND,      /* q(1) */
    RG_NOTATION_LABEL       /* F[x] */
} rg_index_notation;

typedef struct {
    rg_name name;     /* as it prints: q1' for q[1]' */
    rg_name unprimed; /* q1 */
    rg_name head;     /* q, if brackets follow it; otherwise 0 */
    uint32_t primes;
    rg_index_notation notation;
    bool is_latex; /* which has only one way to write an index */
    rg_span span;
} rg_reference;

/* False if the node spells no name. */
bool rg_node_reference(rg_names *names, const rg_node *node, rg_reference *reference);

#endif
