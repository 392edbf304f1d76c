/* The inside of a schedule, and how one is built: create, add transfers or spell a word, seal. */
#ifndef ROUNDEL_SCHEDULE_SCHEDULE_H
#define ROUNDEL_SCHEDULE_SCHEDULE_H

#include "fabric/fabric.h"
#include "schedule/word.h"

#include <roundel/schedule.h>

struct roundel_schedule {
    const roundel_fabric *fabric;
    roundel_outline outline;

    /* 1, or the fabric's period. Then only the packets whose numbers are multiples of it are
     * stored, and each stands for all its translations: a torus stores packet 0 alone. */
    uint32_t copies;

    /* The all-gather tree of packet 0, if `word.ports` is not 0. Where there are listed transfers
     * too, they are the schedule, and were derived from the word. */
    roundel_word word;

    roundel_transfer *listed; /* by round, once sealed */
    size_t listed_count, listed_capacity;
};

/* An empty all-gather of whole packets. */
roundel_status roundel_schedule_create(const roundel_fabric *fabric, roundel_schedule **schedule,
                                       roundel_error *error);

/* From now on the schedule stores one packet for each run of `fabric->period`. */
void roundel_schedule_make_symmetric(roundel_schedule *schedule);

/* Starts the schedule of a whole torus as a word, to be spelled with the calls of word.h. */
roundel_word *roundel_schedule_start_word(roundel_schedule *schedule, unsigned buffers);

/* Refuses a collective on the fabric that could need too long a list, with one stored
 * packet for each `copies`. It takes no time, so it comes before any work. */
roundel_status roundel_schedule_admit(const roundel_fabric *fabric, roundel_outline outline,
                                      uint32_t copies, roundel_error *error);

/* Makes room for `count` listed transfers in all, or refuses if that passes the limit. */
roundel_status roundel_schedule_reserve(roundel_schedule *schedule, uint64_t count,
                                        roundel_error *error);

/* Transfers may come in any order, but sealing is quicker if they come by round. */
roundel_status roundel_schedule_add(roundel_schedule *schedule, roundel_transfer transfer,
                                    roundel_error *error);

/* Adds the copy of a whole packet from `src` through its `port`. */
roundel_status roundel_schedule_send(roundel_schedule *schedule, uint32_t round, uint32_t packet,
                                     uint32_t src, unsigned port, roundel_error *error);

/* Sorts the transfers by round, counts the rounds, picks the ports left open, and sets the marks
 * `forwarded` and `last`. */
roundel_status roundel_schedule_seal(roundel_schedule *schedule, roundel_error *error);

/* Turns a sealed all-gather into another collective. Run backwards, each broadcast tree adds up
 * the contributions to its root's packet. */
roundel_status roundel_schedule_reverse(roundel_schedule *schedule, roundel_collective collective,
                                        roundel_error *error);

/* Whether packets wait in buffer slots: see <roundel/steps.h>. */
static inline bool roundel_schedule_has_slots(const roundel_schedule *schedule)
{
    return schedule->outline.collective == ROUNDEL_ALLGATHER &&
           schedule->outline.minimize == ROUNDEL_MINIMIZE_BUFFERS;
}

/* The copy of a stored transfer under the translation that takes `from` to `to`. */
roundel_transfer roundel_schedule_translate(const roundel_schedule *schedule,
                                            roundel_transfer transfer, uint32_t from, uint32_t to);

#endif
