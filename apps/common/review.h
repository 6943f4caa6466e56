/* A reviewed game: for programs, for people, and written into its record. */
#ifndef COMMON_REVIEW_H
#define COMMON_REVIEW_H

#include <jansson.h>
#include <plywise/critique.h>
#include <plywise/transcript.h>
#include <stdio.h>

/* A move worth learning from. Both lines are the game up to `ply`, and then go on with the best
 * move, and with the one that was played. They are NULL unless the review was explained. */
typedef struct app_lesson {
    int ply;
    pw_history *better, *answer;
} app_lesson;

typedef struct app_reviewed_side {
    pw_critique critique;
    /* Its turning move; and if it started lost, those that threw away most. */
    int lesson_count;
    app_lesson lessons[1 + PW_COSTLY_MOVES_MAX];
} app_reviewed_side;

/* Begins zeroed but for the first two. */
typedef struct app_review {
    pw_transcript *game;
    pw_notation notation; /* in which moves are shown to people */
    pw_review *marks;
    app_reviewed_side sides[2];
} app_review;

/* `table` may be NULL. Whatever comes of these, the review must be released; its game stays. */
bool app_review_judge(app_review *review, pw_table *table, const pw_progress *progress,
                      pw_error *error);
bool app_review_explain(app_review *review, pw_table *table, const pw_progress *progress,
                        pw_error *error);
void app_review_release(app_review *review);

/* Sets "result" and "plies" in `object`, and "proven" if that is false. Returns `object`. */
json_t *app_add_appraised(json_t *object, pw_value value, bool proven);

/* What `review --json` prints for a game. */
json_t *app_review_json(const app_review *review);
void app_print_review_json(const app_review *review);

/* The moves with their marks, or only those that could have been better; then what they come to
 * for each side, and the result. */
void app_print_review(FILE *out, const app_review *review, bool only_faults);
/* Parts of that: what is said of a move that is marked, on one line; and of a side. */
void app_print_fault(FILE *out, const app_review *review, int ply);
void app_print_side(FILE *out, const app_review *review, int side);

/* Adds the review to its game, as marks, comments and variations. */
bool app_review_annotate(const app_review *review, pw_error *error);
/* The notation for those comments, which is that of the moves around them. */
pw_notation app_notation_for(pw_form form);

/* "Gote wins after 12 plies: the lion was taken." */
void app_print_result(FILE *out, const pw_record *record);

#endif
