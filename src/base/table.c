#include "base/table.h"

#include "base/array.h"
#include "base/file.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_CELLS = 256,
    MOST_TITLE_LINES = 100,
    LONGEST_HEADER = 4096,
};

/* A pass over text that cuts it into cells in place. */
typedef struct {
    char *next;
    size_t line;
    char separator;
    const char *cells[MOST_CELLS];
    unsigned count; /* up to the last cell that is not empty */
} scanner;

typedef struct {
    char separator;
    unsigned width, matches;
    int position[ROUNDEL_TABLE_COLUMNS]; /* of each column in a row, or -1 */
} header;

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static char *next_line(char *text)
{
    while (!ends_line(*text))
        text++;
    return text + (text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0');
}

static bool is_comment(const char *line)
{
    while (*line == ' ')
        line++;
    return *line == '#';
}

/* The length of the blank at `text`, if any. Web pages bring the no-break space. */
static size_t blank_length(const char *text, char separator)
{
    if (text[0] == ' ' || (text[0] == '\t' && separator != '\t'))
        return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static char *skip_blanks(char *text, char separator)
{
    for (size_t length; (length = blank_length(text, separator)) > 0;)
        text += length;
    return text;
}

/* Moves a quoted stretch to `*to` without its quotes. False if it is never closed. */
static bool unquote(scanner *scan, char **to)
{
    for (char *from = scan->next + 1; *from; from++) {
        if (*from == '"' && *++from != '"') {
            scan->next = from;
            return true;
        }
        scan->line += *from == '\n';
        *(*to)++ = *from;
    }
    return false;
}

static void trim(char **start, char *end, char separator)
{
    *end = '\0';
    *start = skip_blanks(*start, separator);
    while (end > *start && blank_length(end - 1, separator) == 1)
        *--end = '\0';
    while (end - *start >= 2 && blank_length(end - 2, separator) == 2)
        *(end -= 2) = '\0';
}

/* Cuts off one cell, and says whether the row goes on after it. */
static roundel_status scan_cell(scanner *scan, char **cell, bool *more, roundel_error *error)
{
    const char separator = scan->separator;
    char *end = *cell = scan->next = skip_blanks(scan->next, separator);
    if (*scan->next == '"' && !unquote(scan, &end))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "a quote is never closed");
    char *from = scan->next;
    while (*from != separator && !ends_line(*from))
        *end++ = *from++;
    *more = *from == separator;
    scan->next = *more ? from + 1 : next_line(from);
    trim(cell, end, separator);
    return ROUNDEL_OK;
}

static roundel_status scan_row(scanner *scan, roundel_error *error)
{
    scan->count = 0;
    bool more = !is_comment(scan->next);
    if (!more)
        scan->next = next_line(scan->next);
    for (size_t i = 0; more; i++) {
        char *cell;
        ROUNDEL_TRY(scan_cell(scan, &cell, &more, error));
        if (i < MOST_CELLS)
            scan->cells[i] = cell;
        if (*cell && i >= MOST_CELLS)
            return roundel_fail(error, ROUNDEL_TOO_LARGE, "more than %d columns", MOST_CELLS);
        if (*cell)
            scan->count = (unsigned)i + 1;
    }
    scan->line++;
    return ROUNDEL_OK;
}

/* Reads `line` as a header. It has no matches if a required column is missing or a column is
 * named twice. */
static header try_header(const roundel_table *table, const char *line, char separator)
{
    char copy[LONGEST_HEADER];
    snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\r\n"), line);
    scanner scan = {.next = copy, .separator = separator};
    if (scan_row(&scan, NULL) != ROUNDEL_OK)
        return (header){0};
    header found = {.separator = separator, .width = scan.count};
    for (unsigned column = 0; column < ROUNDEL_TABLE_COLUMNS; column++) {
        unsigned times = 0;
        found.position[column] = -1;
        for (unsigned i = 0; table->columns[column] && i < scan.count; i++)
            if (strcasecmp(scan.cells[i], table->columns[column]) == 0) {
                found.position[column] = (int)i;
                times++;
            }
        if (times > 1 || (times == 0 && column < table->required))
            return (header){0};
        found.matches += times;
    }
    return found;
}

/* Looks for a header under each of `separators`, and leaves the scanner after it. */
static header find_header_under(const roundel_table *table, scanner *scan, const char *separators)
{
    char *line = scan->next;
    for (size_t number = 1; *line && number <= MOST_TITLE_LINES; number++, line = next_line(line))
        for (const char *separator = separators; *separator; separator++) {
            const header found = try_header(table, line, *separator);
            if (found.matches > 0) {
                scan->next = next_line(line);
                scan->line = number + 1;
                return found;
            }
        }
    return (header){0};
}

/* A title may hold the columns' names as words, so spaces are the separator of last resort. */
static header find_header(const roundel_table *table, scanner *scan)
{
    const header found = find_header_under(table, scan, ",;\t|");
    return found.matches > 0 ? found : find_header_under(table, scan, " ");
}

static header implied_header(const roundel_table *table)
{
    header implied = {.separator = ',', .width = table->required};
    for (unsigned column = 0; column < ROUNDEL_TABLE_COLUMNS; column++)
        implied.position[column] = column < table->required ? (int)column : -1;
    return implied;
}

static roundel_status fail_header(const roundel_table *table, const char *name,
                                  roundel_error *error)
{
    char wanted[128] = "";
    for (unsigned column = 0; column < table->required; column++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s%s", column ? "," : "",
                 table->columns[column]);
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "%s: no header row names the columns %s, each once", name, wanted);
}

static bool repeats_header(const roundel_table *table, const roundel_row *row)
{
    if (table->names_are_data || *row->cells[0] < 'A') /* as most rows start with a digit */
        return false;
    for (unsigned column = 0; column < table->required; column++)
        if (strcasecmp(row->cells[column], table->columns[column]) != 0)
            return false;
    return true;
}

static roundel_status read_row(const roundel_table *table, const header *head, scanner *scan,
                               roundel_error *error)
{
    roundel_row row = {.line = scan->line};
    ROUNDEL_TRY(scan_row(scan, error));
    if (scan->count == 0)
        return ROUNDEL_OK;
    if (scan->count > head->width)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the cell '%.60s' is under no column",
                            scan->cells[scan->count - 1]);
    for (unsigned column = 0; column < ROUNDEL_TABLE_COLUMNS; column++) {
        const int position = head->position[column];
        if (position >= 0)
            row.cells[column] = (unsigned)position < scan->count ? scan->cells[position] : "";
    }
    return repeats_header(table, &row) ? ROUNDEL_OK : table->take(table->context, &row, error);
}

roundel_status roundel_table_parse(const roundel_table *table, char *text, const char *name,
                                   roundel_error *error)
{
    scanner scan = {.next = text, .line = 1};
    header head = find_header(table, &scan);
    if (head.matches == 0 && !table->header_optional)
        return fail_header(table, name, error);
    if (head.matches == 0)
        head = implied_header(table);
    scan.separator = head.separator;
    while (*scan.next) {
        const size_t line = scan.line;
        const roundel_status status = read_row(table, &head, &scan, error);
        if (status != ROUNDEL_OK) {
            roundel_error_locate(error, "%s:%zu", name, line);
            return status;
        }
    }
    return ROUNDEL_OK;
}

roundel_status roundel_table_read(const roundel_table *table, const char *path,
                                  roundel_error *error)
{
    char *text;
    ROUNDEL_TRY(roundel_file_read(path, &text, error));
    const roundel_status status = roundel_table_parse(table, text, path, error);
    free(text);
    return status;
}
