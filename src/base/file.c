#include "base/file.h"

#include "base/array.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    CHUNK = 1 << 16
};

/* A string that may hold zero bytes. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} contents;

static bool starts_with(const contents *file, const char *mark)
{
    return strncmp(file->bytes, mark, strlen(mark)) == 0;
}

static bool is_utf16(const contents *file)
{
    return starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff");
}

static roundel_status fail_size(roundel_error *error)
{
    return roundel_fail(error, ROUNDEL_TOO_LARGE, "larger than the limit of %d GiB",
                        (int)(ROUNDEL_FILE_LIMIT >> 30));
}

static roundel_status read_all(FILE *stream, contents *file, roundel_error *error)
{
    struct stat status = {0};
    if (fstat(fileno(stream), &status) == 0 && (uint64_t)status.st_size > ROUNDEL_FILE_LIMIT)
        return fail_size(error);
    ROUNDEL_TRY(
        ROUNDEL_RESERVE(file->bytes, file->capacity, (size_t)status.st_size + CHUNK + 1, error));
    do {
        ROUNDEL_TRY(ROUNDEL_RESERVE(file->bytes, file->capacity, file->size + CHUNK + 1, error));
        char *chunk = file->bytes + file->size;
        const size_t size = fread(chunk, 1, CHUNK, stream);
        if (ferror(stream))
            return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s", strerror(errno));
        chunk[size] = '\0';
        file->size += size;
        if (strlen(chunk) < size && !is_utf16(file))
            return roundel_fail(error, ROUNDEL_BAD_INPUT,
                                "not a text file; save a spreadsheet as CSV in UTF-8");
        if (file->size > ROUNDEL_FILE_LIMIT)
            return fail_size(error);
    } while (!feof(stream));
    return ROUNDEL_OK;
}

static roundel_status convert_utf16(contents *file, roundel_error *error)
{
    char *text;
    size_t room = file->size / 2 * 3;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(text, room + 1, error));
    char *from = file->bytes, *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool whole = iconv(converter, &from, &file->size, &to, &room) == 0;
    iconv_close(converter);
    free(file->bytes);
    *file = (contents){.bytes = text, .size = (size_t)(to - text)};
    if (!whole || strlen(text) < file->size)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "not valid UTF-16; save it as UTF-8");
    return ROUNDEL_OK;
}

static roundel_status read_text(FILE *stream, contents *file, roundel_error *error)
{
    ROUNDEL_TRY(read_all(stream, file, error));
    if (is_utf16(file))
        return convert_utf16(file, error);
    if (starts_with(file, "\xef\xbb\xbf"))
        memmove(file->bytes, file->bytes + 3, file->size - 2);
    return ROUNDEL_OK;
}

roundel_status roundel_file_read(const char *path, char **text, roundel_error *error)
{
    if (*path == '\0')
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the name of a file is empty");
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!stream)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s: %s", path, strerror(errno));
    contents file = {0};
    const roundel_status status = read_text(stream, &file, error);
    if (stream != stdin)
        fclose(stream);
    if (status != ROUNDEL_OK) {
        free(file.bytes);
        roundel_error_locate(error, "%s", path);
        return status;
    }
    *text = file.bytes;
    return ROUNDEL_OK;
}
