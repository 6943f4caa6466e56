/* The tiers that an unfinished solve has done, in a folder beside the table. Each rank appends to
 * a file of its own. docs/solving.md gives the layout. */
#ifndef PW_SOLVE_CHECKPOINT_H
#define PW_SOLVE_CHECKPOINT_H

#include "solve/team.h"
#include "table/section.h"

#include <pthread.h>

/* Where a finished tier's section is. */
typedef struct pw_saved {
    uint32_t tier, file;
    uint64_t offset, size; /* a size of 0 means that it is not finished */
    uint64_t held_bytes;   /* what it takes in memory */
} pw_saved;

typedef struct pw_checkpoint {
    const pw_game *game;
    const pw_team *team;
    uint64_t fingerprint;
    char folder[PW_PATH_MAX];
    FILE *lock_file;
    pw_saved *saved; /* for each tier */
    uint32_t kept;   /* how many tiers were found at the start */
    uint64_t kept_bytes;

    char path[PW_PATH_MAX]; /* of this rank's file */
    FILE *out;
    double synced_at;
    pthread_mutex_t lock;
} pw_checkpoint;

/* Whether a solve of this table has left a folder, or is at work in one. */
bool pw_checkpoint_exists(const char *table_path);

/* Names the folder. Nothing is made until it is needed. */
bool pw_checkpoint_init(pw_checkpoint *checkpoint, const pw_game *game, bool tuned,
                        const pw_team *team, const char *table_path, pw_error *error);
/* Makes the folder, and waits until no other solve holds it. */
bool pw_checkpoint_lock(pw_checkpoint *checkpoint, const pw_progress *progress, pw_error *error);
/* Removes the folder if nothing in it is worth keeping, or if the solve is `finished`. Takes a
 * zeroed checkpoint too. */
void pw_checkpoint_close(pw_checkpoint *checkpoint, bool finished);

/* Finds the sound tiers that earlier runs left. Every rank calls it. */
bool pw_checkpoint_resume(pw_checkpoint *checkpoint, const pw_progress *progress, pw_error *error);
/* Appends a tier. Many threads may do so at once. */
bool pw_checkpoint_save(pw_checkpoint *checkpoint, const pw_tier *tier, uint64_t held_bytes,
                        int threads, pw_error *error);
/* Tells the other ranks which of these tiers this one has saved, and learns of theirs. */
bool pw_checkpoint_share(pw_checkpoint *checkpoint, const uint32_t *tiers, uint32_t count,
                         pw_error *error);

/* Opens a finished tier's file, whose name goes in `path`. The caller closes `extent->fd`. */
bool pw_checkpoint_find(const pw_checkpoint *checkpoint, uint32_t tier, char *path,
                        pw_extent *extent, pw_error *error);

#endif
