/* A word as text, such as `G1 (G2^5 G3)^7 G4`. */
#ifndef ROUNDEL_FORMATS_WORD_TEXT_H
#define ROUNDEL_FORMATS_WORD_TEXT_H

#include "schedule/schedule.h"

#include <stdio.h>

void roundel_word_print(const roundel_word *word, FILE *out);

/* Spells `text` onto a word whose operators are defined. */
roundel_status roundel_word_parse(roundel_word *word, const char *text, roundel_error *error);

/* The word and the table of its operators, for people. */
void roundel_word_explain(const roundel_schedule *schedule, FILE *out);

#endif
