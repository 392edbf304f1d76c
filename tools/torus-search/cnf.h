/* A formula in conjunctive normal form, written to a scratch file and solved by CaDiCaL. */
#ifndef TORUS_SEARCH_CNF_H
#define TORUS_SEARCH_CNF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* A literal is a variable's number, negated for its complement. Variable 1 is the constant. */
enum {
    CNF_TRUE = 1,
    CNF_FALSE = -1
};

struct cnf {
    FILE *file;
    int variables;
    long clauses;
    bool *model; /* by variable, once cnf_solve() has succeeded */
};

/* Every call ends the program with a message if the system fails it. */
void cnf_open(struct cnf *cnf);
void cnf_close(struct cnf *cnf);

int cnf_variable(struct cnf *cnf);

/* Demands that at least one of the literals holds, or that at most `limit` do. */
void cnf_any(struct cnf *cnf, const int *literals, size_t count);
void cnf_at_most(struct cnf *cnf, const int *literals, size_t count, int limit);

#define CNF_ANY(cnf, ...) \
    cnf_any(cnf, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/* Returns whether the formula can be satisfied, and if so makes cnf_holds() answer. */
bool cnf_solve(struct cnf *cnf);
bool cnf_holds(const struct cnf *cnf, int literal);

#endif
