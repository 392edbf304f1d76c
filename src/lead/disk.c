#include "lead/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A new name is on disk only once its folder is. */
static int sync_name(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno;
    const int failure = fsync(folder) == 0 ? 0 : errno;
    close(folder);
    return failure;
}

static int fill(int file, const char *text)
{
    int failure = dprintf(file, "%s", text) < 0 || fsync(file) != 0 ? errno : 0;
    if (close(file) != 0 && !failure)
        failure = errno;
    return failure;
}

int roundel_disk_write(const char *path, const char *text, bool replace)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= PATH_MAX)
        return ENAMETOOLONG;
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return errno;
    int failure = fill(file, text);
    if (!failure && (replace ? rename(draft, path) : link(draft, path)) != 0)
        failure = errno;
    if (failure || !replace)
        unlink(draft);
    return failure ? failure : sync_name(path);
}

int roundel_disk_make_folders(const char *path)
{
    char prefix[PATH_MAX];
    if (snprintf(prefix, sizeof prefix, "%s/", path) >= PATH_MAX)
        return ENAMETOOLONG;
    int failure = 0;
    for (char *slash = prefix; !failure && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(prefix, 0700) == 0)
            failure = sync_name(prefix);
        else if (errno != EEXIST)
            failure = errno;
    }
    return failure;
}
