/* All that a plug-in needs. It is built with
 *
 *     cc -O2 -shared -fPIC mygame.c -o mygame.so
 *
 * and links to nothing: it calls the library in the program that loads it. */
#ifndef PLYWISE_PLUGIN_H
#define PLYWISE_PLUGIN_H

#include <plywise/grid.h>
#include <plywise/notation.h>

/* Rises whenever pw_game or the helpers grow. The library loads a plug-in of its own or any earlier
 * version, for it allocates the pw_game, and a field that a plug-in never heard of stays zero. */
#define PW_PLUGIN_VERSION 1

/* `version` stays first for ever. */
typedef struct pw_plugin {
    uint32_t version;
    pw_game_setup *setup;
    uint64_t fingerprint; /* the library's own */
} pw_plugin;

/* Makes a file a plug-in: `PW_PLUGIN(setup);`. A game that `setup` leaves without a name is named
 * after the file, and a name without a colon is given the variant that was asked for. */
#define PW_PLUGIN(setup)                                                                           \
    PW_API pw_plugin *pw_plugin_entry(void) {                                                      \
        static pw_plugin plugin = {PW_PLUGIN_VERSION, setup, 0};                                   \
        return &plugin;                                                                            \
    }                                                                                              \
    struct pw_plugin

#endif
