#include "lead/state.h"

#include "base/error.h"
#include "lead/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define HEADING "roundel-state "

enum {
    VERSION = 1,
    LONGEST_FILE = 256
};

static void render(roundel_record record, char text[LONGEST_FILE])
{
    const int size =
        snprintf(text, LONGEST_FILE, HEADING "%d\nceiling %" PRIu64 "\nlease-ns %" PRId64 "\n",
                 VERSION, record.ceiling, record.lease);
    uint8_t sum[crypto_generichash_BYTES_MIN];
    char digits[2 * sizeof sum + 1];
    crypto_generichash(sum, sizeof sum, (const uint8_t *)text, strlen(text), NULL, 0);
    snprintf(text + size, LONGEST_FILE - (size_t)size, "blake2b %s\n",
             sodium_bin2hex(digits, sizeof digits, sum, sizeof sum));
}

static uint64_t number_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

/* A file is sound if writing what it says would give the same bytes. */
static roundel_status parse(const char *path, const char *text, size_t size, roundel_record *record,
                            roundel_error *error)
{
    const uint64_t version = number_after(text, HEADING);
    if (version > VERSION)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "the state file %s has version %" PRIu64 ", and needs a newer roundel",
                            path, version);
    *record = (roundel_record){number_after(text, "ceiling "),
                               (roundel_time)number_after(text, "lease-ns ")};
    char sound[LONGEST_FILE];
    render(*record, sound);
    if (size != strlen(sound) || memcmp(text, sound, size) != 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "the state file %s is damaged; remove it only while 'roundel status' "
                            "shows a holder, or fencing numbers may fall",
                            path);
    return ROUNDEL_OK;
}

static roundel_status load(const char *path, roundel_record *record, roundel_error *error)
{
    *record = (roundel_record){0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 && errno == ENOENT)
        return ROUNDEL_OK;
    char text[LONGEST_FILE] = "";
    const ssize_t size = file < 0 ? -1 : read(file, text, sizeof text - 1);
    const int failure = errno;
    if (file >= 0)
        close(file);
    if (size < 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s: %s", path, strerror(failure));
    return parse(path, text, (size_t)size, record, error);
}

static roundel_status find_folder(const char *given, char folder[PATH_MAX], roundel_error *error)
{
    const char *state_home = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (given && *given)
        snprintf(folder, PATH_MAX, "%s", given);
    else if (!given && geteuid() == 0)
        snprintf(folder, PATH_MAX, "/var/lib/roundel");
    else if (!given && state_home && *state_home == '/')
        snprintf(folder, PATH_MAX, "%s/roundel", state_home);
    else if (!given && home && *home == '/')
        snprintf(folder, PATH_MAX, "%s/.local/state/roundel", home);
    else
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "name a folder with --state");
    return ROUNDEL_OK;
}

static int lock(roundel_state *state, const char *folder, const char *name)
{
    char path[PATH_MAX];
    if (snprintf(state->path, PATH_MAX, "%s/%s.state", folder, name) >= PATH_MAX ||
        snprintf(path, PATH_MAX, "%s/%s.lock", folder, name) >= PATH_MAX)
        return ENAMETOOLONG;
    const int failure = roundel_disk_make_folders(folder);
    if (failure)
        return failure;
    state->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return state->lock >= 0 && flock(state->lock, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

roundel_status roundel_state_open(roundel_state *state, const char *folder, const char *name,
                                  roundel_record *record, roundel_error *error)
{
    char found[PATH_MAX];
    state->lock = -1;
    ROUNDEL_TRY(find_folder(folder, found, error));
    const int failure = lock(state, found, name);
    if (failure == EWOULDBLOCK)
        return roundel_fail(error, ROUNDEL_FAILED,
                            "another member runs as %s, with its state in %s", name, found);
    if (failure)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "cannot keep state in %s: %s; see --state",
                            found, strerror(failure));
    return load(state->path, record, error);
}

void roundel_state_close(roundel_state *state)
{
    if (state->lock >= 0)
        close(state->lock);
    state->lock = -1;
}

roundel_status roundel_state_write(const roundel_state *state, roundel_record record,
                                   roundel_error *error)
{
    char text[LONGEST_FILE];
    render(record, text);
    const int failure = roundel_disk_write(state->path, text, true);
    if (failure)
        return roundel_fail(error, ROUNDEL_FAILED, "cannot write %s: %s", state->path,
                            strerror(failure));
    return ROUNDEL_OK;
}
