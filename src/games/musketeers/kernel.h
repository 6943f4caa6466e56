/* What the kernel's driver and its vector code share. */
#ifndef PW_MUSKETEERS_KERNEL_H
#define PW_MUSKETEERS_KERNEL_H

#include "game/kernel.h"
#include "games/musketeers/layout.h"

/* A score is a value for one side, higher being better, so that the best move is a maximum. The
 * stored codes are the musketeers' scores. No game lasts more than 45 plies.
 *
 *     0: no move    1 + n: a loss in n plies    96 − n: a win in n plies */
enum { NO_SCORE = 0, LOST = 1, EVEN = 48, WON = 96 };

/* Rows are padded to whole vectors. The largest matrix is then 252 rows of 960. */
enum { WIDEST = 64, ROW_MAX = (SUBSETS_MAX / WIDEST + 1) * WIDEST, MATRIX_BYTES = 252 * 960 };
enum { PIECES_MAX = 1024 };

/* One thread's memory. It starts zeroed. A vector may be loaded from just outside a matrix. */
typedef struct musketeers_scratch {
    /* Where a sweep reads and writes for a row or column that lacks the move. */
    uint8_t zeros[ROW_MAX], sink[ROW_MAX + 16 * WIDEST];
    /* The enemies' scores, by the half that makes the rows. With the musketeers to move: the matrix
     * in work and the one on either side of it. With the enemies to move: the best so far. */
    uint8_t solved[2][3][MATRIX_BYTES], best[2][MATRIX_BYTES];
    /* By half and subset, where its row starts within its matrix of `solved`. */
    uint32_t row_starts[2][1 << HALF_MAX];
    /* For slides_simd.c: the vectors in which runs of columns are carried from row to row. */
    uint8_t masks[PIECES_MAX * WIDEST];
    struct {
        int16_t from, to;
    } pieces[PIECES_MAX];
    /* For sweep_simd.c. */
    const uint8_t *from[ROW_MAX];
    uint8_t *to[ROW_MAX];
} musketeers_scratch;

_Static_assert(sizeof(musketeers_scratch) % WIDEST == 0, "each thread's vectors are aligned");

/* Writes the codes of one placement of the job's tier. */
typedef void musketeers_placement_solver(const pw_kernel_job *job, int number,
                                         musketeers_scratch *scratch);
PW_SIMD_DECLARE(musketeers_placement_solver, pw_musketeers_solve_placement);

#endif
