/* What the kernel's driver and its vector paths share. */
#ifndef PW_MUSKETEERS_KERNEL_H
#define PW_MUSKETEERS_KERNEL_H

#include "game/kernel.h"
#include "games/musketeers/layout.h"

/* A score is a value for one side, higher being better, so that the best move is a maximum. The
 * stored codes are the musketeers' scores. No game lasts more than 44 plies.
 *
 *     0: no move    1 + n: a loss in n plies    96 − n: a win in n plies */
enum { NO_SCORE = 0, LOST = 1, EVEN = 48, WON = 96 };

/* Rows are padded to whole vectors. The largest matrix is then 252 rows of 960. */
enum { ROW_MAX = (SUBSETS_MAX + 63) / 64 * 64, MATRIX_BYTES = 256 * 1024 };

/* A sweep turns the rows of one matrix into the columns of another, keeping the higher scores:
 *
 *     to[r][c] = max(to[r][c], from[0][c][r], from[1][c][r])
 *
 * The pointers thus permute rows and columns at no cost. */
typedef struct musketeers_sweep {
    const uint8_t *from[2][ROW_MAX];
    uint8_t *to[ROW_MAX];
} musketeers_sweep;

/* One thread's memory. It starts zeroed, and aligned to 64. */
typedef struct musketeers_scratch {
    /* With the musketeers to move, transposed: the matrix in work and the one on either side. */
    uint8_t captures[3][MATRIX_BYTES];
    uint8_t slides[MATRIX_BYTES], spare[MATRIX_BYTES];
    /* Where a sweep reads and writes for a row or column that lacks the move. */
    uint8_t zeros[ROW_MAX], sink[ROW_MAX + 16 * 64];
    musketeers_sweep sweep;
} musketeers_scratch;

/* Writes the codes of one placement of the job's tier. */
typedef void musketeers_placement_solver(const pw_kernel_job *job, int number,
                                         musketeers_scratch *scratch);
PW_DECLARE_PATHS(musketeers_placement_solver, pw_musketeers_solve_placement);

#endif
