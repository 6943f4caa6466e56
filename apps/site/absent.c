/* A browser loads no plug-ins and starts no engines. No request can ask for them, but code that a
 * request reaches names them. */
#include "base/error.h"

#include <plywise/check.h>
#include <plywise/player.h>

struct pw_loaded_plugin;
struct pw_protocol;

static bool refuse(pw_error *error) {
    return pw_fail(error, PW_ERROR_USAGE, "plug-ins and outside engines need the program");
}

pw_game *pw_plugin_open(const char *name, bool is_taken(const char *family), pw_error *error) {
    (void)name, (void)is_taken;
    refuse(error);
    return NULL;
}

void pw_plugin_close(struct pw_loaded_plugin *plugin) {
    (void)plugin;
}

bool pw_check(const pw_game *game, uint64_t positions, uint64_t seed, pw_check_report *report,
              pw_error *error) {
    (void)game, (void)positions, (void)seed, (void)report;
    return refuse(error);
}

bool pw_check_explain(const pw_game *game, const pw_check_report *report, pw_error *error) {
    (void)game, (void)report;
    return refuse(error);
}

pw_player *pw_outside_open(const pw_game *game, const struct pw_protocol *protocol,
                           const char *command, const pw_player_options *options, pw_error *error) {
    (void)game, (void)protocol, (void)command, (void)options;
    refuse(error);
    return NULL;
}
