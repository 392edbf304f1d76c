/* The drop-in's life, from MPI_Init to MPI_Finalize, and the handle of each communicator. */
#include "base/array.h"
#include "mpi/comm.h"
#include "mpi/dropin/dropin.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_CHANNELS = 128 /* MPICH has about 2,000 communicators, and they are the program's */
};

/* Set before MPI_Init returns, and cleared in MPI_Finalize. */
static roundel_comm *world;
static int handle_key = MPI_KEYVAL_INVALID;
static atomic_int channels_left = MOST_CHANNELS;

/* A communicator's attribute is its handle, or else points at why it has none. */
static roundel_route refusals[] = {ROUNDEL_PASSED_SMALL, ROUNDEL_PASSED_INTERCOMM,
                                   ROUNDEL_PASSED_SHAPE, ROUNDEL_PASSED_RESOURCES};

static void *refusal(roundel_route why)
{
    size_t i = 0;
    while (refusals[i] != why)
        i++;
    return &refusals[i];
}

static bool is_refusal(const void *attribute)
{
    return (uintptr_t)attribute - (uintptr_t)refusals < sizeof refusals;
}

static int drop_handle(MPI_Comm comm __attribute__((unused)), int key __attribute__((unused)),
                       void *attribute, void *extra __attribute__((unused)))
{
    /* Past MPI_Finalize's first step, the MPI is taking its communicators apart by itself. */
    if (world && !is_refusal(attribute))
        roundel_comm_free(attribute);
    return MPI_SUCCESS;
}

/* Spawned or connected processes may not have the drop-in, and must not be asked anything. */
static bool is_within_world(MPI_Comm comm, int size)
{
    MPI_Group group, all, shared;
    int shared_size;
    PMPI_Comm_group(comm, &group);
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    PMPI_Group_intersection(group, all, &shared);
    PMPI_Group_size(shared, &shared_size);
    PMPI_Group_free(&shared);
    PMPI_Group_free(&all);
    PMPI_Group_free(&group);
    return shared_size == size;
}

static void *make_attribute(MPI_Comm comm)
{
    int inter, size;
    PMPI_Comm_test_inter(comm, &inter);
    PMPI_Comm_size(comm, &size);
    if (inter)
        return refusal(ROUNDEL_PASSED_INTERCOMM);
    if (size == 1)
        return refusal(ROUNDEL_PASSED_SMALL);
    if (!is_within_world(comm, size))
        return refusal(ROUNDEL_PASSED_SHAPE);
    roundel_comm *handle;
    const roundel_status status = roundel_comm_create_within(world, comm, &handle, NULL);
    if (status != ROUNDEL_OK)
        return refusal(status == ROUNDEL_BAD_INPUT ? ROUNDEL_PASSED_SHAPE
                                                   : ROUNDEL_PASSED_RESOURCES);
    handle->channels_left = &channels_left;
    return handle;
}

roundel_comm *roundel_dropin_handle(MPI_Comm comm, roundel_call call)
{
    if (!world || comm == MPI_COMM_WORLD)
        return world;
    void *attribute;
    int found;
    if (comm == MPI_COMM_NULL ||
        PMPI_Comm_get_attr(comm, handle_key, &attribute, &found) != MPI_SUCCESS)
        return NULL;
    if (!found) {
        attribute = make_attribute(comm);
        PMPI_Comm_set_attr(comm, handle_key, attribute);
    }
    if (!is_refusal(attribute))
        return attribute;
    roundel_dropin_count(call, *(roundel_route *)attribute);
    return NULL;
}

static bool speaks(void)
{
    int rank;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank == 0;
}

static bool is_verbose(void)
{
    const char *setting = getenv("ROUNDEL_VERBOSE");
    return setting && *setting && strcmp(setting, "0") != 0 && speaks();
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, in whatever language it is called. */
static int stop(MPI_Comm comm __attribute__((unused)), int key __attribute__((unused)),
                void *attribute __attribute__((unused)), void *extra __attribute__((unused)))
{
    if (is_verbose())
        roundel_dropin_report();
    roundel_comm_free(world);
    world = NULL;
    return PMPI_Comm_free_keyval(&handle_key);
}

static void watch_communicators(void)
{
    int stop_key;
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, drop_handle, &handle_key, NULL);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, stop, &stop_key, NULL);
    PMPI_Comm_set_attr(MPI_COMM_SELF, stop_key, NULL);
    PMPI_Comm_free_keyval(&stop_key);
}

void roundel_dropin_start(void)
{
    /* A launcher may hand the setting to some hosts only, so even those without it are asked. */
    const char *fabric = getenv("ROUNDEL_FABRIC");
    int wanted = fabric && *fabric;
    PMPI_Allreduce(MPI_IN_PLACE, &wanted, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (!wanted) {
        if (is_verbose())
            fputs("roundel: ROUNDEL_FABRIC is not set, so every call goes to the MPI\n", stderr);
        return;
    }
    const roundel_comm_options options = {getenv("ROUNDEL_DOWN"), getenv("ROUNDEL_MAP"),
                                          getenv("ROUNDEL_MODEL"), getenv("ROUNDEL_METHOD")};
    roundel_error error;
    if (roundel_comm_create(MPI_COMM_WORLD, fabric, &options, &world, &error) == ROUNDEL_OK)
        watch_communicators();
    else if (speaks())
        fprintf(stderr, "roundel: %s; every call goes to the MPI\n", error.message);
}
