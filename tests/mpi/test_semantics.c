/* Through the drop-in, MPI's calls keep their whole meaning. Runs on torus:2x3. */
#include "base/array.h"
#include "mpi/harness.h"
#include "mpi/spy.h"

#include <pthread.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

enum {
    RANKS = 6,
    INTS = 600, /* of a block with derived types */
};

static void compare_kinds(call it, call_kind first, roundel_route route)
{
    for (it.kind = first; it.kind < CALL_KINDS; it.kind++)
        for (int in_place = 0; in_place <= 1; in_place++) {
            it.in_place = in_place;
            compare(it, WORLD, NULL);
            CHECK(spy_route == route);
        }
}

static void test_counts_and_operations(void)
{
    const int counts[] = {0, 1, 5, 6, 7, 1000, 40001};
    for (size_t i = 0; i < ROUNDEL_LENGTH(counts); i++) {
        describe("a count of %d", counts[i]);
        compare_kinds((call){.count = counts[i], MPI_UINT64_T, MPI_SUM}, ALLGATHER,
                      counts[i] > 0 ? ROUNDEL_BY_LATENCY : ROUNDEL_PASSED_SMALL);
    }
    const MPI_Op ops[] = {MPI_MAX, MPI_MIN,  MPI_PROD, MPI_LAND, MPI_LOR,
                          MPI_BOR, MPI_BAND, MPI_LXOR, MPI_BXOR};
    for (size_t i = 0; i < ROUNDEL_LENGTH(ops); i++) {
        describe("operation %zu", i);
        compare_kinds((call){.count = 333, MPI_INT, ops[i]}, REDUCE_SCATTER, ROUNDEL_BY_LATENCY);
    }
    describe("pairs");
    compare_kinds((call){.count = 333, MPI_2INT, MPI_MAXLOC}, ALLGATHER, ROUNDEL_BY_LATENCY);
    compare((call){ALLGATHER, 333, MPI_SHORT_INT, MPI_OP_NULL, false}, WORLD, NULL);
    CHECK(spy_route == ROUNDEL_BY_LATENCY);
    struct {
        double value;
        int rank;
    } least = {(rank_in(WORLD) + 2) % RANKS, rank_in(WORLD)};
    CHECK_MPI(MPI_Allreduce(MPI_IN_PLACE, &least, 1, MPI_DOUBLE_INT, MPI_MINLOC, WORLD));
    CHECK(least.value == 0 && least.rank == 4 && spy_route == ROUNDEL_PASSED_TYPE);
}

/* INTS ints, described in one of several ways that all fit in twice their size. */
typedef struct {
    MPI_Datatype type;
    int count;
} description;

static description describe_ints(int way)
{
    const int lengths[] = {1, 1}, swapped[] = {1, 0};
    MPI_Datatype type, inner;
    int count = INTS;
    switch (way % RANKS) {
    case 0:
        MPI_Type_dup(MPI_INT, &type);
        break;
    case 1:
        MPI_Type_contiguous(3, MPI_INT, &inner);
        MPI_Type_contiguous(2, inner, &type);
        MPI_Type_free(&inner);
        count /= 6;
        break;
    case 2:
        MPI_Type_vector(INTS / 2, 2, 3, MPI_INT, &type);
        count = 1;
        break;
    case 3: /* no gaps, but not in order */
        MPI_Type_indexed(2, lengths, swapped, MPI_INT, &type);
        count /= 2;
        break;
    case 4:
        MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &type);
        break;
    default: /* a column of a matrix, so that the blocks interleave */
        MPI_Type_vector(INTS / 2, 2, 2 * RANKS, MPI_INT, &inner);
        MPI_Type_create_resized(inner, 0, 2 * sizeof(int), &type);
        MPI_Type_free(&inner);
        count = 1;
    }
    MPI_Type_commit(&type);
    return (description){type, count};
}

static void test_types_that_differ(void)
{
    const size_t size = sizeof(int) * 2 * INTS * RANKS;
    for (int shift = 0; shift <= RANKS; shift++) {
        describe("types that differ, shift %d", shift);
        description to = describe_ints(rank_in(WORLD)),
                    from = describe_ints(rank_in(WORLD) + shift);
        void *in = noise(size, (uint64_t)rank_in(WORLD) + 10);
        void *ours = noise(size, (uint64_t)rank_in(WORLD));
        void *theirs = noise(size, (uint64_t)rank_in(WORLD));
        const void *source = shift == RANKS ? MPI_IN_PLACE : in;
        CHECK_MPI(MPI_Allgather(source, from.count, from.type, ours, to.count, to.type, WORLD));
        CHECK_MPI(PMPI_Allgather(source, from.count, from.type, theirs, to.count, to.type, WORLD));
        CHECK(spy_route == ROUNDEL_BY_LATENCY && memcmp(ours, theirs, size) == 0);
        MPI_Type_free(&to.type);
        MPI_Type_free(&from.type);
        free(in);
        free(ours);
        free(theirs);
    }
}

static MPI_Datatype int_at(const int *address)
{
    MPI_Aint where;
    MPI_Datatype type;
    MPI_Get_address(address, &where);
    MPI_Type_create_hindexed_block(1, 1, &where, MPI_INT, &type);
    MPI_Type_commit(&type);
    return type;
}

static void test_absolute_addresses(void)
{
    describe("MPI_BOTTOM");
    int own = 100 + rank_in(WORLD), all[RANKS] = {0};
    MPI_Datatype from = int_at(&own), to = int_at(all);
    CHECK_MPI(MPI_Allgather(MPI_BOTTOM, 1, from, MPI_BOTTOM, 1, to, WORLD));
    for (int rank = 0; rank < RANKS; rank++)
        CHECK(all[rank] == 100 + rank && spy_route == ROUNDEL_BY_LATENCY);
    MPI_Type_free(&from);
    MPI_Type_free(&to);
}

static void add(void *in, void *inout, int *count, MPI_Datatype *type)
{
    int size;
    MPI_Type_size(*type, &size);
    for (size_t i = 0; i < (size_t)(*count * size) / sizeof(unsigned); i++)
        ((unsigned *)inout)[i] += ((unsigned *)in)[i];
}

/* Composes maps x -> ax + b, each the two halves of a word: associative but not commutative. */
static void compose(void *in, void *inout, int *count, MPI_Datatype *type __attribute__((unused)))
{
    const uint32_t *first = in;
    uint32_t *second = inout;
    for (int i = 0; i < 2 * *count; i += 2) {
        second[i + 1] += second[i] * first[i + 1];
        second[i] *= first[i];
    }
}

static void test_own_operations(void)
{
    MPI_Op sum, composition;
    MPI_Datatype triple;
    MPI_Op_create(add, 1, &sum);
    MPI_Op_create(compose, 0, &composition);
    MPI_Type_contiguous(3, MPI_UNSIGNED, &triple);
    MPI_Type_commit(&triple);
    describe("the user's operations");
    compare_kinds((call){.count = 101, triple, sum}, REDUCE_SCATTER_BLOCK, ROUNDEL_BY_LATENCY);
    compare_kinds((call){.count = 101, MPI_UINT64_T, composition}, REDUCE_SCATTER_BLOCK,
                  ROUNDEL_PASSED_OPERATION);

    describe("a user's operation on types that differ");
    const bool odd = rank_in(WORLD) % 2;
    unsigned terms[3] = {1, 2, 3};
    CHECK_MPI(
        MPI_Allreduce(MPI_IN_PLACE, terms, odd ? 1 : 3, odd ? triple : MPI_UNSIGNED, sum, WORLD));
    CHECK(terms[0] == RANKS && terms[2] == 3 * RANKS && spy_route == ROUNDEL_PASSED_TYPE);
    MPI_Type_free(&triple);
    MPI_Op_free(&sum);
    MPI_Op_free(&composition);
}

static void test_unequal_counts(void)
{
    describe("unequal counts");
    const int counts[RANKS] = {2, 2, 2, 2, 2, 1};
    int terms[11] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, sums[2];
    CHECK_MPI(MPI_Reduce_scatter(terms, sums, counts, MPI_INT, MPI_SUM, WORLD));
    CHECK(sums[0] == RANKS * terms[2 * rank_in(WORLD)] && spy_route == ROUNDEL_PASSED_COUNTS);
}

/* MPI 4 lets one rank use the call with large counts while another does not. */
static void test_large_count_calls(void)
{
#if MPI_VERSION >= 4
    describe("calls with MPI_Count");
    const int rank = rank_in(WORLD), counts[RANKS] = {1, 1, 1, 1, 1, 1};
    const MPI_Count large_counts[RANKS] = {1, 1, 1, 1, 1, 1};
    int all[RANKS], block, share;
#define EITHER(name, ...) (rank % 2 ? name##_c(__VA_ARGS__, WORLD) : name(__VA_ARGS__, WORLD))
    CHECK_MPI(EITHER(MPI_Allgather, &rank, 1, MPI_INT, all, 1, MPI_INT));
    CHECK_MPI(EITHER(MPI_Reduce_scatter_block, all, &block, 1, MPI_INT, MPI_SUM));
    CHECK_MPI(rank % 2 ? MPI_Reduce_scatter_c(all, &share, large_counts, MPI_INT, MPI_SUM, WORLD)
                       : MPI_Reduce_scatter(all, &share, counts, MPI_INT, MPI_SUM, WORLD));
    CHECK_MPI(EITHER(MPI_Allreduce, &block, all, 1, MPI_INT, MPI_MAX));
    CHECK(block == RANKS * rank && share == block && all[0] == RANKS * (RANKS - 1));
    CHECK(spy_route == ROUNDEL_BY_LATENCY);

    MPI_Datatype triple;
    MPI_Type_contiguous_c(3, MPI_INT, &triple);
    MPI_Type_commit(&triple);
    compare((call){ALLGATHER, 10, triple, MPI_OP_NULL, false}, WORLD, NULL);
    MPI_Type_free(&triple);
#endif
}

static void test_wildcard_receive(void)
{
    describe("a wildcard receive");
    const int rank = rank_in(WORLD);
    MPI_Comm comm;
    MPI_Comm_dup(WORLD, &comm);
    int heard = -1, done;
    MPI_Request request;
    MPI_Irecv(&heard, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &request);
    for (call_kind kind = 0; kind < CALL_KINDS; kind++)
        compare((call){kind, 1, MPI_INT, MPI_BXOR, false}, comm, NULL);
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    CHECK(!done && spy_route == ROUNDEL_BY_LATENCY);
    MPI_Barrier(comm);
    MPI_Send(&rank, 1, MPI_INT, (rank + 1) % RANKS, 0, comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(heard == (rank + RANKS - 1) % RANKS);
    MPI_Comm_free(&comm);
}

static void *keep_calling(void *comm)
{
    describe("threads");
    for (int i = 0; i < 20; i++) {
        compare((call){(call_kind)i % CALL_KINDS, 50 * i + 1, MPI_UNSIGNED, MPI_SUM, i % 3 == 0},
                *(MPI_Comm *)comm, NULL);
        CHECK(spy_route == ROUNDEL_BY_LATENCY);
    }
    return NULL;
}

static void test_threads(void)
{
    MPI_Comm comms[3] = {WORLD};
    pthread_t threads[ROUNDEL_LENGTH(comms)];
    MPI_Comm_dup(WORLD, &comms[1]);
    MPI_Comm_split(WORLD, rank_in(WORLD) / 3, 0, &comms[2]);
    for (size_t i = 0; i < ROUNDEL_LENGTH(comms); i++)
        CHECK(pthread_create(&threads[i], NULL, keep_calling, &comms[i]) == 0);
    for (size_t i = 0; i < ROUNDEL_LENGTH(comms); i++)
        pthread_join(threads[i], NULL);
    MPI_Comm_free(&comms[1]);
    MPI_Comm_free(&comms[2]);
}

static void test_bad_arguments(void)
{
    describe("bad arguments");
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    float in[RANKS] = {0}, out[RANKS];
    CHECK(MPI_Allgather(in, -1, MPI_FLOAT, out, -1, MPI_FLOAT, WORLD) != MPI_SUCCESS);
    CHECK(MPI_Allreduce(in, out, 1, MPI_DATATYPE_NULL, MPI_SUM, WORLD) != MPI_SUCCESS);
    CHECK(MPI_Allreduce(in, out, 1, MPI_FLOAT, MPI_OP_NULL, WORLD) != MPI_SUCCESS);
    CHECK(spy_route == ROUNDEL_PASSED_ARGUMENTS);
    CHECK(MPI_Allreduce(in, out, 1, MPI_FLOAT, MPI_SUM, MPI_COMM_NULL) != MPI_SUCCESS);
    CHECK(MPI_Allreduce(in, out, 1, MPI_FLOAT, MPI_BAND, WORLD) != MPI_SUCCESS);
    CHECK(MPI_Reduce_scatter_block(in, out, 1, MPI_FLOAT, MPI_BAND, WORLD) != MPI_SUCCESS);

    describe("a bad argument on one rank");
    CHECK(MPI_Allreduce(in, rank_in(WORLD) == 4 ? NULL : out, 1, MPI_FLOAT, MPI_SUM, WORLD) !=
          MPI_SUCCESS);
    compare((call){ALLREDUCE, 100, MPI_UNSIGNED, MPI_SUM, false}, WORLD, NULL);
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    CHECK(provided == MPI_THREAD_MULTIPLE && size_of(WORLD) == RANKS);
    test_counts_and_operations();
    test_types_that_differ();
    test_absolute_addresses();
    test_own_operations();
    test_unequal_counts();
    test_large_count_calls();
    test_wildcard_receive();
    test_threads();
    test_bad_arguments();
    MPI_Finalize();
    return spy_blocks != 0 || spy_communicators != 0;
}
