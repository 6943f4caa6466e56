/* Ctrl-C as a request to stop, for work that has something to put in order first. */
#ifndef FRONT_INTERRUPT_H
#define FRONT_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP set a flag, and make a blocked read fail with EINTR. A
 * second SIGINT or SIGTERM ends the program, unless the flag was cleared in between. */
void front_catch_interrupts(void);
/* While this is on, not even a second one does. */
void front_guard_unsaved_work(bool guard);

bool front_interrupted(void);
/* Whether it was SIGTERM or SIGHUP, which ask the program to leave and cannot be cleared. */
bool front_dismissed(void);
void front_clear_interrupt(void);

#endif
