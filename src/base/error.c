#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *pw_version(void) {
    return PW_VERSION;
}

bool(pw_fail)(pw_error *error, pw_status status, const char *format, ...) {
    if (error) {
        char message[PW_MESSAGE_MAX];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        /* Messages quote users' text, and end up in terminals. */
        memcpy(error->message, pw_shown(message).text, strlen(message) + 1);
        error->status = status;
    }
    return false;
}

void pw_set_errno_error(pw_error *error, const char *action, const char *path) {
    pw_status status = PW_ERROR_SYSTEM;
    if (errno == ENOENT) {
        status = PW_ERROR_MISSING;
    } else if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == ENOMEM) {
        status = PW_ERROR_TOO_BIG;
    }
    pw_fail(error, status, "cannot %s %s: %s", action, path, strerror(errno));
}

bool pw_is_only_missing(const pw_error *cause, pw_error *error) {
    return cause->status == PW_ERROR_MISSING || pw_fail(error, cause->status, "%s", cause->message);
}

bool pw_is_out_of_memory(const pw_error *error) {
    return error->status == PW_ERROR_TOO_BIG && strstr(error->message, "out of memory");
}

void *pw_allocate(uint64_t count, uint64_t size, pw_error *error) {
    bool fits = (size_t)count == count && (size_t)size == size; /* not always, with 32 bits */
    void *memory = fits ? calloc(count ? count : 1, size ? size : 1) : NULL;
    if (!memory) {
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory: %s more is needed",
                pw_size_text(count * size).text);
    }
    return memory;
}

bool pw_report(const pw_progress *progress, const char *stage, double fraction, pw_error *error) {
    if (progress && progress->report && !progress->report(progress->context, stage, fraction)) {
        return pw_fail(error, PW_ERROR_CANCELLED, "interrupted");
    }
    return true;
}
