/* Carries events to the member and its actions out. It decides nothing. */
#include "lead/daemon.h"

#include "base/array.h"
#include "lead/clock.h"
#include "lead/listener.h"
#include "lead/narrator.h"
#include "lead/resolver.h"
#include "lead/saver.h"
#include "lead/urgency.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const int watched_signals[] = {SIGTERM, SIGINT, SIGHUP, SIGCHLD, SIGUSR1};

typedef struct {
    const roundel_daemon_options *options;
    roundel_member_config config;
    roundel_member *member;
    roundel_log log;
    roundel_state state;
    roundel_job_plan plan;
    roundel_job job;
    int spawn_failure; /* which the member has yet to hear of */
    bool leaving;
    uint64_t sent[ROUNDEL_MESSAGE_TYPES];

    uv_loop_t loop;
    uv_prepare_t before_sleep;
    uv_timer_t alarm;
    uv_signal_t signals[ROUNDEL_LENGTH(watched_signals)];
    roundel_network network;
    roundel_resolver resolver;
    roundel_saver saver;
} service;

static void send_message(void *context, const roundel_message *message)
{
    service *self = context;
    const roundel_endpoint *peer = &self->options->peers->endpoints[message->to];
    const int failure = roundel_network_send(&self->network, &peer->address.any, message);
    if (failure && failure != UV_EDESTADDRREQ) /* the resolver complains of that one */
        roundel_log_complain(&self->log, "cannot send to %s: %s", peer->name, uv_strerror(failure));
    self->resolver.in_use[message->to] = true;
    self->sent[message->type]++;
}

static void save_record(void *context, roundel_record record)
{
    service *self = context;
    roundel_saver_save(&self->saver, record);
}

static void start_job(void *context, uint64_t fence, roundel_deadlines deadlines)
{
    service *self = context;
    self->plan.fence = fence;
    self->plan.deadlines = deadlines;
    roundel_log_say(&self->log, "won the lease, fence %" PRIu64 ": starting the job", fence);
    self->spawn_failure = roundel_job_start(&self->job, &self->plan);
}

static void extend_job(void *context, roundel_deadlines deadlines)
{
    const service *self = context;
    roundel_job_extend(&self->job, deadlines);
}

static void tell_news(void *context, roundel_news news)
{
    service *self = context;
    roundel_narrate_news(&self->log, self->options->peers, news);
}

static void on_arrival(void *context, const roundel_arrival *arrival)
{
    service *self = context;
    const roundel_message *message = &arrival->message;
    const bool ok = arrival->result == ROUNDEL_WIRE_OK;
    if ((ok || arrival->result == ROUNDEL_WIRE_OTHER_PEERS) && message->type == ROUNDEL_QUERY) {
        const roundel_message report =
            roundel_member_report(self->member, roundel_clock_now(), message);
        roundel_network_send(&self->network, arrival->source, &report);
    } else if (ok && message->to == self->config.self) {
        roundel_member_receive(self->member, roundel_clock_now(), message);
    } else {
        roundel_narrate_refusal(&self->log, self->options->peers, self->options->group.settings,
                                arrival);
    }
}

static void end_job(service *self, roundel_job_outcome outcome)
{
    roundel_member_job_ended(self->member, roundel_clock_now(), outcome.seen_dead);
    roundel_narrate_job_end(&self->log, &outcome);
}

static void leave(service *self, int signal_number)
{
    if (self->leaving)
        return;
    self->leaving = true;
    roundel_member_retire(self->member, roundel_clock_now());
    roundel_job_stop(&self->job);
    roundel_log_say(&self->log, "got SIG%s: %s", sigabbrev_np(signal_number),
                    self->job.warden ? "stopping the job, to release the lease" : "leaving");
}

static void on_signal(uv_signal_t *handle, int signal_number)
{
    service *self = handle->loop->data;
    if (signal_number == SIGUSR1) {
        roundel_narrate_traffic(&self->log, self->sent);
    } else if (signal_number == SIGCHLD) {
        /* Any child, since in a container we may be the process that inherits orphans. */
        for (pid_t child; (child = waitpid(-1, NULL, WNOHANG)) > 0;)
            if (child == self->job.warden)
                end_job(self, roundel_job_finish(&self->job));
    } else {
        leave(self, signal_number);
    }
}

static void on_alarm(uv_timer_t *alarm)
{
    (void)alarm; /* it only ends the sleep */
}

static void before_sleep(uv_prepare_t *handle)
{
    service *self = handle->loop->data;
    roundel_time now;
    while (now = roundel_clock_now(), roundel_member_due(self->member) <= now)
        roundel_member_tick(self->member, now);
    if (self->spawn_failure)
        end_job(self, (roundel_job_outcome){
                          .seen_dead = true, .failure = self->spawn_failure, .step = "fork"});
    self->spawn_failure = 0;

    if (self->leaving && !self->job.warden)
        uv_stop(&self->loop);
    uv_update_time(&self->loop);
    uv_timer_start(&self->alarm, on_alarm,
                   roundel_clock_milliseconds(roundel_member_due(self->member) - now), 0);
}

static void watch_signals(service *self)
{
    sigset_t watched;
    sigemptyset(&watched);
    for (size_t i = 0; i < ROUNDEL_LENGTH(watched_signals); i++) {
        struct sigaction before;
        sigaction(watched_signals[i], NULL, &before);
        if (watched_signals[i] == SIGHUP && before.sa_handler == SIG_IGN)
            continue; /* under nohup */
        uv_signal_init(&self->loop, &self->signals[i]);
        uv_signal_start(&self->signals[i], on_signal, watched_signals[i]);
        sigaddset(&watched, watched_signals[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    signal(SIGPIPE, SIG_IGN); /* a broken log or a limit on file size is a failed write */
    signal(SIGXFSZ, SIG_IGN);
}

static roundel_status take_place(service *self, roundel_error *error)
{
    const roundel_daemon_options *options = self->options;
    roundel_peers *peers = options->peers;
    for (size_t i = 0; i < peers->count; i++) {
        const int failure = roundel_endpoint_resolve(&peers->endpoints[i]);
        if (failure)
            roundel_log_complain(&self->log, "cannot resolve %s yet: %s", peers->endpoints[i].host,
                                 gai_strerror(failure));
    }
    ROUNDEL_TRY(roundel_peers_find_self(peers, options->self, &self->config.self, error));
    ROUNDEL_TRY(roundel_listen(&self->network, peers, self->config.self, options->listen, error));
    return roundel_state_open(&self->state, options->state_folder,
                              peers->endpoints[self->config.self].name, &self->config.saved, error);
}

static void introduce(const service *self)
{
    const roundel_member_config *config = &self->config;
    const char *role = config->witness                           ? "as a witness"
                       : self->plan.containment == ROUNDEL_TRACE ? "the job under ptrace"
                                                                 : "the job in a PID namespace";
    roundel_log_say(&self->log, "this is %s, one of %u, %s; lease %gs; %s %s",
                    self->options->peers->endpoints[config->self].name, config->members, role,
                    (double)config->lease / ROUNDEL_SECOND,
                    config->saved.lease ? "state in" : "new state in", self->state.path);
}

static roundel_status serve(service *self, roundel_error *error)
{
    self->network =
        (roundel_network){.group = &self->options->group, .receive = on_arrival, .context = self};
    roundel_network_open(&self->network, &self->loop);
    if (self->plan.command)
        ROUNDEL_TRY(roundel_job_prepare(&self->plan, self->options->containments, error));
    ROUNDEL_TRY(take_place(self, error));

    const roundel_host host = {self, send_message, save_record, start_job, extend_job, tell_news};
    ROUNDEL_TRY(
        roundel_member_create(&self->config, &host, roundel_clock_now(), &self->member, error));
    self->saver = (roundel_saver){.state = &self->state, .member = self->member, .log = &self->log};
    roundel_saver_open(&self->saver, &self->loop);
    roundel_resolver_start(&self->resolver, &self->loop, self->options->peers, &self->log);
    uv_timer_init(&self->loop, &self->alarm);
    uv_prepare_init(&self->loop, &self->before_sleep);
    uv_prepare_start(&self->before_sleep, before_sleep);
    watch_signals(self);
    introduce(self);
    roundel_urgency_raise();
    uv_run(&self->loop, UV_RUN_DEFAULT);
    return ROUNDEL_OK;
}

/* Or a socket would take the place of one, and the log or the job would write to it. */
static void fill_standard_descriptors(void)
{
    int spare;
    do
        spare = open("/dev/null", O_RDWR);
    while (spare >= 0 && spare <= STDERR_FILENO);
    if (spare >= 0)
        close(spare);
}

roundel_status roundel_daemon_run(const roundel_daemon_options *options, roundel_error *error)
{
    service self = {.options = options,
                    .config = {.members = options->group.settings.members,
                               .priority = options->priority,
                               .witness = !options->command,
                               .lease = options->group.settings.lease},
                    .log.descriptor = options->log,
                    .state.lock = -1,
                    .plan = {.command = options->command, .grace = options->grace}};
    while (self.config.incarnation == 0)
        randombytes_buf(&self.config.incarnation, sizeof self.config.incarnation);
    fill_standard_descriptors();
    const int failure = uv_loop_init(&self.loop);
    if (failure)
        return roundel_fail(error, ROUNDEL_FAILED, "no event loop: %s", uv_strerror(failure));
    self.loop.data = &self;

    const roundel_status status = serve(&self, error);
    roundel_network_close_loop(&self.loop);
    roundel_state_close(&self.state);
    roundel_member_destroy(self.member);
    return status;
}
