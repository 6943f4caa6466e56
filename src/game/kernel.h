/* A game's tuned solver. It fills one tier at a time; the caller orders the tiers, and sees to
 * memory, checkpoints and the file. */
#ifndef PW_GAME_KERNEL_H
#define PW_GAME_KERNEL_H

#include <plywise/game.h>

typedef struct pw_slot_range {
    uint64_t first, end;
} pw_slot_range;

typedef struct pw_kernel_job {
    const pw_game *game;
    uint32_t tier;
    /* What the kernel wrote for each of the tier's next_tiers, in that order. */
    const uint8_t *const *next;
    /* Receives a code for each stored slot. Aligned to 64, padded to a multiple of 64, and of no
     * particular content. The codes must not depend on `threads` or `cpu`. */
    uint8_t *codes;
    int threads;          /* with 1, other tiers may be in work at the same time */
    pw_cpu cpu;           /* never PW_CPU_BEST */
    pw_progress progress; /* of this tier */
    pw_slot_range wanted; /* all of them, unless the kernel has a `grain` */
} pw_kernel_job;

typedef struct pw_kernel {
    const char *name; /* as in "the placing kernel" */
    /* How many of a tier's first slots are stored. A probe values the rest by a one-ply search, so
     * all their moves must lead to stored slots, shortcuts or ended positions. */
    uint64_t (*stored)(const pw_game *game, uint32_t tier);
    /* The value that a code stands for. Slots with no position, or a shortcut, may hold any. */
    pw_value (*value_of)(uint8_t code);
    /* The most bytes that `solve` takes for itself. */
    uint64_t (*scratch)(const pw_game *game, uint32_t tier, int threads);
    /* Fails with PW_ERROR_TOO_BIG if memory runs out, or else if a distance is too long for its
     * codes. In the second case the generic solver takes the game over. */
    bool (*solve)(const pw_kernel_job *job, pw_error *error);
    /* Optional, so that ranks can share a tier: runs of so many slots can be solved apart. A job
     * then wants whole runs, and the last may go on to the tier's end. */
    uint64_t (*grain)(const pw_game *game, uint32_t tier);
    /* Optional: about how many bytes it keeps from its first tier to its last. */
    uint64_t (*kept)(const pw_game *game);
    /* Optional, in a game of one tier, to spare look-ups two calls: gives true and the value of a
     * position that has ended or has a shortcut, and else false and its index. */
    bool (*locate)(const pw_game *game, const void *state, pw_value *plain, uint64_t *slot);
    /* Optional, for the one-ply search: lists the moves of a position that needs a slot, and may
     * leave out any that are not best. */
    int (*sound_moves)(const pw_game *game, const void *state, pw_move *moves);
    /* Rough costs for each stored slot, to tell people what to expect. */
    double nanoseconds, table_bytes;
    /* Plywise 0.1.0 solved the game with no kernel, and what it began is finished that way. */
    bool is_newer_than_game;
    const pw_game *model; /* only for pw_defer_to_model */
} pw_kernel;

/* Names a function once for each vector width; cmake/kernels.cmake compiles a file whose name ends
 * in _simd.c once for each, with PW_SIMD and PW_VECTOR_BYTES set. */
#define PW_PASTE(name, width) name##_##width
#define PW_EXPAND_AND_PASTE(name, width) PW_PASTE(name, width)
#define PW_SIMD_NAME(name) PW_EXPAND_AND_PASTE(name, PW_SIMD)
#define PW_SIMD_DECLARE(type, name) type name##_portable, name##_avx2, name##_avx512
#ifdef __x86_64__
#define PW_SIMD_CHOOSE(name, cpu)                                                                  \
    ((cpu) == PW_CPU_AVX512 ? name##_avx512 : (cpu) == PW_CPU_AVX2 ? name##_avx2 : name##_portable)
#else
#define PW_SIMD_CHOOSE(name, cpu) ((void)(cpu), name##_portable)
#endif

#endif
