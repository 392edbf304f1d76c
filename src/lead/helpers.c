#include "lead/helpers.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void roundel_helper_require(bool done, const char *step, int channel)
{
    if (done)
        return;
    roundel_job_outcome outcome = {.seen_dead = true, .failure = errno};
    snprintf(outcome.step, sizeof outcome.step, "%s", step);
    send(channel, &outcome, sizeof outcome, MSG_NOSIGNAL);
    _exit(127);
}

/* A process that we may wait for keeps its number until we do, so no signal goes astray. */
void roundel_helper_signal_wards(int signal_number)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t unused;
        if (pid > 0 && waitid(P_PID, (id_t)pid, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0)
            kill(pid, signal_number);
    }
    closedir(processes);
}
