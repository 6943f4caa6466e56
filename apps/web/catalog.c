#include "web/catalog.h"

#include "base/error.h"
#include "base/text.h"
#include "common/json.h"
#include "web/guests.h"

#include <plywise/variants.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct web_catalog {
    web_builder *builder;
    json_t *families; /* by name, in the order of the page's menu; fixed once serving begins */
    web_guests *guests;
    pthread_mutex_t lock;
    web_game *games; /* those opened so far, of which there can only be so many */
};

static web_game *find_open(const web_catalog *catalog, const char *name) {
    web_game *entry = catalog->games;
    while (entry && !pw_text_alike(entry->game->name, name)) {
        entry = entry->next;
    }
    return entry;
}

/* Takes over `game`, and closes it if one of its name is open already. */
static web_game *adopt(web_catalog *catalog, pw_game *game, pw_error *error) {
    web_game *twin = find_open(catalog, game->name);
    web_game *entry = twin ? NULL : pw_allocate(1, sizeof *entry, error);
    web_table *table = entry ? web_table_new(catalog->builder, game, false, error) : NULL;
    if (!table) {
        free(entry);
        pw_game_close(game);
        return twin;
    }
    *entry = (web_game){game, table, catalog->games};
    catalog->games = entry;
    return entry;
}

/* The sizes of the game's family. The first game of a family is its default. */
static json_t *sizes_of(web_catalog *catalog, const pw_game *game) {
    char name[PW_NAME_MAX];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(game->name, ":"), game->name);
    if (!json_object_get(catalog->families, name)) {
        json_object_set_new(catalog->families, name,
                            json_pack("{s:s, s:o, s:s, s:[]}", "name", name, "title",
                                      pw_text_json(game->title), "default", game->name, "sizes"));
    }
    return json_object_get(json_object_get(catalog->families, name), "sizes");
}

static void add_size(json_t *sizes, const char *name) {
    for (size_t i = 0; i < json_array_size(sizes); i++) {
        if (strcmp(json_string_value(json_array_get(sizes, i)), name) == 0) {
            return;
        }
    }
    json_array_append_new(sizes, json_string(name));
}

/* Takes over `game`, which is NULL if it could not be opened. */
static bool offer(web_catalog *catalog, pw_game *game, pw_error *error) {
    if (game && find_open(catalog, game->name)) {
        pw_fail(error, PW_ERROR_INPUT, "two of the games are called %s", game->name);
        pw_game_close(game);
        return false;
    }
    const web_game *entry = game ? adopt(catalog, game, error) : NULL;
    if (entry) {
        add_size(sizes_of(catalog, entry->game), entry->game->name);
    }
    return entry;
}

/* A section that is refused is left out with a warning, unless that leaves none. */
static bool offer_sections(web_catalog *catalog, const char *path, pw_error *error) {
    pw_variants *variants = pw_variants_read(path, error);
    bool ok = variants, has_offered = false;
    for (int i = 0; ok && pw_variants_name(variants, i); i++) {
        pw_game *game = pw_variants_open_at(variants, i, error);
        if (game) {
            ok = has_offered = offer(catalog, game, error);
        } else if (has_offered || pw_variants_name(variants, i + 1)) {
            fprintf(stderr, "Left out: %s\n", error->message);
        }
    }
    pw_variants_free(variants);
    return has_offered;
}

static bool offer_named(web_catalog *catalog, const char *name, pw_error *error) {
    const char *end = pw_variants_path_end(name);
    return end && !*end ? offer_sections(catalog, name, error)
                        : offer(catalog, pw_game_open(name, error), error);
}

static bool offer_builtin(web_catalog *catalog, const pw_builtin *builtin, pw_error *error) {
    pw_game *game = pw_game_create(builtin->setup, "", error);
    if (!game) {
        return false;
    }
    json_t *sizes = sizes_of(catalog, game);
    char name[PW_NAME_MAX];
    for (int i = 0; pw_builtin_size(builtin, i, name); i++) {
        add_size(sizes, name);
    }
    pw_game_close(game);
    return true;
}

web_catalog *web_catalog_new(web_builder *builder, const char *const *names, pw_error *error) {
    web_catalog *catalog = pw_allocate(1, sizeof *catalog, error);
    if (!catalog) {
        return NULL;
    }
    *catalog = (web_catalog){builder, json_object(), web_guests_new(builder, error),
                             .lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = catalog->guests;
    for (; ok && *names; names++) {
        ok = offer_named(catalog, *names, error);
    }
    for (int i = 0; ok && pw_builtin_at(i); i++) {
        ok = offer_builtin(catalog, pw_builtin_at(i), error);
    }
    if (!ok) {
        web_catalog_free(catalog);
        return NULL;
    }
    return catalog;
}

void web_catalog_free(web_catalog *catalog) {
    if (!catalog) {
        return;
    }
    for (web_game *entry; (entry = catalog->games); free(entry)) {
        catalog->games = entry->next;
        web_table_free(entry->table);
        pw_game_close(entry->game);
    }
    web_guests_free(catalog->guests);
    json_decref(catalog->families);
    free(catalog);
}

/* "quixo" stands for the size that the command line gave first, and a section's name for its game.
 */
static const char *full_name(const web_catalog *catalog, const char *name) {
    const char *key;
    json_t *family;
    json_object_foreach(catalog->families, key, family) {
        char bare[PW_NAME_MAX];
        snprintf(bare, sizeof bare, "%.*s", (int)strcspn(key, "@"), key);
        if (pw_text_alike(bare, name)) {
            return json_string_value(json_object_get(family, "default"));
        }
    }
    return name;
}

static const web_game *find_offered(web_catalog *catalog, const char *name, pw_error *error) {
    name = full_name(catalog, name);
    pthread_mutex_lock(&catalog->lock);
    web_game *entry = find_open(catalog, name);
    pw_game *game = entry ? NULL : pw_game_open_builtin(name, error);
    if (game) {
        entry = adopt(catalog, game, error);
    }
    pthread_mutex_unlock(&catalog->lock);
    return entry;
}

/* The page knows a game by its name, so a guest may share one only with the same game. */
static const web_game *hold_guest(web_catalog *catalog, const char *name, const char *rules,
                                  pw_error *error) {
    const web_game *guest = web_guests_hold(catalog->guests, rules, name, error);
    pthread_mutex_lock(&catalog->lock);
    const web_game *offered = guest ? find_open(catalog, guest->game->name) : NULL;
    pthread_mutex_unlock(&catalog->lock);
    if (!offered) {
        return guest;
    }
    const pw_game *ours = offered->game, *theirs = guest->game;
    bool is_same = ours->revision == theirs->revision && ours->rules &&
                   strcmp(ours->rules, theirs->rules) == 0;
    web_guests_release(catalog->guests, guest);
    if (!is_same) {
        pw_fail(error, PW_ERROR_INPUT, "%s is on offer here with other rules; rename the section",
                ours->name);
    }
    return is_same ? offered : NULL;
}

const web_game *web_catalog_hold(web_catalog *catalog, const char *name, const char *rules,
                                 pw_error *error) {
    if (rules) {
        return hold_guest(catalog, name, rules, error);
    }
    if (!name) {
        pw_fail(error, PW_ERROR_INPUT, "a game is needed, as in game=dobutsu");
        return NULL;
    }
    const web_game *entry = find_offered(catalog, name, error);
    if (!entry) {
        error->status = PW_ERROR_MISSING;
    }
    return entry;
}

void web_catalog_release(web_catalog *catalog, const web_game *game) {
    if (game && game->game->section) {
        web_guests_release(catalog->guests, game);
    }
}

json_t *web_catalog_json(const web_catalog *catalog) {
    json_t *list = json_array();
    const char *key;
    json_t *family;
    json_object_foreach(catalog->families, key, family) {
        json_array_append_new(list, json_deep_copy(family));
    }
    return list;
}
