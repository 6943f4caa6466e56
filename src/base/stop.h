/* Cancelling work that takes a pw_progress by a `stop` callback, such as a search takes. */
#ifndef PW_BASE_STOP_H
#define PW_BASE_STOP_H

#include <plywise/base.h>

typedef struct pw_stop {
    bool (*stop)(void *context);
    void *context;
} pw_stop;

static inline bool pw_is_to_go_on(void *stop, const char *stage, double fraction) {
    (void)stage, (void)fraction;
    return !((pw_stop *)stop)->stop(((pw_stop *)stop)->context);
}

/* A pointer to a pw_progress that lasts to the end of the block. */
#define PW_UNTIL(stop, context) (&(pw_progress){pw_is_to_go_on, &(pw_stop){stop, context}})

#endif
