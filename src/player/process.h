/* An outside program that is spoken to a line at a time, and trusted in nothing. */
#ifndef PW_PLAYER_PROCESS_H
#define PW_PLAYER_PROCESS_H

#include <plywise/base.h>

enum { PW_PROCESS_LINE_MAX = 64 << 10, PW_PROCESS_OUTPUT_MAX = 4 << 20 };

typedef struct pw_process pw_process;

typedef enum pw_process_event {
    PW_PROCESS_OK,
    PW_PROCESS_LATE,
    PW_PROCESS_ENDED,
    PW_PROCESS_FLOODED, /* too long a line, or too much output since it was last sent anything */
} pw_process_event;

/* Runs `command` in the shell, in a process group that dies with this process, however it ends. Its
 * standard streams are pipes, and no signal is blocked or ignored in it. */
pw_process *pw_process_start(const char *command, pw_error *error);

/* Deadlines are on the clock of pw_now. */
pw_process_event pw_process_send(pw_process *process, const char *text, double deadline);
/* The next line of its standard output, tidied, and valid until the next call. */
pw_process_event pw_process_read(pw_process *process, double deadline, char **line);

typedef struct pw_process_end {
    int status;           /* as from waitpid, or -1 if it had to be killed */
    char last_words[160]; /* the last line of its standard error */
} pw_process_end;

/* Closes its input, gives it `grace` seconds to end, kills its whole group, and frees it. */
pw_process_end pw_process_finish(pw_process *process, double grace);

#endif
