#include "player/process.h"

#include "base/error.h"
#include "base/host.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The warden leads the group and waits on the lifeline, which closes when this process dies. */
#define WARDEN_COMMAND "read line; kill -s KILL 0"

enum { INPUT, OUTPUT, ERRORS, LIFELINE, CHANNELS };

struct pw_process {
    pid_t warden, program;
    int channels[CHANNELS]; /* our ends; -1 once closed */
    size_t received;        /* since the last send */
    size_t begin, end;      /* of what is unread in `buffer` */
    char buffer[PW_PROCESS_LINE_MAX];
    pw_process_end ending;
    size_t words_length;
};

static void close_channel(int *fd) {
    if (*fd >= 0) {
        close(*fd);
        *fd = -1;
    }
}

/* `streams` become its standard ones; -1 stands for none. Group 0 is a new one. */
static bool spawn(const char *command, const int streams[3], pid_t group, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i] >= 0) {
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
        } else {
            posix_spawn_file_actions_addclose(&actions, i);
        }
    }
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    char *const words[] = {"sh", "-c", "--", (char *)command, NULL};
    int fault = posix_spawn(pid, "/bin/sh", &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = fault;
    return fault == 0;
}

static bool connect_channel(int channel, int *ours, int *theirs) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    bool we_write = channel == INPUT || channel == LIFELINE;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

pw_process *pw_process_start(const char *command, pw_error *error) {
    pw_process *process = pw_allocate(1, sizeof *process, error);
    if (!process) {
        return NULL;
    }
    int theirs[CHANNELS];
    bool ok = true;
    for (int i = 0; i < CHANNELS; i++) {
        process->channels[i] = theirs[i] = -1;
        ok = ok && connect_channel(i, &process->channels[i], &theirs[i]);
    }
    ok = ok && spawn(WARDEN_COMMAND, (int[]){theirs[LIFELINE], -1, -1}, 0, &process->warden) &&
         spawn(command, theirs, process->warden, &process->program);
    if (!ok) {
        pw_fail_errno(error, "run", command);
    }
    for (int i = 0; i < CHANNELS; i++) {
        close_channel(&theirs[i]);
    }
    if (!ok) {
        pw_process_finish(process, 0);
        return NULL;
    }
    return process;
}

/* Returns how much came, and closes a channel that has ended. */
static size_t receive(pw_process *process, int channel, char *into, size_t size) {
    int *fd = &process->channels[channel];
    ssize_t count = *fd >= 0 ? read(*fd, into, size) : 0;
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        close_channel(fd);
    }
    process->received += count > 0 ? (size_t)count : 0;
    return count > 0 ? (size_t)count : 0;
}

static bool receive_errors(pw_process *process) {
    char text[4096];
    char *words = process->ending.last_words;
    size_t count = receive(process, ERRORS, text, sizeof text);
    for (size_t i = 0; i < count; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            process->words_length = 0;
        } else if (process->words_length + 1 < sizeof process->ending.last_words) {
            words[process->words_length++] = text[i];
            words[process->words_length] = '\0';
        }
    }
    return count > 0;
}

/* Waits until `channel` may be ready, and meanwhile keeps the program's standard error clear. */
static pw_process_event await(pw_process *process, int channel, double deadline) {
    double left_ms = ceil((deadline - pw_now()) * 1000);
    if (process->received > PW_PROCESS_OUTPUT_MAX) {
        return PW_PROCESS_FLOODED;
    }
    if (left_ms <= 0) {
        return PW_PROCESS_LATE;
    }
    struct pollfd waits[] = {
        {.fd = process->channels[channel], .events = channel == INPUT ? POLLOUT : POLLIN},
        {.fd = process->channels[ERRORS], .events = POLLIN},
    };
    if (poll(waits, 2, (int)fmin(left_ms, 1000)) > 0 && waits[1].revents) {
        receive_errors(process);
    }
    return PW_PROCESS_OK;
}

/* A pipe with no reader raises SIGPIPE, which is not for our caller to see. */
static ssize_t write_quietly(int fd, const char *text, size_t size) {
    sigset_t broken, before;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &before);
    ssize_t count = write(fd, text, size);
    int cause = errno;
    /* A reader that leaves midway raises it too. */
    if (count < (ssize_t)size && !sigismember(&before, SIGPIPE)) {
        sigtimedwait(&broken, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return count;
}

pw_process_event pw_process_send(pw_process *process, const char *text, double deadline) {
    process->received = 0;
    pw_process_event event = PW_PROCESS_OK;
    for (size_t left = strlen(text); left > 0 && event == PW_PROCESS_OK;) {
        ssize_t count = write_quietly(process->channels[INPUT], text, left);
        if (count >= 0) {
            text += count;
            left -= (size_t)count;
        } else {
            event = errno == EAGAIN || errno == EINTR ? await(process, INPUT, deadline)
                                                      : PW_PROCESS_ENDED;
        }
    }
    return event;
}

pw_process_event pw_process_read(pw_process *process, double deadline, char **line) {
    for (;;) {
        char *unread = process->buffer + process->begin;
        size_t length = process->end - process->begin;
        char *newline = memchr(unread, '\n', length);
        if (newline) {
            *newline = '\0';
            process->begin += (size_t)(newline - unread) + 1;
            *line = pw_text_tidy(unread);
            return PW_PROCESS_OK;
        }
        if (length == sizeof process->buffer) {
            return PW_PROCESS_FLOODED;
        }
        pw_process_event event =
            process->channels[OUTPUT] < 0 ? PW_PROCESS_ENDED : await(process, OUTPUT, deadline);
        if (event != PW_PROCESS_OK) {
            return event;
        }
        memmove(process->buffer, unread, length);
        process->begin = 0;
        process->end = length + receive(process, OUTPUT, process->buffer + length,
                                        sizeof process->buffer - length);
    }
}

static void reap(pid_t pid) {
    while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
    }
}

pw_process_end pw_process_finish(pw_process *process, double grace) {
    close_channel(&process->channels[INPUT]);
    process->ending.status = -1;
    for (double deadline = pw_now() + grace; process->program > 0 && pw_now() < deadline;) {
        if (waitpid(process->program, &process->ending.status, WNOHANG) != 0) {
            process->program = 0;
        } else {
            poll(NULL, 0, 1);
        }
    }
    /* Neither has been reaped, so the numbers are still theirs. The program may have left the
     * group. */
    if (process->program > 0) {
        kill(process->program, SIGKILL);
    }
    if (process->warden > 0) {
        kill(-process->warden, SIGKILL);
    }
    reap(process->program);
    reap(process->warden);
    while (process->received <= PW_PROCESS_OUTPUT_MAX && receive_errors(process)) {
    }
    for (int i = 0; i < CHANNELS; i++) {
        close_channel(&process->channels[i]);
    }
    pw_process_end ending = process->ending;
    pw_text_make_printable(ending.last_words);
    free(process);
    return ending;
}
