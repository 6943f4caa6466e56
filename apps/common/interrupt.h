/* Ctrl-C as a request to stop, for work that has something to put in order first. */
#ifndef COMMON_INTERRUPT_H
#define COMMON_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP set a flag, and make a blocked read fail with EINTR. A
 * second SIGINT or SIGTERM ends the program, unless the flag was cleared in between. */
void app_catch_interrupts(void);
/* While this is on, not even a second one does. */
void app_guard_unsaved_work(bool guard);

bool app_interrupted(void);
/* The same, as a `stop` callback. */
bool app_stop_if_interrupted(void *context);
/* Whether it was SIGTERM or SIGHUP, which ask the program to leave and cannot be cleared. */
bool app_dismissed(void);
void app_clear_interrupt(void);

#endif
