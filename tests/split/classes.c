/* Random forces of every class, against the oracle. `make test-oracle` is the long run. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <time.h>

#include "base/memory.h"
#include "base/table.h"
#include "split/forces.h"
#include "support/watchdog.h"

typedef struct {
    const char *name;
    const char *pattern; /* of a term; see forces.c */
    size_t terms, forces;
    int closed; /* at least so many in 100 have a closed form */
} force_class;

static const force_class classes[] = {{"polynomial", "Y", 3, 10, 100},
                                      {"coefficient", "C*Y", 2, 10, 100},
                                      {"homogeneous", "H", 1, 12, 97},
                                      {"one variable", "F", 1, 14, 95},
                                      {"switch", "S", 1, 12, 95},
                                      {"no closed form", "I", 1, 8, 0},
                                      {"sum", "T", 3, 6, 40},
                                      {"product", "T*T'", 1, 8, 40},
                                      {"any expression", "E", 1, 20, 40}};

typedef struct {
    RG_ARRAY(uint64_t) seen; /* hashes */
    double slowest;
} survey;

static bool is_new(survey *all, const random_force *force)
{
    uint64_t hash = 0;
    for (size_t k = 0; k < MOST_VELOCITIES && force->typed.F[k]; k++)
        hash = rg_hash_word(hash, rg_hash_bytes(force->typed.F[k], strlen(force->typed.F[k])));
    for (size_t k = 0; k < all->seen.length; k++)
        if (all->seen.items[k] == hash)
            return false;
    RG_PUSH(all->seen, hash);
    return true;
}

static void try_force(survey *all, oracle_tally *tally, const force_class *kind, typed_force force,
                      rng *random)
{
    static const char *const options[] = {"matrix", "closed-form", NULL, NULL};
    oracle_trial trial = {2, 1, RANDOM_ITEM(random, options), .must_close = kind->closed == 100};
    rg_buffer faults = {0};
    watch_for_a_hang();
    clock_t start = clock();
    try_against_oracle(tally, &faults, force, random, trial);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    all->slowest = seconds > all->slowest ? seconds : all->slowest;
    cr_expect_eq(faults.length, 0, "%s", rg_buffer_text(&faults));
    rg_buffer_clear(&faults);
}

static oracle_tally try_class(survey *all, const force_class *kind)
{
    oracle_tally tally = {0};
    size_t wanted = all->seen.length + rounds(kind->forces);
    for (uint64_t k = 0; all->seen.length < wanted; k++) {
        rng random = {(uint64_t)(kind - classes) << 32 | k};
        random_force force;
        draw_force(&force, &random, kind->pattern, kind->terms);
        if (is_new(all, &force))
            try_force(all, &tally, kind, force.typed, &random);
        clear_force(&force);
    }
    return tally;
}

static void expect_share(const char *name, const char *what, size_t part, size_t whole, int percent)
{
    cr_expect_geq(100 * part, percent * whole, "%s: only %zu of %zu %s", name, part, whole, what);
}

/* The test must not pass by skipping. */
static void expect_enough(const force_class *kind, const oracle_tally *t)
{
    size_t forces = rounds(kind->forces);
    expect_share(kind->name, "forces have a closed form", t->closed, forces, kind->closed);
    expect_share(kind->name, "forces were compared", t->compared, forces, 85);
    expect_share(kind->name, "points had formulas compared", t->formulas, 3 * forces, 70);
    expect_share(kind->name, "points had numbers compared", t->numbers, 3 * forces, 75);
}

static void put_row(rg_buffer *table, const char *name, const oracle_tally *t)
{
    rg_put_format(table, "%-14s%8zu%8zu%9zu%8zu%9zu%8zu%9zu%8zu%12zu\n", name,
                  t->closed + t->integral + t->refused, t->closed, t->integral, t->refused,
                  t->compared, t->points, t->formulas, t->numbers, t->uncertified);
}

static void add_tally(oracle_tally *sum, const oracle_tally *t)
{
    *sum = (oracle_tally){sum->closed + t->closed,   sum->integral + t->integral,
                          sum->refused + t->refused, sum->compared + t->compared,
                          sum->points + t->points,   sum->formulas + t->formulas,
                          sum->numbers + t->numbers, sum->uncertified + t->uncertified};
}

Test(split_classes, random_forces_of_every_class_agree_with_the_oracle)
{
    survey all = {0};
    oracle_tally sum = {0};
    rg_buffer table = {0};
    rg_put(&table, "class           forces  closed integral refused compared  points formulas "
                   "numbers uncertified\n");
    for (const force_class *kind = classes; kind < classes + RG_COUNT(classes); kind++) {
        oracle_tally tally = try_class(&all, kind);
        expect_enough(kind, &tally);
        put_row(&table, kind->name, &tally);
        add_tally(&sum, &tally);
    }
    put_row(&table, "all", &sum);
    if (rounds(1) > 1)
        fprintf(stderr, "%sCPU time: %.0f s, and %.1f s for the slowest force\n",
                rg_buffer_text(&table), (double)clock() / CLOCKS_PER_SEC, all.slowest);
    rg_buffer_clear(&table);
    rg_free(all.seen.items);
}
