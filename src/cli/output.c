#include "cli/output.h"

#include "base/array.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that still bears its temporary name. */
typedef struct draft {
    char *path, *temporary;
    struct draft *next;
} draft;

/* Global, because a signal handler has to find the drafts. */
static draft *volatile drafts;
static FILE *current;
static char current_name[256];

static roundel_status fail_write(const char *name, roundel_error *error)
{
    return roundel_fail(error, ROUNDEL_FAILED, "cannot write %s: %s", name, strerror(errno));
}

static void remove_drafts_and_die(int signal_number)
{
    for (const draft *file = drafts; file; file = file->next)
        unlink(file->temporary);
    raise(signal_number);
}

static void catch_fatal_signals(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    const struct sigaction action = {.sa_handler = remove_drafts_and_die,
                                     .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < ROUNDEL_LENGTH(fatal); i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
}

static mode_t default_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* `old` describes the file that is to be replaced, if there is one. */
static FILE *open_draft(const char *path, const struct stat *old)
{
    draft *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    file->path = old ? realpath(path, NULL) : strdup(path); /* write through a link, not over it */
    if (!file->path || asprintf(&file->temporary, "%s.XXXXXX", file->path) < 0) {
        free(file->path);
        free(file);
        return NULL;
    }
    catch_fatal_signals();
    file->next = drafts;
    drafts = file;
    const int descriptor = mkstemp(file->temporary);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, old ? old->st_mode & 0777 : default_mode());
    return fdopen(descriptor, "w");
}

static FILE *open_file(const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return open_draft(path, NULL);
    if (!S_ISREG(old.st_mode))
        return fopen(path, "w");
    return access(path, W_OK) == 0 ? open_draft(path, &old) : NULL;
}

roundel_status cli_flush(FILE *stream, const char *name, roundel_error *error)
{
    return fflush(stream) != 0 || ferror(stream) ? fail_write(name, error) : ROUNDEL_OK;
}

static roundel_status close_current(roundel_status status, roundel_error *error)
{
    FILE *stream = current;
    current = NULL;
    if (stream && status == ROUNDEL_OK)
        status = cli_flush(stream, current_name, error);
    if (!stream || stream == stdout)
        return status;
    /* Starts the writing without waiting for it: a wait for each of many files is far slower. */
    sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
    if (fclose(stream) != 0 && status == ROUNDEL_OK)
        status = fail_write(current_name, error);
    return status;
}

/* /dev/stdout may lead to a log that the shell appends to, which must not be replaced. */
static bool is_standard_output(const char *path)
{
    struct stat named, standard;
    return !path || strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
            named.st_dev == standard.st_dev && named.st_ino == standard.st_ino);
}

roundel_status cli_output_open(const char *path, FILE **stream, roundel_error *error)
{
    ROUNDEL_TRY(close_current(ROUNDEL_OK, error));
    const bool standard = is_standard_output(path);
    snprintf(current_name, sizeof current_name, "%s", standard ? "standard output" : path);
    *stream = current = standard ? stdout : open_file(path);
    return current ? ROUNDEL_OK : fail_write(current_name, error);
}

static roundel_status wait_for_disk(const draft *file, roundel_error *error)
{
    const int descriptor = open(file->temporary, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_write(file->path, error);
    const roundel_status status =
        fsync(descriptor) == 0 || errno == EINVAL ? ROUNDEL_OK : fail_write(file->path, error);
    close(descriptor);
    return status;
}

roundel_status cli_output_finish(roundel_status status, roundel_error *error)
{
    status = close_current(status, error);
    for (const draft *file = drafts; file && status == ROUNDEL_OK; file = file->next)
        status = wait_for_disk(file, error);
    while (drafts) {
        draft *file = drafts;
        if (status == ROUNDEL_OK && rename(file->temporary, file->path) != 0)
            status = fail_write(file->path, error);
        if (status != ROUNDEL_OK)
            unlink(file->temporary);
        drafts = file->next;
        free(file->temporary);
        free(file->path);
        free(file);
    }
    return status;
}
