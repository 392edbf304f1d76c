/* What a call will cost: the model that picks the schedule and the size of its pieces. */
#ifndef ROUNDEL_MPI_MODEL_H
#define ROUNDEL_MPI_MODEL_H

#include <roundel/schedule.h>

typedef struct {
    double latency;   /* seconds for a message to cross a link */
    double bandwidth; /* bytes a second, each way on each link */
    double overhead;  /* seconds of a rank's own time for each message */
    double piece;     /* bytes in the largest message; 0 to derive it from the rest */
} roundel_model;

/* What the model needs to know of a schedule. */
typedef struct {
    double rounds;
    double load; /* blocks on each round's busiest link, summed over the rounds */
} roundel_effort;

/* Reads "latency=1us,bandwidth=25GB/s,overhead=0.5us,piece=64KiB". Figures that are left out, as
 * all are in an empty text, are those of a fast cluster. */
roundel_status roundel_model_parse(const char *text, roundel_model *model, roundel_error *error);

/* The least effort that a schedule of that kind can take. */
roundel_effort roundel_effort_bound(const roundel_fabric *fabric, roundel_collective collective,
                                    roundel_minimize minimize);

/* Seconds for a schedule, with blocks of `block` bytes. */
double roundel_model_schedule(const roundel_model *model, const roundel_fabric *fabric,
                              roundel_effort effort, double block);

/* Seconds for the MPI's own call at its best, so that doubt goes in its favour. */
double roundel_model_stock(const roundel_model *model, const roundel_fabric *fabric,
                           roundel_collective collective, double block);

/* The sizes of message that suit the links, in bytes. */
typedef struct {
    size_t piece;   /* the most that is forwarded as one */
    size_t packed;  /* pieces up to this size are better copied into a shared message */
    size_t message; /* the largest of those */
} roundel_grain;

roundel_grain roundel_model_grain(const roundel_model *model, const roundel_fabric *fabric);

/* Whether it pays to send twice the messages, so that one half travels while the other waits. */
bool roundel_model_overlaps(const roundel_model *model, const roundel_fabric *fabric,
                            roundel_effort effort, double block);

#endif
