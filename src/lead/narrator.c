#include "lead/narrator.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

void roundel_narrate_news(roundel_log *log, const roundel_peers *peers, roundel_news news)
{
    static const char *const reasons[ROUNDEL_REASONS] = {
        [ROUNDEL_JOB_EXITED] = "its job ended",
        [ROUNDEL_SHUT_DOWN] = "it is shutting down",
        [ROUNDEL_LAPSED] = "it lost touch with the majority",
        [ROUNDEL_ABANDONED] = "it won no majority"};
    const char *name = peers->endpoints[news.member].name;
    const unsigned majority = roundel_majority((unsigned)peers->count);
    switch (news.kind) {
    case ROUNDEL_NEWS_HOLDER:
        roundel_log_say(log, "%s holds the lease, fence %" PRIu64, name, news.fence);
        break;
    case ROUNDEL_NEWS_SILENCE:
        roundel_log_say(log, "the holder %s has fallen silent", name);
        break;
    case ROUNDEL_NEWS_RELEASE:
        roundel_log_say(log, "%s released the lease: %s", name, reasons[news.reason]);
        break;
    case ROUNDEL_NEWS_LAPSE:
        roundel_log_say(log, "lost the lease, fence %" PRIu64 ": no majority renewed it in time",
                        news.fence);
        break;
    case ROUNDEL_NEWS_REFUSED:
        roundel_log_complain(log, "nominated, but too few members can grant the lease yet");
        break;
    case ROUNDEL_NEWS_ISOLATED:
        roundel_log_complain(log, "waiting for a majority: fewer than %u of %zu members answer",
                             majority, peers->count);
        break;
    case ROUNDEL_NEWS_TWINS:
        roundel_log_complain(log, "two hosts seem to use the identity %s", name);
        break;
    }
}

void roundel_narrate_job_end(const roundel_log *log, const roundel_job_outcome *outcome)
{
    const char *force = outcome->forced ? "; SIGTERM was not enough" : "";
    if (!outcome->seen_dead)
        roundel_log_say(log, "the job was killed with its warden; letting the lease run out");
    else if (outcome->failure)
        roundel_log_say(log, "the job did not start: %s: %s", outcome->step,
                        strerror(outcome->failure));
    else if (WIFSIGNALED(outcome->status))
        roundel_log_say(log, "the job ended by signal %d (%s)%s", WTERMSIG(outcome->status),
                        strsignal(WTERMSIG(outcome->status)), force);
    else
        roundel_log_say(log, "the job exited with status %d%s", WEXITSTATUS(outcome->status),
                        force);
}

void roundel_narrate_traffic(const roundel_log *log, const uint64_t sent[ROUNDEL_MESSAGE_TYPES])
{
    roundel_log_say(log,
                    "sent: probe %" PRIu64 ", hello %" PRIu64 ", claim %" PRIu64 ", ack %" PRIu64
                    ", ask %" PRIu64 ", renew %" PRIu64 ", vote %" PRIu64 ", release %" PRIu64,
                    sent[ROUNDEL_PROBE], sent[ROUNDEL_HELLO], sent[ROUNDEL_CLAIM],
                    sent[ROUNDEL_ACK], sent[ROUNDEL_ASK], sent[ROUNDEL_RENEW], sent[ROUNDEL_VOTE],
                    sent[ROUNDEL_RELEASE]);
}

void roundel_narrate_refusal(roundel_log *log, const roundel_peers *peers, roundel_settings ours,
                             const roundel_arrival *arrival)
{
    if (arrival->result == ROUNDEL_WIRE_NOISE) {
        /* With no address, so that a port scan mutes no other complaint. */
        roundel_log_complain(log, "ignoring datagrams that are cut off or not roundel's");
        return;
    }
    char source[ROUNDEL_ENDPOINT_SIZE];
    roundel_address_format(arrival->source, source);
    const roundel_settings theirs = arrival->settings;
    if (arrival->result == ROUNDEL_WIRE_OTHER_VERSION)
        roundel_log_complain(log, "refusing %s: it speaks another version of the protocol", source);
    else if (arrival->result == ROUNDEL_WIRE_OTHER_KEY)
        roundel_log_complain(log, "refusing %s: it has another key, or its datagram was changed",
                             source);
    else if (arrival->result == ROUNDEL_WIRE_OTHER_PEERS)
        roundel_log_complain(log, "refusing %s: it has another list of peers (%u there, %u here)",
                             source, theirs.members, ours.members);
    else if (arrival->result == ROUNDEL_WIRE_OTHER_LEASE)
        roundel_log_complain(log, "refusing %s: it has another lease (%gs there, %gs here)", source,
                             (double)theirs.lease / ROUNDEL_SECOND,
                             (double)ours.lease / ROUNDEL_SECOND);
    else
        roundel_log_complain(log, "refusing %s: it meant %s; two peers may share an address",
                             source, peers->endpoints[arrival->message.to].name);
}
