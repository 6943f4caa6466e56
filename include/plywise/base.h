/* What every part of the library shares: errors, progress reports and the version. */
#ifndef PLYWISE_BASE_H
#define PLYWISE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PW_VERSION "0.2.0"

#ifdef __cplusplus
#define PW_API extern "C" __attribute__((visibility("default")))
#else
#define PW_API __attribute__((visibility("default")))
#endif

enum { PW_MESSAGE_MAX = 1024, PW_PATH_MAX = 4096 };

typedef enum pw_status {
    PW_OK,
    PW_ERROR_INPUT,     /* a position, move, name or file that makes no sense */
    PW_ERROR_USAGE,     /* a call or command line that asks for something meaningless */
    PW_ERROR_MISSING,   /* no such file, or a position that the table does not hold */
    PW_ERROR_DAMAGED,   /* a stored file that is corrupt, foreign or of a newer format */
    PW_ERROR_TOO_BIG,   /* more memory, disk or time than there is */
    PW_ERROR_SYSTEM,    /* the operating system refused */
    PW_ERROR_GAME,      /* a game broke its contract */
    PW_ERROR_CANCELLED, /* the caller asked to stop */
} pw_status;

/* A function that can fail takes one of these last, and returns false or NULL after filling it.
 * Pass NULL if the cause is of no interest. */
typedef struct pw_error {
    pw_status status;
    char message[PW_MESSAGE_MAX];
} pw_error;

/* Fills in an error, printf-style, and returns false. The arguments may include its old message. */
PW_API bool pw_fail(pw_error *error, pw_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Long work calls `report`, from one thread at a time, with the share of the whole that is done,
 * from 0 to 1, or below 0 while that is unknown. Returning false cancels the work. A zeroed
 * pw_progress reports nothing. */
typedef struct pw_progress {
    bool (*report)(void *context, const char *stage, double fraction);
    void *context;
} pw_progress;

/* The widest vector instructions that a kernel may use. It never uses any that the processor lacks.
 */
typedef enum pw_cpu { PW_CPU_BEST, PW_CPU_PORTABLE, PW_CPU_AVX2, PW_CPU_AVX512 } pw_cpu;

/* Structs grow at their end, and in a field that is new, zero means what was done before. So the
 * library must know how much of a caller's struct there is:
 *
 *  - One that begins with `size` is told by its caller: `.size = sizeof options`.
 *  - For other options, limits and reports, a macro passes the sizes to a function whose name ends
 *    in _sized. Other languages call that too. Where a function has the macro's name, it knows only
 *    the fields of version 0.1.
 *
 * A struct that the library returns a pointer to may grow too, so its caller never allocates one.
 * The rest, such as pw_error, pw_analysis and pw_record, never change. */

/* The version of the library that is running, which may be later than PW_VERSION. */
PW_API const char *pw_version(void);

#endif
