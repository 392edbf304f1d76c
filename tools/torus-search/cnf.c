#include "cnf.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_LIMIT = 8,
    SATISFIABLE = 10,
    UNSATISFIABLE = 20
};

static FILE *scratch_file(void)
{
    FILE *file = tmpfile();
    if (!file)
        err(2, "cannot make a scratch file");
    return file;
}

static void to_start(FILE *file)
{
    if (fflush(file) != 0 || fseek(file, 0, SEEK_SET) != 0)
        err(2, "cannot write the formula");
}

/* Of fixed width, so that the final counts can overwrite the first. */
static void write_header(const struct cnf *cnf)
{
    fprintf(cnf->file, "p cnf %010d %012ld\n", cnf->variables, cnf->clauses);
}

void cnf_open(struct cnf *cnf)
{
    *cnf = (struct cnf){.file = scratch_file(), .variables = 1, .clauses = 1};
    write_header(cnf);
    fprintf(cnf->file, "%d 0\n", CNF_TRUE);
}

void cnf_close(struct cnf *cnf)
{
    fclose(cnf->file);
    free(cnf->model);
}

int cnf_variable(struct cnf *cnf)
{
    return ++cnf->variables;
}

void cnf_any(struct cnf *cnf, const int *literals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (literals[i] == CNF_TRUE)
            return;
    for (size_t i = 0; i < count; i++)
        if (literals[i] != CNF_FALSE)
            fprintf(cnf->file, "%d ", literals[i]);
    fputs("0\n", cnf->file);
    cnf->clauses++;
}

/* Sinz's sequential counter: reached[k] holds once k of the literals so far do. */
void cnf_at_most(struct cnf *cnf, const int *literals, size_t count, int limit)
{
    if (limit > MAX_LIMIT)
        errx(2, "cannot count to %d", limit);
    int reached[MAX_LIMIT + 1] = {CNF_TRUE};
    for (int k = 1; k <= limit; k++)
        reached[k] = CNF_FALSE;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == CNF_FALSE)
            continue;
        CNF_ANY(cnf, -literals[i], -reached[limit]);
        for (int k = limit; k > 0; k--) {
            int next = cnf_variable(cnf);
            CNF_ANY(cnf, -reached[k], next);
            CNF_ANY(cnf, -reached[k - 1], -literals[i], next);
            reached[k] = next;
        }
    }
}

static int run_solver(FILE *formula, FILE *answer)
{
    pid_t child = fork();
    if (child == 0) {
        if (dup2(fileno(formula), STDIN_FILENO) >= 0 && dup2(fileno(answer), STDOUT_FILENO) >= 0)
            execlp("cadical", "cadical", "-q", (char *)NULL);
        err(2, "cannot run cadical");
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        err(2, "cannot run cadical");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void read_model(struct cnf *cnf, FILE *answer)
{
    cnf->model = calloc((size_t)cnf->variables + 1, sizeof *cnf->model);
    if (!cnf->model)
        err(2, "cannot hold the model");
    char token[32];
    while (fscanf(answer, "%31s", token) == 1) {
        long literal = strtol(token, NULL, 10);
        if (literal > 0 && literal <= cnf->variables)
            cnf->model[literal] = true;
    }
}

bool cnf_solve(struct cnf *cnf)
{
    to_start(cnf->file);
    write_header(cnf);
    to_start(cnf->file);
    FILE *answer = scratch_file();
    int status = run_solver(cnf->file, answer);
    if (status != SATISFIABLE && status != UNSATISFIABLE)
        errx(2, "cadical gave no answer");
    to_start(answer);
    read_model(cnf, answer);
    fclose(answer);
    return status == SATISFIABLE;
}

bool cnf_holds(const struct cnf *cnf, int literal)
{
    return cnf->model[abs(literal)] == (literal > 0);
}
