/* `roundel status`: asks every member what it knows. */
#ifndef ROUNDEL_LEAD_SURVEY_H
#define ROUNDEL_LEAD_SURVEY_H

#include "lead/peers.h"

typedef struct {
    enum {
        ROUNDEL_NO_ANSWER, /* down, cut off, or with another key */
        ROUNDEL_NO_ADDRESS,
        ROUNDEL_OTHER_PEERS,
        ROUNDEL_ANSWERED
    } kind;
    roundel_message report;
    roundel_time lease;
} roundel_answer;

/* Fills one zeroed answer for each peer, and returns as soon as all are in. */
roundel_status roundel_survey(roundel_peers *peers, const roundel_group *group,
                              roundel_time timeout, roundel_answer *answers, roundel_error *error);

#endif
