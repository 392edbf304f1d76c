/* Finds every vector's nearest neighbour in a data set that is spread over the ranks, one file
 * each, while no rank ever holds more than a few of the files.
 *
 *     mpirun -n 16 nearest torus:4x4 part-*.fvecs
 *
 * In an .fvecs file each vector is its dimension, a 32-bit integer, and then that many floats. The
 * answers for FILE go to FILE.csv: each vector's index, and the number of the file and the index
 * of its neighbour. */
#include <errno.h>
#include <math.h>
#include <roundel/mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef union {
    uint32_t dimension;
    float coordinate;
} word;

typedef struct {
    double distance; /* squared */
    int file;        /* -1 until one is found */
    size_t index;
} neighbor;

typedef struct {
    int rank;
    word *own;
    size_t size, count; /* in bytes, and in vectors */
    uint32_t dimension;
    neighbor *nearest;
    bool dimensions_differ;
} search;

static double distance(const word *a, const word *b, uint32_t dimension)
{
    double sum = 0;
    for (uint32_t k = 1; k <= dimension; k++) {
        const double gap = (double)a[k].coordinate - b[k].coordinate;
        sum += gap * gap;
    }
    return sum;
}

/* Ties go to the first vector of the first file, whatever the order of the visits. */
static void visit(void *context, int source, const void *block, size_t size)
{
    search *state = context;
    const word *theirs = block;
    if (size == 0 || state->count == 0)
        return;
    state->dimensions_differ |= theirs->dimension != state->dimension;
    const size_t stride = (size_t)state->dimension + 1, count = size / sizeof(word) / stride;
    for (size_t i = 0; i < state->count && !state->dimensions_differ; i++)
        for (size_t j = 0; j < count; j++) {
            neighbor *best = &state->nearest[i];
            const double d =
                distance(&state->own[i * stride], &theirs[j * stride], state->dimension);
            const bool wins = d < best->distance || (d == best->distance && source < best->file);
            if (wins && (source != state->rank || i != j))
                *best = (neighbor){d, source, j};
        }
}

/* Each of these returns NULL, or what went wrong. */
static const char *read_file(const char *path, search *state)
{
    struct stat about;
    FILE *file = stat(path, &about) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return strerror(errno);
    state->size = (size_t)about.st_size;
    state->own = calloc(state->size / sizeof(word) + 1, sizeof(word));
    const bool whole = state->own && fread(state->own, 1, state->size, file) == state->size;
    fclose(file);
    return whole ? NULL : "cannot be read into memory";
}

static const char *start_search(search *state)
{
    state->dimension = state->own->dimension;
    const size_t stride = (size_t)state->dimension + 1;
    state->count = state->size / sizeof(word) / stride;
    if (state->count * stride * sizeof(word) != state->size)
        return "is not a whole number of vectors";
    state->nearest = calloc(state->count + 1, sizeof(neighbor));
    if (!state->nearest)
        return "out of memory";
    for (size_t i = 0; i < state->count; i++) {
        if (state->own[i * stride].dimension != state->dimension)
            return "has vectors of different dimensions";
        state->nearest[i] = (neighbor){INFINITY, -1, 0};
    }
    return NULL;
}

static const char *write_answers(const char *path, const search *state)
{
    char name[4200];
    snprintf(name, sizeof name, "%s.csv", path);
    FILE *file = fopen(name, "w");
    if (!file)
        return "its answers cannot be written";
    fputs("index,nearest_file,nearest_index,distance\n", file);
    for (size_t i = 0; i < state->count; i++) {
        const neighbor *best = &state->nearest[i];
        fprintf(file, "%zu,%d,%zu,%.9g\n", i, best->file, best->index, sqrt(best->distance));
    }
    return ferror(file) | fclose(file) ? "its answers cannot be written" : NULL;
}

/* Every rank learns of a problem on any, so that none waits for one that has left. */
static bool all_well(const char *path, const char *problem)
{
    if (problem)
        fprintf(stderr, "nearest: %s: %s\n", path, problem);
    int well = !problem;
    MPI_Allreduce(MPI_IN_PLACE, &well, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return well && !problem;
}

static bool run(const char *fabric, const char *path, search *state)
{
    if (!all_well(path, read_file(path, state)) || !all_well(path, start_search(state)))
        return false;

    roundel_comm *comm = NULL;
    roundel_error error;
    roundel_status status = roundel_comm_create(MPI_COMM_WORLD, fabric, NULL, &comm, &error);
    if (status == ROUNDEL_OK)
        status = roundel_visit(state->own, state->size, visit, state, comm, &error);
    roundel_comm_free(comm);
    if (status != ROUNDEL_OK && state->rank == 0)
        fprintf(stderr, "nearest: %s\n", error.message);

    return status == ROUNDEL_OK &&
           all_well(path, state->dimensions_differ ? "another file has another dimension" : NULL) &&
           all_well(path, write_answers(path, state));
}

int main(int argc, char **argv)
{
    search state = {0};
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &state.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc != ranks + 2 && state.rank == 0)
        fputs("usage: nearest FABRIC FILE..., with a file for each rank\n", stderr);
    const bool done = argc == ranks + 2 && run(argv[1], argv[2 + state.rank], &state);
    free(state.own);
    free(state.nearest);
    MPI_Finalize();
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
