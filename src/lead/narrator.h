/* Puts into words, for the log, why leadership moves and why a datagram is refused. */
#ifndef ROUNDEL_LEAD_NARRATOR_H
#define ROUNDEL_LEAD_NARRATOR_H

#include "lead/job.h"
#include "lead/log.h"
#include "lead/network.h"
#include "lead/peers.h"
#include "lease/member.h"

void roundel_narrate_news(roundel_log *log, const roundel_peers *peers, roundel_news news);
void roundel_narrate_job_end(const roundel_log *log, const roundel_job_outcome *outcome);
void roundel_narrate_traffic(const roundel_log *log, const uint64_t sent[ROUNDEL_MESSAGE_TYPES]);

/* For an arrival that is not OK, or not meant for us. */
void roundel_narrate_refusal(roundel_log *log, const roundel_peers *peers, roundel_settings ours,
                             const roundel_arrival *arrival);

#endif
