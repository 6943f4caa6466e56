/* Games written as text, in the format of Fairy-Stockfish's variants.ini. pw_game_open takes
 * "./variants.ini:teeko" too; these serve text in memory, and listing.
 *
 * Such a game is named after its section and its rules, as in "teeko@5d41402a", so that tables,
 * records and machines are never taken for those of another game. */
#ifndef PLYWISE_VARIANTS_H
#define PLYWISE_VARIANTS_H

#include <plywise/game.h>

/* A file's sections. It never changes, and may be freed before the games opened from it. */
typedef struct pw_variants pw_variants;

/* These fail only if the whole is unreadable, too large or without a section. Errors name the text
 * as `source`. */
PW_API pw_variants *pw_variants_read(const char *path, pw_error *error);
PW_API pw_variants *pw_variants_from_text(const char *text, const char *source, pw_error *error);
PW_API void pw_variants_free(pw_variants *variants);

/* The sections' names, from 0 until NULL. They last as long as `variants`. */
PW_API const char *pw_variants_name(const pw_variants *variants, int number);

/* Text that defines a section's game and no more: the section, and then its forebears, without
 * comments. For the caller to free. */
PW_API char *pw_variants_excerpt(const pw_variants *variants, int number, pw_error *error);

/* Opens a section's game. One that is refused gives PW_ERROR_INPUT, with file, line and cause. */
PW_API pw_game *pw_variants_open_at(const pw_variants *variants, int number, pw_error *error);
/* Likewise by its name, which may be NULL or "" if there is only one section. */
PW_API pw_game *pw_variants_open(const pw_variants *variants, const char *name, pw_error *error);

/* Opens a game with the rules of `game`, which is written as text, and `state` for its start. It
 * has a name and a table of its own, so an ending can be solved where the whole game cannot. */
PW_API pw_game *pw_variants_start_at(const pw_game *game, const void *state, pw_error *error);

/* Where the path ends in an argument such as "./mine.ini" or "./mine.ini:teeko": at the NUL or the
 * colon. NULL if it names no variants file. */
PW_API const char *pw_variants_path_end(const char *argument);

#endif
