#include "web/table.h"

#include "base/array.h"
#include "base/error.h"
#include "base/host.h"
#include "base/parallel.h"
#include "common/json.h"
#include "common/tables.h"
#include "web/caps.h"
#include "web/guest_folder.h"

#include <plywise/solve.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef enum table_state { MISSING, BUILDING, READY, DAMAGED, TOO_BIG } table_state;

struct web_table {
    web_builder *builder;
    const pw_game *game;
    const char *directory;
    char guest_folder[PW_PATH_MAX]; /* "" unless it is a guest's */
    atomic_bool cancelled;

    pthread_mutex_t lock; /* for all that follows; taken after the builder's */
    table_state state;
    PW_ARRAY(void *) opened; /* pw_tables; a spoilt one stays, for a request may be reading it */
    bool estimated, completion_tried;
    bool unreadable;  /* just now, so it is not one to solve again */
    pw_error fault;   /* what went wrong last, if it has a message */
    struct stat file; /* as it was when it was last opened */
    bool replacing;
    char stage[64];
    double fraction, began;
};

void web_builder_join(web_builder *builder) {
    if (builder->last) {
        pthread_join(builder->thread, NULL);
        builder->last = NULL;
    }
}

web_table *web_table_new(web_builder *builder, const pw_game *game, bool is_guest,
                         pw_error *error) {
    web_table *self = pw_allocate(1, sizeof *self, error);
    if (self) {
        *self = (web_table){builder, game, builder->directory, .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    if (self && is_guest) {
        self->directory = self->guest_folder;
        if (!web_guest_folder(builder->directory, self->guest_folder, error)) {
            free(self);
            return NULL;
        }
    }
    return self;
}

void web_table_free(web_table *self) {
    for (size_t i = 0; i < self->opened.count; i++) {
        pw_table_close(self->opened.at[i]);
    }
    free((void *)self->opened.at);
    free(self);
}

/* Opens the file if it is new to us: `plywise solve` may have written it meanwhile. */
static void look_on_disk(web_table *self) {
    char path[PW_PATH_MAX];
    struct stat file;
    if (!pw_table_path(self->game, self->directory, path, &self->fault) || stat(path, &file) != 0 ||
        (self->state != MISSING && file.st_ino == self->file.st_ino &&
         file.st_mtime == self->file.st_mtime)) {
        return;
    }
    self->file = file;
    self->fault = (pw_error){0};
    pw_table *table = pw_table_open(self->game, self->directory, &self->fault);
    if (table && pw_array_reserve(&self->opened, 1, &self->fault)) {
        self->opened.at[self->opened.count++] = table;
        self->state = READY;
    } else {
        pw_table_close(table);
        self->unreadable = self->fault.status == PW_ERROR_SYSTEM;
        self->state = self->fault.status == PW_ERROR_DAMAGED ? DAMAGED : MISSING;
    }
}

static void tell_watcher(web_table *self) {
    if (self->builder->watch) {
        self->builder->watch(web_table_json(self));
    }
}

typedef struct attempt {
    web_table *table;
    double deadline;
    bool watched; /* it runs in the background, without the table's lock */
} attempt;

static bool report(void *context, const char *stage, double fraction) {
    const attempt *solving = context;
    web_table *self = solving->table;
    if (solving->watched) {
        pthread_mutex_lock(&self->lock);
        snprintf(self->stage, sizeof self->stage, "%s", stage ? stage : "");
        self->fraction = fraction;
        pthread_mutex_unlock(&self->lock);
        tell_watcher(self);
    }
    return pw_now() < solving->deadline && !self->cancelled && !self->builder->closing;
}

static uint64_t memory_cap(void) {
    uint64_t allowed = pw_memory_to_spare();
    uint64_t cap = (uint64_t)WEB_SOLVE_MIB << 20;
    return allowed < cap ? allowed : cap;
}

static pw_solve_options options_for(const web_table *self, double max_seconds) {
    return (pw_solve_options){
        .directory = self->directory,
        .threads = self->builder->threads,
        .force = self->replacing,
        .memory = memory_cap(),
        .max_seconds = max_seconds,
    };
}

static bool solve(attempt solving, double max_seconds, pw_error *error) {
    pw_solve_options options = options_for(solving.table, max_seconds);
    options.no_exact = !solving.watched && solving.table->state != READY; /* `complete` follows */
    options.progress = (pw_progress){report, &solving};
    if (*solving.table->guest_folder) {
        web_guest_folder_trim(solving.table->guest_folder);
    }
    return pw_solve(solving.table->game, &options, NULL, error);
}

static void note_failure(web_table *self, const pw_error *error) {
    self->state = error->status == PW_ERROR_TOO_BIG ? TOO_BIG : MISSING;
    self->fault = error->status == PW_ERROR_CANCELLED ? (pw_error){0} : *error;
}

/* Builds a table that takes a moment. Of any other, finds out whether it is within the caps. */
static void build_or_estimate(web_table *self) {
    pw_error error;
    attempt quick = {self, pw_now() + WEB_UNASKED_SECONDS * WEB_SOLVE_OVERRUN, false};
    pw_solve_options asked = options_for(self, WEB_SOLVE_SECONDS);
    pw_solve_cost cost = {.size = sizeof cost};
    self->estimated = true;
    /* Where a solve can be watched, exact results that take a while are worth asking for. */
    if (self->builder->watch && pw_game_has_exact_results(self->game) &&
        pw_estimate_solve(self->game, &asked, &cost, &error) &&
        cost.seconds > WEB_UNASKED_SECONDS) {
        return;
    }
    if (solve(quick, WEB_UNASKED_SECONDS, &error)) {
        look_on_disk(self);
    } else if (error.status != PW_ERROR_TOO_BIG ||
               !pw_estimate_solve(self->game, &asked, &cost, &error)) {
        note_failure(self, &error);
    }
}

/* If that fails, the table serves as it is. */
static void complete(web_table *self) {
    attempt brief = {self, pw_now() + WEB_COMPLETION_SECONDS * WEB_SOLVE_OVERRUN, false};
    self->completion_tried = true;
    if (solve(brief, WEB_COMPLETION_SECONDS, NULL)) {
        self->state = MISSING;
        look_on_disk(self);
    }
}

static void lock_and_refresh(web_table *self) {
    pthread_mutex_lock(&self->lock);
    if (self->unreadable) {
        self->fault = (pw_error){0};
        self->unreadable = false;
    }
    if (self->state != READY && self->state != BUILDING) {
        look_on_disk(self);
    }
    if (self->state == MISSING && !self->estimated && !self->unreadable) {
        build_or_estimate(self);
    }
    if (self->state == READY && !self->completion_tried &&
        !app_is_complete(self->opened.at[self->opened.count - 1])) {
        complete(self);
    }
}

const char *web_table_directory(const web_table *self) {
    return self->directory;
}

pw_table *web_table_get(web_table *self, pw_error *error) {
    lock_and_refresh(self);
    pw_table *table = self->state == READY ? self->opened.at[self->opened.count - 1] : NULL;
    if (self->state == BUILDING) {
        pw_fail(error, PW_ERROR_MISSING, "the table of %s is still being built", self->game->name);
    } else if (!table) {
        pw_fail(error, PW_ERROR_MISSING, "there is no table of %s: %s", self->game->name,
                *self->fault.message ? self->fault.message
                                     : "the page, POST /api/solve or `plywise solve` builds it");
    }
    pthread_mutex_unlock(&self->lock);
    return table;
}

void web_table_spoil(web_table *self, const pw_error *damage) {
    pthread_mutex_lock(&self->lock);
    if (self->state == READY) {
        self->state = DAMAGED;
        self->fault = *damage;
    }
    pthread_mutex_unlock(&self->lock);
}

static void *build(void *context) {
    web_table *self = context;
    pw_error error;
    attempt asked = {self, pw_now() + WEB_SOLVE_SECONDS * WEB_SOLVE_OVERRUN, true};
    bool solved = solve(asked, WEB_SOLVE_SECONDS, &error);
    if (!solved && error.status == PW_ERROR_CANCELLED && pw_now() >= asked.deadline) {
        pw_fail(&error, PW_ERROR_TOO_BIG, "solving it took over %d seconds",
                WEB_SOLVE_SECONDS * WEB_SOLVE_OVERRUN);
    }
    pthread_mutex_lock(&self->lock);
    self->state = MISSING;
    if (solved) {
        look_on_disk(self);
    } else {
        note_failure(self, &error);
        self->state = self->replacing && *self->fault.message ? DAMAGED : self->state;
    }
    self->builder->building = false;
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void web_builder_work(web_builder *builder) {
    web_table *self = builder->waiting;
    builder->waiting = NULL;
    if (self) {
        build(self);
        tell_watcher(self);
    }
}

static bool start_building(web_table *self, pw_error *error) {
    web_builder *builder = self->builder;
    if (builder->building) {
        return pw_fail(error, PW_ERROR_CANCELLED, "tables are built one at a time, and %s is first",
                       builder->last->name);
    }
    web_builder_join(builder);
    self->replacing = self->state == DAMAGED;
    self->cancelled = false;
    builder->building = true;
    if (builder->watch) {
        builder->waiting = self;
    } else if (!pw_thread_start(&builder->thread, build, self, error)) {
        builder->building = false;
        return false;
    }
    builder->last = self->game;
    self->state = BUILDING;
    self->fault = (pw_error){0};
    self->stage[0] = '\0';
    self->fraction = -1;
    self->began = pw_now();
    return true;
}

bool web_table_build(web_table *self, pw_error *error) {
    /* The estimate may take a moment, for which other games should not wait. */
    lock_and_refresh(self);
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_lock(&self->builder->lock);
    pthread_mutex_lock(&self->lock);
    bool ok = self->state == TOO_BIG || self->unreadable
                  ? pw_fail(error, self->fault.status, "%s", self->fault.message)
                  : self->state == READY || self->state == BUILDING || start_building(self, error);
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_unlock(&self->builder->lock);
    return ok;
}

void web_table_cancel(web_table *self) {
    pthread_mutex_lock(&self->lock);
    self->cancelled = self->state == BUILDING;
    pthread_mutex_unlock(&self->lock);
}

bool web_table_is_building(web_table *self) {
    pthread_mutex_lock(&self->lock);
    bool building = self->state == BUILDING;
    pthread_mutex_unlock(&self->lock);
    return building;
}

json_t *web_table_json(web_table *self) {
    static const char *const states[] = {"missing", "building", "ready", "damaged", "too_big"};
    lock_and_refresh(self);
    const char *message = self->fault.message;
    json_t *object = json_pack("{s:s, s:o}", "state", states[self->state], "message",
                               *message ? pw_text_json(message) : json_null());
    if (self->state == BUILDING) {
        json_object_set_new(object, "stage", pw_text_json(self->stage));
        json_object_set_new(object, "fraction",
                            self->fraction < 0 ? json_null() : app_real_json(self->fraction));
        json_object_set_new(object, "seconds", json_real(pw_now() - self->began));
    }
    pthread_mutex_unlock(&self->lock);
    return object;
}
