/* Ctrl-C as a request to stop, for work that has something to put in order first. */
#ifndef FRONT_INTERRUPT_H
#define FRONT_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT and SIGTERM set a flag, and make a blocked read fail with EINTR. A second one
 * ends the program, unless the flag was cleared in between. */
void front_catch_interrupts(void);
bool front_interrupted(void);
void front_clear_interrupt(void);

#endif
