/* Writing millions of short lines. A line is put together with the calls that return its new end,
 * which is five times faster than printf. */
#ifndef ROUNDEL_FORMATS_PRINTER_H
#define ROUNDEL_FORMATS_PRINTER_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUNDEL_PRINTER_SIZE = 1 << 16,
    ROUNDEL_LONGEST_LINE = 1 << 16,
};

typedef struct {
    FILE *out;
    size_t used;
    char buffer[ROUNDEL_PRINTER_SIZE + ROUNDEL_LONGEST_LINE];
} roundel_printer;

/* Returns the stream, which may now be written directly. */
static inline FILE *roundel_printer_flush(roundel_printer *printer)
{
    fwrite(printer->buffer, 1, printer->used, printer->out);
    printer->used = 0;
    return printer->out;
}

/* Where the next line goes. There is room for the longest. */
static inline char *roundel_line_begin(roundel_printer *printer)
{
    return printer->buffer + printer->used;
}

static inline void roundel_line_end(roundel_printer *printer, const char *end)
{
    printer->used = (size_t)(end - printer->buffer);
    if (printer->used >= ROUNDEL_PRINTER_SIZE)
        roundel_printer_flush(printer);
}

static inline char *roundel_put_text(char *to, const char *text)
{
    return mempcpy(to, text, strlen(text));
}

static inline void roundel_printer_put(roundel_printer *printer, const char *line)
{
    roundel_line_end(printer, roundel_put_text(roundel_line_begin(printer), line));
}

static inline char *roundel_put_number(char *to, uint32_t number)
{
    char *end = to + 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* Puts a node's name as a C string literal in plain ASCII, which is also safe in an XML comment. */
static inline char *roundel_put_quoted(char *to, const char *name)
{
    *to++ = '"';
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        if (*c < ' ' || *c > '~' || strchr("\"\\?<>&", *c) || (*c == '-' && to[-1] == '-'))
            to += sprintf(to, "\\%03o", *c);
        else
            *to++ = (char)*c;
    *to++ = '"';
    return to;
}

#endif
