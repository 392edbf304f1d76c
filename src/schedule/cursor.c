#include "schedule/cursor.h"

#include <string.h>

void roundel_cursor_start(roundel_cursor *cursor, const roundel_schedule *schedule)
{
    *cursor = (roundel_cursor){.schedule = schedule};
    for (unsigned i = schedule->word.ports; i < ROUNDEL_MOST_REGISTERS; i++)
        cursor->heads[i] = ROUNDEL_NO_NODE;
    cursor->coming = roundel_word_next(&schedule->word, &cursor->reader);
}

/* A bit for each register that the operator reads. */
static uint32_t registers_read(const roundel_word *word, const roundel_operator *setting)
{
    uint32_t read = 0;
    for (unsigned i = 0; setting && i < word->ports + word->buffers; i++)
        if (setting->source[i] != ROUNDEL_IDLE)
            read |= 1U << setting->source[i];
    return read;
}

static bool is_kept(const roundel_word *word, const uint32_t *heads, uint32_t node)
{
    for (unsigned i = word->ports; i < word->ports + word->buffers; i++)
        if (heads[i] == node)
            return true;
    return false;
}

/* Applies one expansion operator to the tree's heads. */
static size_t expand(roundel_cursor *cursor)
{
    const roundel_word *word = &cursor->schedule->word;
    const uint8_t *source = cursor->coming->source;
    cursor->coming = roundel_word_next(word, &cursor->reader);
    const uint32_t read_next = registers_read(word, cursor->coming);

    uint32_t before[ROUNDEL_MOST_REGISTERS];
    memcpy(before, cursor->heads, sizeof before);
    for (unsigned i = 0; i < word->ports + word->buffers; i++)
        cursor->heads[i] = source[i] == ROUNDEL_IDLE ? ROUNDEL_NO_NODE : before[source[i]];

    size_t count = 0;
    for (unsigned port = 0; port < word->ports; port++) {
        if (source[port] == ROUNDEL_IDLE)
            continue;
        const uint32_t src = cursor->heads[port];
        if (src != ROUNDEL_NO_NODE)
            cursor->heads[port] = roundel_fabric_link(cursor->schedule->fabric, src, port).node;
        cursor->spelled[count++] = (roundel_transfer){.round = cursor->round,
                                                      .src = src,
                                                      .dst = cursor->heads[port],
                                                      .port = (uint16_t)port,
                                                      .part_count = 1,
                                                      .forwarded = read_next >> port & 1,
                                                      .last = !is_kept(word, cursor->heads, src)};
    }
    return count;
}

size_t roundel_cursor_next(roundel_cursor *cursor, const roundel_transfer **transfers)
{
    const roundel_schedule *schedule = cursor->schedule;
    cursor->round++;
    if (schedule->listed_count == 0) {
        *transfers = cursor->spelled;
        return cursor->coming ? expand(cursor) : 0;
    }
    const size_t first = cursor->next_listed;
    size_t end = first;
    while (end < schedule->listed_count && schedule->listed[end].round == cursor->round)
        end++;
    cursor->next_listed = end;
    *transfers = schedule->listed + first;
    return end - first;
}
