#include "schedule/word.h"

#include "base/arithmetic.h"
#include "base/array.h"

#include <string.h>

roundel_status roundel_word_define(roundel_word *word, const uint8_t *sources, uint32_t *index,
                                   roundel_error *error)
{
    const unsigned registers = word->ports + word->buffers;
    for (unsigned i = 0; i < registers; i++)
        if (sources[i] != ROUNDEL_IDLE && sources[i] >= registers)
            return roundel_fail(error, ROUNDEL_BAD_INPUT, "there is no register %u", sources[i]);
    ROUNDEL_TRY(
        ROUNDEL_RESERVE(word->operators, word->operator_capacity, word->operator_count + 1, error));
    roundel_operator *added = &word->operators[word->operator_count];
    memset(added->source, ROUNDEL_IDLE, sizeof added->source);
    memcpy(added->source, sources, registers);
    *index = (uint32_t)word->operator_count++;
    return ROUNDEL_OK;
}

static roundel_status push(roundel_word *word, roundel_symbol symbol, uint64_t rounds,
                           roundel_error *error)
{
    ROUNDEL_TRY(
        ROUNDEL_RESERVE(word->symbols, word->symbol_capacity, word->symbol_count + 1, error));
    word->symbols[word->symbol_count++] = symbol;
    word->length[word->depth] = roundel_capped_add(word->length[word->depth], rounds);
    return ROUNDEL_OK;
}

roundel_status roundel_word_append(roundel_word *word, uint32_t index, uint32_t repeat,
                                   roundel_error *error)
{
    if (index >= word->operator_count)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "there is no operator G%u", index + 1);
    return repeat ? push(word, (roundel_symbol){ROUNDEL_LETTER, index, repeat}, repeat, error)
                  : ROUNDEL_OK;
}

roundel_status roundel_word_open(roundel_word *word, roundel_error *error)
{
    if (word->depth == ROUNDEL_WORD_DEPTH)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "groups nest deeper than the limit of %d",
                            ROUNDEL_WORD_DEPTH);
    word->opened[word->depth++] = (uint32_t)word->symbol_count;
    word->length[word->depth] = 0;
    return push(word, (roundel_symbol){ROUNDEL_OPEN, 0, 1}, 0, error);
}

roundel_status roundel_word_close(roundel_word *word, uint32_t repeat, roundel_error *error)
{
    if (word->depth == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "a ')' closes nothing");
    const uint64_t rounds = roundel_capped_mul(word->length[word->depth], repeat);
    const uint32_t opened = word->opened[--word->depth];
    if (rounds > 0)
        return push(word, (roundel_symbol){ROUNDEL_CLOSE, opened, repeat}, rounds, error);
    word->symbol_count = opened;
    return ROUNDEL_OK;
}

void roundel_word_free(roundel_word *word)
{
    free(word->operators);
    free(word->symbols);
}

const roundel_operator *roundel_word_next(const roundel_word *word, roundel_word_reader *reader)
{
    for (; reader->symbol < word->symbol_count; reader->symbol++) {
        const roundel_symbol *symbol = &word->symbols[reader->symbol];
        switch (symbol->kind) {
        case ROUNDEL_LETTER:
            if (reader->done++ < symbol->repeat)
                return &word->operators[symbol->index];
            reader->done = 0;
            break;
        case ROUNDEL_OPEN:
            reader->passes[reader->depth++] = 0;
            break;
        case ROUNDEL_CLOSE:
            if (++reader->passes[reader->depth - 1] < symbol->repeat)
                reader->symbol = symbol->index;
            else
                reader->depth--;
            break;
        }
    }
    return NULL;
}
