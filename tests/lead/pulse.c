/* A job that gives evidence of its own life. Usage: pulse FOLDER NAME [family] [stubborn]
 *
 * It adds "FENCE MICROSECONDS NAME alone|overlap" to FOLDER/starts, by whether any process of an
 * earlier job still holds FOLDER/lock. Then each of its processes adds "FENCE MICROSECONDS" to
 * FOLDER/beats every 2 ms and when SIGTERM ends it, and holds FOLDER/lock.FENCE until it dies.
 *   family    adds a child, an orphan with a session of its own, and one that keeps forking
 *   stubborn  ignores SIGTERM
 * All end by themselves once the folder is removed. */
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static long long microseconds(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec * 1000000LL + now.tv_usec;
}

static int append_to(const char *name)
{
    const int file = open(name, O_WRONLY | O_APPEND | O_CREAT, 0666);
    if (file < 0) {
        perror(name);
        _exit(1);
    }
    return file;
}

static _Noreturn void beat(const char *fence, const sigset_t *fatal, bool hops)
{
    const int beats = append_to("beats");
    bool ends = false;
    for (struct stat file; !ends && fstat(beats, &file) == 0 && file.st_nlink > 0;) {
        ends = sigtimedwait(fatal, NULL, &(struct timespec){.tv_nsec = 2000000}) == SIGTERM;
        dprintf(beats, "%s %lld\n", fence, microseconds());
        if (hops && !ends && rand() % 8 == 0 && fork() > 0)
            break;
    }
    _exit(0);
}

static void raise_family(const char *fence, const sigset_t *fatal)
{
    for (int child = 0; child < 3; child++) {
        if (fork() != 0)
            continue;
        if (child > 0 && (setsid() < 0 || fork() != 0))
            _exit(0);
        beat(fence, fatal, child == 2);
    }
}

static bool has_word(char **words, const char *word)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

int main(int argc, char **argv)
{
    const long long started = microseconds();
    const char *fence = getenv(getenv("ROUNDEL_FENCE") ? "ROUNDEL_FENCE" : "ETCD_LOCK_REV");
    if (argc < 3 || !fence || chdir(argv[1]) != 0)
        return 2;
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGTERM);
    sigprocmask(SIG_BLOCK, &fatal, NULL);
    if (has_word(argv + 3, "stubborn"))
        sigemptyset(&fatal);

    char own_lock[64];
    snprintf(own_lock, sizeof own_lock, "lock.%s", fence);
    flock(append_to(own_lock), LOCK_EX);
    const bool alone = flock(append_to("lock"), LOCK_EX | LOCK_NB) == 0;
    if (has_word(argv + 3, "family"))
        raise_family(fence, &fatal);
    dprintf(append_to("starts"), "%s %lld %s %s\n", fence, started, argv[2],
            alone ? "alone" : "overlap");
    beat(fence, &fatal, false);
}
