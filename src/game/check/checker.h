/* The parts of the contract check. A broken promise leaves by longjmp, so that each test reads as
 * a plain list of expectations; none of them may allocate. */
#ifndef PW_GAME_CHECK_CHECKER_H
#define PW_GAME_CHECK_CHECKER_H

#include "base/random.h"

#include <plywise/check.h>
#include <setjmp.h>
#include <string.h>

enum { PW_CHECK_KEPT = 256 };

typedef struct pw_checker {
    const pw_game *bare;
    /* The same game, with a guard round each callback that watches its arguments and results. */
    pw_game game;
    struct pw_guard_buffers *buffers;

    pw_random random;
    pw_check_report *report;
    pw_error *error;
    jmp_buf escape;

    /* The position in hand, with its moves and where they lead. */
    pw_state state;
    bool reachable; /* known to be; a position from the index need not be */
    int count;
    pw_move moves[PW_MOVES_MAX];
    pw_state children[PW_MOVES_MAX];

    /* A sample of the positions that passed, to be tried again on many threads. */
    int kept_count;
    pw_state kept[PW_CHECK_KEPT];
} pw_checker;

_Noreturn void pw_check_fail(pw_checker *checker, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#define EXPECT(condition, ...) ((condition) ? (void)0 : pw_check_fail(checker, __VA_ARGS__))

/* Returned by value, to stand among the arguments of EXPECT. */
typedef struct pw_check_text {
    char text[PW_POSITION_TEXT_MAX];
} pw_check_text;

pw_check_text pw_check_position_text(pw_checker *checker, const void *state);
/* Names move `number` of the position in hand. */
pw_check_text pw_check_move_text(pw_checker *checker, int number);

uint64_t pw_check_hash(const pw_game *game, const void *state);

static inline bool pw_check_same(const pw_game *game, const void *a, const void *b) {
    return memcmp(a, b, game->state_size) == 0;
}

static inline bool pw_check_goes_on(const pw_game *game, const void *state) {
    return game->outcome(game, state) == PW_UNDECIDED;
}

/* Fills in `game` and `buffers`. */
bool pw_guard_open(pw_checker *checker, pw_error *error);
void pw_guard_close(pw_checker *checker);

/* Each tests the position in hand. pw_check_rules lists the moves, for those that follow. */
void pw_check_notation(pw_checker *checker);
void pw_check_rules(pw_checker *checker);
void pw_check_move_names(pw_checker *checker);
void pw_check_view(pw_checker *checker);
void pw_check_symmetry(pw_checker *checker);
void pw_check_shortcut(pw_checker *checker);
void pw_check_tiers(pw_checker *checker);
void pw_check_index(pw_checker *checker);
void pw_check_unmoves(pw_checker *checker);

/* Tests that the position in hand, which position_at gave for this slot, leads back to it. */
void pw_check_slot(pw_checker *checker, uint32_t tier, uint64_t slot);

#endif
