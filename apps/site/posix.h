/* What the library takes from Linux and wasi-libc lacks. It is included before every file. */
#ifndef SITE_POSIX_H
#define SITE_POSIX_H

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#define ENODATA ENOMSG
#define TEMP_FAILURE_RETRY(call) (call)

static inline int site_lacks(void) {
    errno = ENOSYS;
    return -1;
}

/* WASI has no permissions, which would look as if no file could be written. */
static inline int site_stat(const char *path, struct stat *status) {
    int result = stat(path, status);
    status->st_mode = result == 0 ? status->st_mode | S_IWUSR : 0;
    return result;
}
#define stat(path, status) site_stat(path, status)

/* The library does without each of these where a file system refuses it. */
#define O_TMPFILE O_DIRECTORY
#define eaccess access
#define fchmod(fd, mode) ((void)(fd), (void)(mode), site_lacks())
#define fchown(fd, owner, group) site_lacks()
#define statx(...) site_lacks()
#define sync_file_range(fd, offset, size, flags) ((void)(fd), (void)(offset), site_lacks())
#define getrandom(buffer, size, flags) (getentropy(buffer, size) == 0 ? (size) : 0)

/* Nor is there a terminal to measure. */
#define TIOCGWINSZ 0
struct winsize {
    unsigned short ws_col;
};

#define _Thread_local // NOLINT(bugprone-reserved-identifier)

/* With no threads and no signals, there is nothing to block. */
#define sigfillset(set) (void)(set)
#define sigdelset(set, signal) (void)(signal)
#define pthread_sigmask(how, set, before) (void)(set)

/* The library's one use of fcntl. */
__attribute__((import_module("page"), import_name("duplicate"))) int site_duplicate(int fd);
#define fcntl(fd, command, least) site_duplicate(fd)

void qsort_r(void *items, size_t count, size_t size,
             int compare(const void *, const void *, void *), void *context);

#endif
