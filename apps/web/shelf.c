#include "web/shelf.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "common/json.h"
#include "web/caps.h"

#include <plywise/solve.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef enum slot_state { MISSING, BUILDING, READY, DAMAGED, TOO_BIG } slot_state;

/* A table that was opened. Even a spoilt one stays open, for a request may be reading it. */
typedef struct opened {
    pw_table *table;
    struct opened *earlier;
} opened;

struct web_slot {
    web_shelf *shelf;
    web_slot *next;
    const pw_game *game;
    atomic_bool cancelled;

    pthread_mutex_t lock; /* for all that follows; taken after the shelf's */
    slot_state state;
    opened *tables;
    bool sized_up;
    pw_error fault;   /* what went wrong last, if it has a message */
    struct stat file; /* as it was when it was last opened */
    bool replacing;
    char stage[64];
    double fraction, began;
};

struct web_shelf {
    const char *directory;
    int threads;
    atomic_bool closing, building;

    pthread_mutex_t lock; /* for all that follows */
    web_slot *slots;
    web_slot *last_built; /* if there is one, `builder` is yet to be joined */
    pthread_t builder;
};

web_shelf *web_shelf_new(const char *directory, int threads, pw_error *error) {
    web_shelf *shelf = pw_allocate(1, sizeof *shelf, error);
    if (shelf) {
        *shelf = (web_shelf){directory, threads, .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    return shelf;
}

void web_shelf_cancel_all(web_shelf *shelf) {
    shelf->closing = true;
}

void web_shelf_free(web_shelf *shelf) {
    if (!shelf) {
        return;
    }
    if (shelf->last_built) {
        pthread_join(shelf->builder, NULL);
    }
    for (web_slot *slot; (slot = shelf->slots); free(slot)) {
        shelf->slots = slot->next;
        for (opened *last; (last = slot->tables); free(last)) {
            slot->tables = last->earlier;
            pw_table_close(last->table);
        }
    }
    free(shelf);
}

web_slot *web_shelf_add(web_shelf *shelf, const pw_game *game, pw_error *error) {
    web_slot *slot = pw_allocate(1, sizeof *slot, error);
    if (slot) {
        pthread_mutex_lock(&shelf->lock);
        *slot = (web_slot){shelf, shelf->slots, game, .lock = PTHREAD_MUTEX_INITIALIZER};
        shelf->slots = slot;
        pthread_mutex_unlock(&shelf->lock);
    }
    return slot;
}

/* Opens the file if it is new to us: `plywise solve` may have written it meanwhile. */
static void look_on_disk(web_slot *slot) {
    char path[PW_PATH_MAX];
    struct stat file;
    if (!pw_table_path(slot->game, slot->shelf->directory, path, &slot->fault) ||
        stat(path, &file) != 0 ||
        (slot->state != MISSING && file.st_ino == slot->file.st_ino &&
         file.st_mtime == slot->file.st_mtime)) {
        return;
    }
    slot->file = file;
    slot->fault = (pw_error){0};
    pw_table *table = pw_table_open(slot->game, slot->shelf->directory, &slot->fault);
    opened *entry = table ? pw_allocate(1, sizeof *entry, &slot->fault) : NULL;
    if (entry) {
        *entry = (opened){table, slot->tables};
        slot->tables = entry;
        slot->state = READY;
    } else {
        pw_table_close(table);
        slot->state = slot->fault.status == PW_ERROR_DAMAGED ? DAMAGED : MISSING;
    }
}

typedef struct attempt {
    web_slot *slot;
    double deadline;
    bool watched; /* it runs in the background, without the slot's lock */
} attempt;

static bool report(void *context, const char *stage, double fraction) {
    const attempt *self = context;
    web_slot *slot = self->slot;
    if (self->watched) {
        pthread_mutex_lock(&slot->lock);
        snprintf(slot->stage, sizeof slot->stage, "%s", stage ? stage : "");
        slot->fraction = fraction;
        pthread_mutex_unlock(&slot->lock);
    }
    return pw_now() < self->deadline && !slot->cancelled && !slot->shelf->closing;
}

static uint64_t memory_cap(void) {
    uint64_t allowed = pw_memory_to_spare();
    uint64_t cap = (uint64_t)WEB_SOLVE_MIB << 20;
    return allowed < cap ? allowed : cap;
}

static pw_solve_options options_for(const web_slot *slot, double max_seconds) {
    return (pw_solve_options){
        .directory = slot->shelf->directory,
        .threads = slot->shelf->threads,
        .force = slot->replacing,
        .memory = memory_cap(),
        .max_seconds = max_seconds,
    };
}

static bool solve(attempt self, double max_seconds, pw_error *error) {
    pw_solve_options options = options_for(self.slot, max_seconds);
    options.progress = (pw_progress){report, &self};
    return pw_solve(self.slot->game, &options, NULL, error);
}

static void note_failure(web_slot *slot, const pw_error *error) {
    slot->state = error->status == PW_ERROR_TOO_BIG ? TOO_BIG : MISSING;
    slot->fault = error->status == PW_ERROR_CANCELLED ? (pw_error){0} : *error;
}

/* Builds a table that takes a moment. Of any other, finds out whether it is within the caps. */
static void size_up(web_slot *slot) {
    pw_error error;
    attempt quick = {slot, pw_now() + WEB_UNASKED_SECONDS * WEB_SOLVE_OVERRUN, false};
    pw_solve_options asked = options_for(slot, WEB_SOLVE_SECONDS);
    pw_solve_cost cost = {.size = sizeof cost};
    slot->sized_up = true;
    if (solve(quick, WEB_UNASKED_SECONDS, &error)) {
        look_on_disk(slot);
    } else if (error.status != PW_ERROR_TOO_BIG ||
               !pw_estimate_solve(slot->game, &asked, &cost, &error)) {
        note_failure(slot, &error);
    }
}

static void lock_and_refresh(web_slot *slot) {
    pthread_mutex_lock(&slot->lock);
    if (slot->state != READY && slot->state != BUILDING) {
        look_on_disk(slot);
    }
    if (slot->state == MISSING && !slot->sized_up) {
        size_up(slot);
    }
}

pw_table *web_slot_table(web_slot *slot, pw_error *error) {
    lock_and_refresh(slot);
    pw_table *table = slot->state == READY ? slot->tables->table : NULL;
    if (slot->state == BUILDING) {
        pw_fail(error, PW_ERROR_MISSING, "the table of %s is still being built", slot->game->name);
    } else if (!table) {
        pw_fail(error, PW_ERROR_MISSING, "there is no table of %s: %s", slot->game->name,
                *slot->fault.message ? slot->fault.message
                                     : "the page, POST /api/solve or `plywise solve` builds it");
    }
    pthread_mutex_unlock(&slot->lock);
    return table;
}

void web_slot_spoil(web_slot *slot, const pw_error *damage) {
    pthread_mutex_lock(&slot->lock);
    if (slot->state == READY) {
        slot->state = DAMAGED;
        slot->fault = *damage;
    }
    pthread_mutex_unlock(&slot->lock);
}

static void *build(void *context) {
    web_slot *slot = context;
    pw_error error;
    attempt whole = {slot, pw_now() + WEB_SOLVE_SECONDS * WEB_SOLVE_OVERRUN, true};
    bool solved = solve(whole, WEB_SOLVE_SECONDS, &error);
    if (!solved && error.status == PW_ERROR_CANCELLED && pw_now() >= whole.deadline) {
        pw_fail(&error, PW_ERROR_TOO_BIG, "solving it took over %d seconds",
                WEB_SOLVE_SECONDS * WEB_SOLVE_OVERRUN);
    }
    pthread_mutex_lock(&slot->lock);
    slot->state = MISSING;
    if (solved) {
        look_on_disk(slot);
    } else {
        note_failure(slot, &error);
        slot->state = slot->replacing && *slot->fault.message ? DAMAGED : slot->state;
    }
    slot->shelf->building = false;
    pthread_mutex_unlock(&slot->lock);
    return NULL;
}

static bool start_building(web_slot *slot, pw_error *error) {
    web_shelf *shelf = slot->shelf;
    if (shelf->building) {
        return pw_fail(error, PW_ERROR_CANCELLED, "tables are built one at a time, and %s is first",
                       shelf->last_built->game->name);
    }
    if (shelf->last_built) {
        pthread_join(shelf->builder, NULL);
    }
    slot->replacing = slot->state == DAMAGED;
    slot->cancelled = false;
    shelf->building = true;
    if (!pw_thread_start(&shelf->builder, build, slot, error)) {
        shelf->building = false;
        shelf->last_built = NULL;
        return false;
    }
    shelf->last_built = slot;
    slot->state = BUILDING;
    slot->fault = (pw_error){0};
    slot->stage[0] = '\0';
    slot->fraction = -1;
    slot->began = pw_now();
    return true;
}

bool web_slot_build(web_slot *slot, pw_error *error) {
    /* Sizing up may take a moment, for which other games should not wait. */
    lock_and_refresh(slot);
    pthread_mutex_unlock(&slot->lock);
    pthread_mutex_lock(&slot->shelf->lock);
    pthread_mutex_lock(&slot->lock);
    bool ok = slot->state == TOO_BIG
                  ? pw_fail(error, PW_ERROR_TOO_BIG, "%s", slot->fault.message)
                  : slot->state == READY || slot->state == BUILDING || start_building(slot, error);
    pthread_mutex_unlock(&slot->lock);
    pthread_mutex_unlock(&slot->shelf->lock);
    return ok;
}

void web_slot_cancel(web_slot *slot) {
    pthread_mutex_lock(&slot->lock);
    slot->cancelled = slot->state == BUILDING;
    pthread_mutex_unlock(&slot->lock);
}

json_t *web_slot_json(web_slot *slot) {
    static const char *const states[] = {"missing", "building", "ready", "damaged", "too_big"};
    lock_and_refresh(slot);
    const char *message = slot->fault.message;
    json_t *object = json_pack("{s:s, s:o}", "state", states[slot->state], "message",
                               *message ? app_text_json(message) : json_null());
    if (slot->state == BUILDING) {
        json_object_set_new(object, "stage", app_text_json(slot->stage));
        json_object_set_new(object, "fraction",
                            slot->fraction < 0 ? json_null() : app_real_json(slot->fraction));
        json_object_set_new(object, "seconds", json_real(pw_now() - slot->began));
    }
    pthread_mutex_unlock(&slot->lock);
    return object;
}
