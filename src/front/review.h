/* A reviewed game, for programs and for people. `judgements` come from pw_review. */
#ifndef FRONT_REVIEW_H
#define FRONT_REVIEW_H

#include "match/review.h"

#include <jansson.h>
#include <plywise/record.h>
#include <stdio.h>

/* What `review --json` prints for a game. */
json_t *front_review_json(const pw_record *record, const pw_judgement *judgements);

/* The moves with their marks, or only those that could have been better; then each side's count
 * of them, and the result. */
void front_print_review(FILE *out, const pw_record *record, const pw_judgement *judgements,
                        bool only_faults);

/* "Gote wins after 12 plies: the lion was taken." */
void front_print_result(FILE *out, const pw_record *record);

#endif
