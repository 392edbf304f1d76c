#include "formats/word_text.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void roundel_word_print(const roundel_word *word, FILE *out)
{
    for (size_t i = 0; i < word->symbol_count; i++) {
        const roundel_symbol *symbol = &word->symbols[i];
        if (i > 0 && symbol->kind != ROUNDEL_CLOSE && symbol[-1].kind != ROUNDEL_OPEN)
            fputc(' ', out);
        if (symbol->kind == ROUNDEL_LETTER)
            fprintf(out, "G%u", symbol->index + 1);
        else
            fputc(symbol->kind == ROUNDEL_OPEN ? '(' : ')', out);
        if (symbol->repeat > 1)
            fprintf(out, "^%u", symbol->repeat);
    }
}

/* Reads the number after `mark`, if the text starts with both. */
static bool take_number(const char **text, char mark, uint32_t *number)
{
    if (**text != mark || strspn(*text + 1, "0123456789") == 0)
        return false;
    char *end;
    const unsigned long long value = strtoull(*text + 1, &end, 10);
    *number = (uint32_t)ROUNDEL_MIN(value, UINT32_MAX);
    *text = end;
    return true;
}

static roundel_status take_symbol(roundel_word *word, const char **text, roundel_error *error)
{
    uint32_t letter, repeat = 1;
    if (take_number(text, 'G', &letter)) {
        take_number(text, '^', &repeat);
        return roundel_word_append(word, letter - 1, repeat, error);
    }
    switch (*(*text)++) {
    case ' ':
        return ROUNDEL_OK;
    case '(':
        return roundel_word_open(word, error);
    case ')':
        take_number(text, '^', &repeat);
        return roundel_word_close(word, repeat, error);
    default:
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the word cannot be read at '%.20s'",
                            *text - 1);
    }
}

roundel_status roundel_word_parse(roundel_word *word, const char *text, roundel_error *error)
{
    while (*text)
        ROUNDEL_TRY(take_symbol(word, &text, error));
    if (word->depth > 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the word has a '(' that is never closed");
    return ROUNDEL_OK;
}

static void print_register(const roundel_word *word, unsigned index, FILE *out)
{
    if (index == ROUNDEL_IDLE)
        fputs("    .", out);
    else if (index < word->ports)
        fprintf(out, "%4u%c", index / 2, index % 2 ? '-' : '+');
    else
        fprintf(out, "   b%u", index - word->ports);
}

void roundel_word_explain(const roundel_schedule *schedule, FILE *out)
{
    const roundel_word *word = &schedule->word;
    if (word->symbol_count == 0) {
        fprintf(out, "word     none: this schedule is a list of %zu transfers\n",
                schedule->listed_count);
        return;
    }
    fputs("word     ", out);
    roundel_word_print(word, out);
    fputs("\n\nEach operator is a round of the all-gather. Under each direction (0+ is up axis 0)\n"
          "stands what every node sends that way: the packet that last came travelling in the\n"
          "direction shown, at first its own. Under a buffer (b0) stands what it keeps.\n\n       ",
          out);
    for (unsigned i = 0; i < word->ports + word->buffers; i++)
        print_register(word, i, out);
    for (size_t row = 0; row < word->operator_count; row++) {
        fprintf(out, "\n  G%-4zu", row + 1);
        for (unsigned i = 0; i < word->ports + word->buffers; i++)
            print_register(word, word->operators[row].source[i], out);
    }
    fputc('\n', out);
}
