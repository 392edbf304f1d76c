#include "lead/key.h"

#include "base/error.h"
#include "base/file.h"
#include "lead/disk.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define PREFIX "roundel-key-1:"
#define BLANKS " \t\r\n"

static roundel_status start_sodium(roundel_error *error)
{
    return sodium_init() < 0 ? roundel_fail(error, ROUNDEL_FAILED, "libsodium cannot start")
                             : ROUNDEL_OK;
}

roundel_status roundel_key_generate(const char *path, roundel_error *error)
{
    uint8_t key[ROUNDEL_KEY_SIZE];
    char digits[2 * sizeof key + 1], line[sizeof PREFIX + sizeof digits];
    ROUNDEL_TRY(start_sodium(error));
    crypto_auth_keygen(key);
    snprintf(line, sizeof line, PREFIX "%s\n",
             sodium_bin2hex(digits, sizeof digits, key, sizeof key));
    const int failure = roundel_disk_write(path, line, false);
    if (failure == EEXIST)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s exists, and a key never replaces a file",
                            path);
    if (failure)
        return roundel_fail(error, ROUNDEL_FAILED, "cannot write %s: %s", path, strerror(failure));
    return ROUNDEL_OK;
}

static bool parse(const char *text, uint8_t key[ROUNDEL_KEY_SIZE])
{
    text += strspn(text, BLANKS);
    if (strncmp(text, PREFIX, strlen(PREFIX)) != 0)
        return false;
    text += strlen(PREFIX);
    size_t size;
    return sodium_hex2bin(key, ROUNDEL_KEY_SIZE, text, strlen(text), BLANKS, &size, NULL) == 0 &&
           size == ROUNDEL_KEY_SIZE;
}

roundel_status roundel_key_read(const char *path, uint8_t key[ROUNDEL_KEY_SIZE],
                                roundel_error *error)
{
    char *text;
    ROUNDEL_TRY(start_sodium(error));
    ROUNDEL_TRY(roundel_file_read(path, &text, error));
    const bool is_key = parse(text, key);
    sodium_memzero(text, strlen(text));
    free(text);
    if (!is_key)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is not a key from 'roundel keygen'",
                            path);
    struct stat file;
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_mode & (S_IROTH | S_IWOTH))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "the key %s is open to all users; run 'chmod 600' on it", path);
    return ROUNDEL_OK;
}
