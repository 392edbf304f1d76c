/* Both papers in one program. The MPI ranks elect a leader with real messages, the leader names a
 * torus, and all ranks gossip on it.
 *
 *     mpirun -n 12 elect_and_gossip [--elect-only]
 */
#include <inttypes.h>
#include <roundel/election.h>
#include <roundel/mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLAIM,
    ACKNOWLEDGEMENT
}; /* tags */

typedef struct {
    int rank, ranks;
    uint64_t id;
    roundel_election election;
    roundel_candidate candidate;
    roundel_elector elector;
    uint32_t round;

    int *behind_port;      /* every rank, in this node's own random order */
    MPI_Request *requests; /* this round's sends */
    int sent_now;
    int64_t sent, received;
} node;

static void die(const char *why)
{
    fprintf(stderr, "elect_and_gossip: %s\n", why);
    MPI_Abort(MPI_COMM_WORLD, 1);
    abort();
}

static void *allocate(int count, size_t size)
{
    void *memory = calloc((size_t)count, size);
    if (!memory)
        die("out of memory");
    return memory;
}

static node start_node(void)
{
    node self = {0};
    MPI_Comm_rank(MPI_COMM_WORLD, &self.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &self.ranks);
    self.id = (uint32_t)(self.rank + 1) * 2654435761U; /* distinct, and in no plain order */

    roundel_error error;
    if (roundel_election_init(&self.election, (uint64_t)self.ranks, 2, &error) != ROUNDEL_OK)
        die(error.message);
    self.requests = allocate(self.ranks + 1, sizeof *self.requests);
    self.behind_port = allocate(self.ranks, sizeof *self.behind_port);
    unsigned seed = (unsigned)self.id;
    for (int port = 0; port < self.ranks; port++) {
        const int other = rand_r(&seed) % (port + 1);
        self.behind_port[port] = self.behind_port[other];
        self.behind_port[other] = port;
    }
    return self;
}

static void post(node *self, const uint64_t *words, int count, int to, int tag)
{
    MPI_Isend(words, count, MPI_UINT64_T, to, tag, MPI_COMM_WORLD,
              &self->requests[self->sent_now++]);
    self->sent++;
}

/* To the elector, the rank that a claim came from is only a label for the way back. */
static bool receive_one(node *self)
{
    int arrived;
    MPI_Status from;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &from);
    if (!arrived)
        return false;
    uint64_t words[2];
    MPI_Recv(words, 2, MPI_UINT64_T, from.MPI_SOURCE, from.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    if (from.MPI_TAG == CLAIM)
        roundel_elector_receive(&self->elector, self->round,
                                (roundel_claim){.age = (uint32_t)words[0], .id = words[1]},
                                (uint32_t)from.MPI_SOURCE);
    else
        roundel_candidate_receive(&self->candidate);
    return true;
}

/* The clock: a barrier that opens when every message of the round has been received. */
static void receive_until_pulse(node *self)
{
    for (int64_t under_way = 1; under_way != 0;) {
        while (receive_one(self))
            self->received++;
        const int64_t balance = self->sent - self->received;
        MPI_Allreduce(&balance, &under_way, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    }
    while (self->sent_now > 0)
        MPI_Wait(&self->requests[--self->sent_now], MPI_STATUS_IGNORE);
}

static void play_round(node *self)
{
    uint32_t owner;
    if (roundel_elector_acknowledge(&self->elector, &owner))
        post(self, NULL, 0, (int)owner, ACKNOWLEDGEMENT);
    const roundel_claims claims = roundel_candidate_begin_round(&self->candidate, &self->election);
    const uint64_t words[2] = {claims.claim.age, claims.claim.id};
    for (uint32_t i = 0; i < claims.ports; i++)
        post(self, words, 2, self->behind_port[claims.first_port + i], CLAIM);

    receive_until_pulse(self);
    roundel_candidate_end_round(&self->candidate);
}

/* Every rank stands at once, and every rank sees for itself when the election is over. */
static void elect(node *self)
{
    roundel_elector_wake(&self->elector, self->round);
    roundel_candidate_wake(&self->candidate, self->id);
    play_round(self);
    while (!roundel_elector_is_done(&self->elector, &self->election, self->round)) {
        self->round++;
        play_round(self);
    }
}

static void name_squarest_torus(int nodes, char *name, size_t size)
{
    int rows = 1;
    for (int side = 2; side * side <= nodes; side++)
        if (nodes % side == 0)
            rows = side;
    snprintf(name, size, "torus:%dx%d", rows, nodes / rows);
}

/* Each rank tells all the others its id and how many messages it sent, and so checks the election.
 */
static void gossip(const node *self, const char *torus)
{
    const roundel_comm_options paper = {.method = "buffers"};
    roundel_comm *comm;
    roundel_error error;
    if (roundel_comm_create(MPI_COMM_WORLD, torus, &paper, &comm, &error) != ROUNDEL_OK)
        die(error.message);
    const uint64_t mine[2] = {self->id, (uint64_t)self->sent};
    uint64_t(*all)[2] = allocate(self->ranks, sizeof mine);
    roundel_allgather(mine, 2, MPI_UINT64_T, all, 2, MPI_UINT64_T, comm);

    uint64_t top_id = 0, messages = 0;
    for (int rank = 0; rank < self->ranks; rank++) {
        top_id = all[rank][0] > top_id ? all[rank][0] : top_id;
        messages += all[rank][1];
    }
    if (top_id != self->elector.owner_id)
        die("the leader does not have the highest id");
    if (self->candidate.state == ROUNDEL_CANDIDATE_ELECTED)
        printf(
            "It names %s, and all ranks gossip on it.\n"
            "All now know that the election took %" PRIu64 " messages, of %" PRIu64 " at worst.\n",
            torus, messages, roundel_election_max_messages(&self->election, self->election.nodes));
    free(all);
    roundel_comm_free(comm);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--elect-only") != 0))
        die("the only option is --elect-only");

    node self = start_node();
    elect(&self);
    char torus[32] = "";
    if (self.candidate.state == ROUNDEL_CANDIDATE_ELECTED) {
        printf("Rank %d of %d, with id %" PRIu64 ", is elected after %" PRIu32 " rounds.\n",
               self.rank, self.ranks, self.id, self.round);
        name_squarest_torus(self.ranks, torus, sizeof torus);
    }
    if (argc == 1) {
        MPI_Bcast(torus, sizeof torus, MPI_CHAR, self.elector.port, MPI_COMM_WORLD);
        gossip(&self, torus);
    }

    free(self.behind_port);
    free(self.requests);
    MPI_Finalize();
    return 0;
}
