#include "mpi/harness.h"

#include "base/random.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_RANKS = 256,
    GUARD = 64, /* bytes past the end of every result */
};

static _Thread_local char description[256];

void describe(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(description, sizeof description, format, arguments);
    va_end(arguments);
}

void give_up(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: rank %d: %s: failed: %s\n", file, line, rank_in(MPI_COMM_WORLD),
            description, condition);
    abort();
}

int rank_in(MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

int size_of(MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    return size;
}

void *noise(size_t size, uint64_t seed)
{
    uint64_t *words = malloc((size / sizeof *words + 1) * sizeof *words);
    CHECK(words != NULL);
    roundel_random random = {roundel_mix(seed)};
    for (size_t i = 0; i <= size / sizeof *words; i++)
        words[i] = roundel_random_next(&random);
    return words;
}

void on_first(int ranks, void (*test)(MPI_Comm comm, const void *argument), const void *argument)
{
    const int rank = rank_in(MPI_COMM_WORLD);
    CHECK(ranks <= size_of(MPI_COMM_WORLD));
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, rank < ranks ? 0 : MPI_UNDEFINED, rank, &comm);
    if (rank < ranks) {
        test(comm, argument);
        MPI_Comm_free(&comm);
    }
    MPI_Request barrier;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    for (int over = 0; MPI_Test(&barrier, &over, MPI_STATUS_IGNORE) == MPI_SUCCESS && !over;)
        usleep(2000);
}

typedef enum {
    BY_HANDLE,
    BY_NAME,
    BY_PMPI,
} path;

#define CALL(how, ours, name, ...)                  \
    ((how) == BY_HANDLE ? ours(__VA_ARGS__, handle) \
     : (how) == BY_NAME ? name(__VA_ARGS__, comm)   \
                        : P##name(__VA_ARGS__, comm))

static int make(call it, const void *in, void *out, path how, MPI_Comm comm, roundel_comm *handle)
{
    int counts[MOST_RANKS];
    for (int rank = 0; rank < MOST_RANKS; rank++)
        counts[rank] = it.count;
    const bool ignored = in == MPI_IN_PLACE; /* so the send count and type may be anything */
    switch (it.kind) {
    case ALLGATHER:
        return CALL(how, roundel_allgather, MPI_Allgather, in, ignored ? -7 : it.count,
                    ignored ? MPI_DATATYPE_NULL : it.type, out, it.count, it.type);
    case REDUCE_SCATTER_BLOCK:
        return CALL(how, roundel_reduce_scatter_block, MPI_Reduce_scatter_block, in, out, it.count,
                    it.type, it.op);
    case REDUCE_SCATTER:
        return CALL(how, roundel_reduce_scatter, MPI_Reduce_scatter, in, out, counts, it.type,
                    it.op);
    default:
        return CALL(how, roundel_allreduce, MPI_Allreduce, in, out, it.count, it.type, it.op);
    }
}

void compare(call it, MPI_Comm comm, roundel_comm *handle)
{
    MPI_Aint start, extent;
    MPI_Type_get_extent(it.type, &start, &extent);
    const size_t rank = (size_t)rank_in(comm), ranks = (size_t)size_of(comm);
    const size_t block = (size_t)it.count * (size_t)extent;
    const bool scatters = it.kind == REDUCE_SCATTER_BLOCK || it.kind == REDUCE_SCATTER;
    const size_t in_size = scatters ? block * ranks : block;
    const size_t out_size = it.kind == ALLGATHER ? block * ranks : block;
    const size_t room = (it.in_place && scatters ? in_size : out_size) + GUARD;

    char *in = noise(in_size, rank + block), *in_before = noise(in_size, rank + block);
    char *ours = noise(room, 1), *theirs = noise(room, 1);
    if (it.in_place) {
        memcpy(ours + (it.kind == ALLGATHER ? rank * block : 0), in, in_size);
        memcpy(theirs, ours, room);
    }
    CHECK_MPI(make(it, it.in_place ? MPI_IN_PLACE : in, ours, handle ? BY_HANDLE : BY_NAME, comm,
                   handle));
    CHECK_MPI(make(it, in, theirs, BY_PMPI, comm, NULL));
    CHECK(memcmp(ours, theirs, out_size) == 0);
    CHECK(memcmp(ours + room - GUARD, theirs + room - GUARD, GUARD) == 0);
    CHECK(memcmp(in, in_before, in_size) == 0);
    free(in);
    free(in_before);
    free(ours);
    free(theirs);
}

typedef struct {
    size_t largest;
    int first, visits;
    bool seen[MOST_RANKS];
} guest_book;

/* Rank 0 has the largest block, and rank 1 an empty one. */
static size_t block_size(int rank, size_t largest)
{
    return rank == 0 ? largest : rank == 1 ? 0 : roundel_mix((uint64_t)rank) % (largest + 1);
}

static void sign(void *context, int source, const void *block, size_t size)
{
    guest_book *book = context;
    CHECK(book->visits++ > 0 || source == book->first);
    CHECK(!book->seen[source] && size == block_size(source, book->largest));
    book->seen[source] = true;
    void *expected = noise(size, (uint64_t)source);
    CHECK((uintptr_t)block % _Alignof(max_align_t) == 0 && memcmp(block, expected, size) == 0);
    free(expected);
}

roundel_status check_visit(MPI_Comm comm, roundel_comm *handle, size_t largest)
{
    guest_book book = {largest, .first = rank_in(comm)};
    const size_t size = block_size(book.first, largest);
    void *block = noise(size, (uint64_t)book.first);
    const roundel_status status =
        roundel_visit(size > 0 ? block : NULL, size, sign, &book, handle, NULL);
    CHECK(book.visits == (status == ROUNDEL_OK ? size_of(comm) : 0));
    free(block);
    return status;
}
