/* A board to try the firmware on: a thread for each node, and a pipe for each way of each link.
 * It checks every word at the end. Usage: board FABRIC [DOWN], as given to `roundel plan`. */
#include "board.h"

#include <pthread.h>
#include <roundel/fabric.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    pthread_t thread;
    int in[ROUNDEL_TABLE_PORTS], out[ROUNDEL_TABLE_PORTS];
    packet memory[ROUNDEL_TABLE_NODES];
} chip;

static chip chips[ROUNDEL_TABLE_NODES];

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "board: %s\n", complaint);
        exit(1);
    }
}

void board_send(uint32_t node, unsigned port, const void *bytes, size_t size)
{
    require(write(chips[node].out[port], bytes, size) == (ssize_t)size, "cannot send");
}

void board_receive(uint32_t node, unsigned port, void *bytes, size_t size)
{
    require(read(chips[node].in[port], bytes, size) == (ssize_t)size, "cannot receive");
}

/* The far end of a link: on a grid the opposite port, while a graph has parallel links in the same
 * order at both ends. */
static unsigned port_back(const roundel_fabric *fabric, uint32_t node, unsigned port, uint32_t peer)
{
    if (strcmp(roundel_fabric_name(fabric), "graph") != 0)
        return port ^ 1;
    unsigned earlier = 0, back = 0;
    while (port-- > 0)
        earlier += roundel_fabric_neighbor(fabric, node, port) == peer;
    while (roundel_fabric_neighbor(fabric, peer, back) != node || earlier-- > 0)
        back++;
    return back;
}

static void wire(const roundel_fabric *fabric, uint32_t node)
{
    for (unsigned port = 0; port < ROUNDEL_TABLE_PORTS; port++) {
        const uint32_t peer = roundel_fabric_neighbor(fabric, node, port);
        int ends[2] = {-1, -1};
        if (peer != ROUNDEL_NO_NODE) {
            require(pipe(ends) == 0, "out of pipes");
            chips[peer].in[port_back(fabric, node, port, peer)] = ends[0];
        }
        chips[node].out[port] = ends[1];
    }
}

/* Scrambled, so that no wrong sum comes out right. */
static uint32_t contribution(uint32_t node, uint32_t owner, uint32_t word)
{
    const uint32_t x =
        ((node * ROUNDEL_TABLE_NODES + owner) * PACKET_WORDS + word + 1) * 0x9e3779b1;
    return (x ^ x >> 15) * 0x85ebca6b;
}

static uint32_t result(uint32_t owner, uint32_t word)
{
#ifdef ROUNDEL_TABLE_ALLGATHER
    return contribution(owner, owner, word);
#else
    uint32_t sum = 0;
    for (uint32_t node = 0; node < ROUNDEL_TABLE_NODES; node++)
        sum += contribution(node, owner, word);
    return sum;
#endif
}

static void *boot(void *argument)
{
    chip *self = argument;
    const uint32_t node = (uint32_t)(self - chips);
    for (uint32_t owner = 0; owner < ROUNDEL_TABLE_NODES; owner++)
        for (uint32_t word = 0; word < PACKET_WORDS; word++)
            self->memory[owner][word] = contribution(node, owner, word);
    firmware_run(node, self->memory);
    return NULL;
}

/* Returns how many packets it checked. */
static unsigned check(uint32_t node)
{
#ifdef ROUNDEL_TABLE_REDUCE_SCATTER
    const uint32_t first = node, end = node + 1;
#else
    const uint32_t first = 0, end = ROUNDEL_TABLE_NODES;
#endif
    for (uint32_t owner = first; owner < end; owner++)
        for (uint32_t word = 0; word < PACKET_WORDS; word++)
            require(chips[node].memory[owner][word] == result(owner, word), "a packet is wrong");
    return end - first;
}

int main(int argc, char **argv)
{
    roundel_fabric *fabric;
    roundel_error error;
    require(argc == 2 || argc == 3, "usage: board FABRIC [DOWN]");
    require(roundel_fabric_parse(argv[1], argv[2], &fabric, &error) == ROUNDEL_OK, error.message);
    require(roundel_fabric_nodes(fabric) == ROUNDEL_TABLE_NODES, "the table is for another fabric");
    for (uint32_t node = 0; node < ROUNDEL_TABLE_NODES; node++)
        wire(fabric, node);
    roundel_fabric_free(fabric);

    for (chip *next = chips; next < chips + ROUNDEL_TABLE_NODES; next++)
        require(pthread_create(&next->thread, NULL, boot, next) == 0, "out of threads");
    unsigned right = 0;
    for (uint32_t node = 0; node < ROUNDEL_TABLE_NODES; node++) {
        pthread_join(chips[node].thread, NULL);
        right += check(node);
    }
    printf("%u packets right after %u rounds\n", right, ROUNDEL_TABLE_ROUNDS);
    return 0;
}
