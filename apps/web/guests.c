#include "web/guests.h"

#include "base/error.h"
#include "base/text.h"
#include "web/caps.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE "rules"

pw_variants *web_rules_read(const char *rules, pw_error *error) {
    if (strlen(rules) > WEB_RULES_BYTES) {
        pw_fail(error, PW_ERROR_TOO_BIG, "rules are at most %d KiB here", WEB_RULES_BYTES >> 10);
        return NULL;
    }
    pw_variants *variants = pw_variants_from_text(rules, SOURCE, error);
    if (variants && pw_variants_name(variants, WEB_RULES_SECTIONS)) {
        pw_fail(error, PW_ERROR_TOO_BIG, "rules have at most %d sections here", WEB_RULES_SECTIONS);
        pw_variants_free(variants);
        return NULL;
    }
    if (!variants && error->status == PW_ERROR_INPUT && !strchr(rules, '[')) {
        pw_fail(error, PW_ERROR_INPUT, "a game begins with a line like [mine], and there is none");
    }
    return variants;
}

int web_rules_find(const pw_variants *variants, const char *name) {
    if (!name) {
        return 0;
    }
    char bare[PW_NAME_MAX];
    const char *at = strrchr(name, '@');
    snprintf(bare, sizeof bare, "%.*s", at ? (int)(at - name) : PW_NAME_MAX, name);
    int best = -1, best_fit = 0;
    const char *section;
    for (int i = 0; (section = pw_variants_name(variants, i)); i++) {
        int fit = strcmp(section, name) == 0   ? 3
                  : strcmp(section, bare) == 0 ? 2
                                               : pw_text_alike(section, bare);
        if (fit > best_fit) {
            best = i;
            best_fit = fit;
        }
    }
    return best;
}

int web_rules_line(const pw_error *error, const char **cause) {
    static const char lead[] = SOURCE ":";
    *cause = error->message;
    if (strncmp(error->message, lead, strlen(lead)) != 0) {
        return 0;
    }
    char *end;
    int line = (int)strtol(error->message + strlen(lead), &end, 10);
    *cause = end + strspn(end, ": ");
    return line;
}

/* A guest goes by its text, for two games of one name can differ in their rules about history. */
typedef struct guest {
    web_game entry; /* its game is NULL if the place is free */
    char *text;     /* its section, with that one's forebears */
    int holders;
    uint64_t last_held;
} guest;

struct web_guests {
    web_builder *builder;
    pthread_mutex_t lock; /* for all that follows */
    uint64_t clock;
    guest places[WEB_GUESTS];
};

web_guests *web_guests_new(web_builder *builder, pw_error *error) {
    web_guests *guests = pw_allocate(1, sizeof *guests, error);
    if (guests) {
        *guests = (web_guests){builder, .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    return guests;
}

static void vacate(guest *place) {
    if (place->entry.table) {
        web_table_free(place->entry.table);
    }
    pw_game_close(place->entry.game);
    free(place->text);
    *place = (guest){0};
}

void web_guests_free(web_guests *guests) {
    for (int i = 0; guests && i < WEB_GUESTS; i++) {
        vacate(&guests->places[i]);
    }
    free(guests);
}

static guest *hold(web_guests *guests, guest *place) {
    place->holders++;
    place->last_held = ++guests->clock;
    return place;
}

static guest *hold_if_open(web_guests *guests, const char *text) {
    for (guest *place = guests->places; place < guests->places + WEB_GUESTS; place++) {
        if (place->text && strcmp(place->text, text) == 0) {
            return hold(guests, place);
        }
    }
    return NULL;
}

/* The place that has been idle longest. Without a holder, no solve of its game can begin. */
static guest *spare_place(web_guests *guests, pw_error *error) {
    guest *spare = NULL;
    for (guest *place = guests->places; place < guests->places + WEB_GUESTS; place++) {
        if (place->holders == 0 && (!spare || place->last_held < spare->last_held) &&
            !(place->entry.table && web_table_is_building(place->entry.table))) {
            spare = place;
        }
    }
    if (!spare) {
        pw_fail(error, PW_ERROR_CANCELLED, "%d games written as text are in use at once",
                WEB_GUESTS);
    }
    return spare;
}

/* Leaves in `newcomer` what is to be closed: itself, or the guest whose place it has taken. */
static guest *lodge(web_guests *guests, guest *newcomer, pw_error *error) {
    pthread_mutex_lock(&guests->lock);
    guest *place = hold_if_open(guests, newcomer->text);
    if (!place && (place = spare_place(guests, error))) {
        guest leaving = *place;
        *place = *newcomer;
        *newcomer = leaving;
        hold(guests, place);
    }
    pthread_mutex_unlock(&guests->lock);
    return place;
}

static guest *open_section(web_guests *guests, const pw_variants *variants, int number,
                           pw_error *error) {
    guest newcomer = {0}, *place = NULL;
    web_game *entry = &newcomer.entry;
    if ((entry->game = pw_variants_open_at(variants, number, error)) &&
        (entry->table = web_table_new(guests->builder, entry->game, true, error)) &&
        (newcomer.text = pw_variants_excerpt(variants, number, error))) {
        place = lodge(guests, &newcomer, error);
    }
    vacate(&newcomer);
    return place;
}

const web_game *web_guests_hold(web_guests *guests, const char *rules, const char *name,
                                pw_error *error) {
    pw_variants *variants = web_rules_read(rules, error);
    int number = variants ? web_rules_find(variants, name) : -1;
    /* The page sends excerpts, which need not be opened to be known. */
    pthread_mutex_lock(&guests->lock);
    guest *place = number == 0 ? hold_if_open(guests, rules) : NULL;
    pthread_mutex_unlock(&guests->lock);
    if (!place && number >= 0) {
        place = open_section(guests, variants, number, error);
    } else if (!place && variants) {
        pw_fail(error, PW_ERROR_MISSING, "the rules have no section \"%.60s\"", name);
    }
    pw_variants_free(variants);
    return place ? &place->entry : NULL;
}

void web_guests_release(web_guests *guests, const web_game *game) {
    pthread_mutex_lock(&guests->lock);
    for (guest *place = guests->places; place < guests->places + WEB_GUESTS; place++) {
        place->holders -= game == &place->entry;
    }
    pthread_mutex_unlock(&guests->lock);
}
