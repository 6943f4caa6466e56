#include "common/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_bool interrupted, dismissed, insisting_is_ignored;

static void note_interrupt(int number) {
    if (number != SIGINT) {
        dismissed = true;
    }
    /* A terminal that closes may send SIGHUP twice. */
    if (atomic_exchange(&interrupted, true) && number != SIGHUP && !insisting_is_ignored) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void app_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup the work is meant to go on. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

void app_guard_unsaved_work(bool guard) {
    insisting_is_ignored = guard;
}

bool app_interrupted(void) {
    return interrupted || dismissed;
}

bool app_stop_if_interrupted(void *context) {
    (void)context;
    return app_interrupted();
}

bool app_dismissed(void) {
    return dismissed;
}

void app_clear_interrupt(void) {
    interrupted = false;
}
