#include "lease/world.h"

#include "base/arithmetic.h"
#include "base/array.h"

#include <inttypes.h>
#include <stdio.h>

static void must(roundel_status status)
{
    if (status != ROUNDEL_OK)
        abort();
}

static roundel_time clock_at(const world_host *host, roundel_time time)
{
    return host->offset + time + time * host->drift / 1000000;
}

static roundel_time clock_of(const world_host *host)
{
    return clock_at(host, host->world->now);
}

/* The true time at which a host's clock has reached `reading`. */
static roundel_time time_at(const world_host *host, roundel_time reading)
{
    if (reading == ROUNDEL_END_OF_TIME)
        return ROUNDEL_END_OF_TIME;
    roundel_time time = (reading - host->offset) * 1000000 / (1000000 + host->drift);
    while (clock_at(host, time) < reading)
        time++;
    return ROUNDEL_MAX(time, host->world->now);
}

static world_event *schedule(world *w, roundel_time time)
{
    if (w->queued == w->slots) {
        must(ROUNDEL_RESERVE(w->queue, w->queue_capacity, w->slots + 1, NULL));
        must(ROUNDEL_RESERVE(w->events, w->event_capacity, w->slots + 1, NULL));
        w->queue[w->queued].slot = (uint32_t)w->slots++;
    }
    size_t i = w->queued++;
    const world_entry entry = {time, w->queue[i].slot};
    for (; i > 0 && w->queue[(i - 1) / 2].time > time; i = (i - 1) / 2)
        w->queue[i] = w->queue[(i - 1) / 2];
    w->queue[i] = entry;
    return &w->events[entry.slot];
}

static world_event take_earliest(world *w)
{
    const world_entry first = w->queue[0], last = w->queue[--w->queued];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < w->queued; i = child) {
        child += child + 1 < w->queued && w->queue[child + 1].time < w->queue[child].time;
        if (last.time <= w->queue[child].time)
            break;
        w->queue[i] = w->queue[child];
    }
    w->queue[i] = last;
    w->queue[w->queued] = first;
    return w->events[first.slot];
}

static bool chance(world *w, unsigned per_cent)
{
    return per_cent > 0 && world_below(w, 100) < per_cent;
}

static void transmit(world *w, const world_datagram *datagram)
{
    const roundel_time extra = world_up_to(w, chance(w, w->lateness) ? w->long_delay : w->delay);
    world_event *event = schedule(w, w->now + w->delay + extra);
    event->kind = DELIVERY;
    event->datagram = *datagram;
}

static void trace(const world *w, const roundel_message *message)
{
    static const char *const types[] = {"probe", "hello", "claim", "ack",
                                        "ask",   "renew", "vote",  "release"};
    printf("%9.4f  %u > %u  %-7s detail %u, rank %u, fence %" PRIu64 "\n", (double)w->now / 1e9,
           message->from, message->to, types[message->type], message->detail, message->rank,
           message->fence);
}

static void on_send(void *context, const roundel_message *message)
{
    world_host *host = context;
    world *w = host->world;
    const unsigned to =
        host->reaches_twin && message->to == w->members - 1 ? w->members : message->to;
    const world_datagram datagram = {*message, host->lease, to};
    w->sent[message->type]++;
    if (w->traced)
        trace(w, message);
    if (w->datagrams < WORLD_RECORDED)
        w->recorded[w->datagrams] = datagram;
    else if (w->datagrams % 4 == 0)
        w->recorded[world_below(w, WORLD_RECORDED)] = datagram;
    w->datagrams++;
    if (*world_cut(w, (unsigned)(host - w->hosts), to) || chance(w, w->loss))
        return;
    transmit(w, &datagram);
    if (chance(w, w->duplication))
        transmit(w, &datagram);
}

static void on_save(void *context, roundel_record record)
{
    world_host *host = context;
    world *w = host->world;
    *schedule(w, w->now + 1 + world_up_to(w, w->write_time)) =
        (world_event){.kind = WRITE,
                      .datagram.to = (unsigned)(host - w->hosts),
                      .datagram.message.to_incarnation = host->config.incarnation,
                      .record = record};
}

static void on_extend(void *context, roundel_deadlines deadlines)
{
    world_host *host = context;
    world *w = host->world;
    if (w->job.doomed || w->job.host != host)
        return;
    const roundel_time readings[] = {deadlines.stop, deadlines.kill, deadlines.fuse};
    host->job_ends = time_at(host, readings[w->job.ending]);
    host->seen_dead = w->job.ending != ENDS_BY_FUSE;
    w->job.dead = host->job_ends + (host->seen_dead ? 0 : WORLD_DYING(host->lease));
}

static const char *judge_start(const world_host *host, uint64_t fence, roundel_deadlines deadlines)
{
    if (host->world->now < host->world->job.dead)
        return "two jobs at once";
    if (fence <= host->world->job.fence)
        return "the fencing number did not rise";
    if (host->config.witness || host->leaving)
        return "a witness or a member that is leaving runs the job";
    return clock_of(host) >= deadlines.stop ? "a job starts past its deadline" : NULL;
}

static void on_start(void *context, uint64_t fence, roundel_deadlines deadlines)
{
    world_host *host = context;
    world *w = host->world;
    if (!w->breach)
        w->breach = judge_start(host, fence, deadlines);
    w->jobs++;
    w->job = (world_job){
        .host = host, .fence = fence, .ending = (world_ending)world_below(w, 3), .started = w->now};
    on_extend(host, deadlines);
}

static void on_tell(void *context, roundel_news news)
{
    const world_host *host = context;
    host->world->news[news.kind]++;
}

static void plan(world_host *host)
{
    host->due = ROUNDEL_END_OF_TIME;
    if (!host->member)
        return;
    const roundel_time tick = time_at(host, roundel_member_due(host->member));
    host->due = ROUNDEL_MAX(ROUNDEL_MIN(tick, host->job_ends), host->paused_until);
}

static void wake(world *w, world_host *host)
{
    if (w->now >= host->paused_until && w->now >= host->job_ends) {
        host->job_ends = ROUNDEL_END_OF_TIME;
        roundel_member_job_ended(host->member, clock_of(host), host->seen_dead);
        if (host->leaving)
            world_crash(w, (unsigned)(host - w->hosts));
    } else if (w->now >= host->paused_until) {
        roundel_member_tick(host->member, clock_of(host));
    }
    plan(host);
}

static void happen(world *w, const world_event *event)
{
    const world_datagram *datagram = &event->datagram;
    world_host *host = &w->hosts[datagram->to];
    const bool is_write = event->kind == WRITE;
    if (!host->member || (is_write && datagram->message.to_incarnation != host->config.incarnation))
        return;
    if (is_write && host->disk_full) {
        *schedule(w, w->now + host->lease / 4) = *event;
        return;
    }
    if (is_write)
        host->config.saved = event->record;
    if (w->now < host->paused_until)
        *schedule(w, host->paused_until) = *event;
    else if (is_write)
        roundel_member_saved(host->member, clock_of(host), event->record);
    else if (datagram->lease == host->lease)
        roundel_member_receive(host->member, clock_of(host), &datagram->message);
    plan(host);
}

void world_run(world *w, roundel_time duration)
{
    for (const roundel_time end = w->now + duration;;) {
        world_host *first = w->hosts;
        for (unsigned i = 1; i <= w->members; i++)
            first = w->hosts[i].due < first->due ? &w->hosts[i] : first;
        const roundel_time next = w->queued > 0 ? w->queue[0].time : ROUNDEL_END_OF_TIME;
        w->now = ROUNDEL_MIN(ROUNDEL_MIN(next, first->due), end);
        if (w->now == end)
            return;
        if (next < first->due) {
            const world_event event = take_earliest(w);
            happen(w, &event);
        } else {
            wake(w, first);
        }
    }
}

world *world_create(uint64_t seed, unsigned members, roundel_time lease)
{
    world *w;
    must(ROUNDEL_ALLOCATE(w, 1, NULL));
    must(ROUNDEL_ALLOCATE(w->hosts, members + 1, NULL));
    must(ROUNDEL_ALLOCATE(w->cut, (members + 1) * (members + 1), NULL));
    w->random.state = roundel_mix(seed);
    w->members = members;
    w->delay = w->write_time = lease / 2000;
    for (unsigned i = 0; i <= members; i++)
        w->hosts[i] = (world_host){.world = w,
                                   .due = ROUNDEL_END_OF_TIME,
                                   .config = {.members = (uint16_t)members,
                                              .self = (uint16_t)ROUNDEL_MIN(i, members - 1),
                                              .lease = lease}};
    return w;
}

void world_destroy(world *w)
{
    for (unsigned i = 0; i <= w->members; i++)
        roundel_member_destroy(w->hosts[i].member);
    free(w->hosts);
    free(w->cut);
    free(w->queue);
    free(w->events);
    free(w);
}

void world_crash(world *w, unsigned host)
{
    roundel_member_destroy(w->hosts[host].member);
    w->hosts[host].member = NULL;
    plan(&w->hosts[host]);
    w->job.doomed |= w->job.host == &w->hosts[host];
}

void world_start(world *w, unsigned host)
{
    world_crash(w, host);
    world_host *fresh = &w->hosts[host];
    fresh->config.incarnation = roundel_random_next(&w->random) | 1;
    fresh->lease = fresh->config.lease;
    fresh->offset = 100 * ROUNDEL_SECOND + world_up_to(w, 100 * ROUNDEL_SECOND) - w->now;
    fresh->job_ends = ROUNDEL_END_OF_TIME;
    fresh->paused_until = 0;
    fresh->leaving = false;
    const roundel_host actions = {fresh, on_send, on_save, on_start, on_extend, on_tell};
    must(roundel_member_create(&fresh->config, &actions, clock_of(fresh), &fresh->member, NULL));
    plan(fresh);
}

void world_start_all(world *w)
{
    for (unsigned i = 0; i < w->members; i++)
        world_start(w, i);
}

int world_holder(const world *w)
{
    const world_host *host = w->job.host;
    return host && !w->job.doomed && w->now < host->job_ends && w->now < w->job.dead
               ? (int)(host - w->hosts)
               : -1;
}

void world_end_job(world *w, bool seen_dead)
{
    if (world_holder(w) < 0)
        return;
    world_host *host = w->job.host;
    w->job.doomed = true;
    w->job.dead = seen_dead ? w->now : ROUNDEL_MIN(w->job.dead, w->now + WORLD_DYING(host->lease));
    host->job_ends = w->now;
    host->seen_dead = seen_dead;
    plan(host);
}

void world_shut_down(world *w, unsigned host)
{
    world_host *leaver = &w->hosts[host];
    if (!leaver->member || w->now < leaver->paused_until)
        return;
    leaver->leaving = true;
    roundel_member_retire(leaver->member, clock_of(leaver));
    plan(leaver);
    if (leaver->job_ends == ROUNDEL_END_OF_TIME)
        world_crash(w, host);
    else if (world_holder(w) == (int)host)
        world_end_job(w, true);
}

void world_replay(world *w)
{
    if (w->datagrams > 0)
        transmit(w,
                 &w->recorded[world_below(w, (unsigned)ROUNDEL_MIN(w->datagrams, WORLD_RECORDED))]);
}

roundel_message world_report(const world *w, unsigned host)
{
    return roundel_member_report(w->hosts[host].member, clock_of(&w->hosts[host]),
                                 &(roundel_message){0});
}
