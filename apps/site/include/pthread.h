/* A worker has one thread: it can start no other, and finds every lock free. */
#ifndef SITE_PTHREAD_H
#define SITE_PTHREAD_H

#include <errno.h>
#include <sched.h>
#include <sys/types.h>

static inline int site_succeed(const void *object) {
    (void)object;
    return 0;
}

#define PTHREAD_MUTEX_INITIALIZER                                                                  \
    { 0 }
#define PTHREAD_COND_INITIALIZER                                                                   \
    { 0 }
#define pthread_mutex_init(mutex, attributes) site_succeed(mutex)
#define pthread_mutex_destroy site_succeed
#define pthread_mutex_lock site_succeed
#define pthread_mutex_trylock site_succeed
#define pthread_mutex_unlock site_succeed
#define pthread_cond_broadcast site_succeed
#define pthread_cond_wait(condition, mutex) site_succeed(condition)
#define pthread_join(thread, result) site_succeed(&(thread))
#define pthread_create(thread, attributes, run, argument)                                          \
    ((void)(thread), (void)(run), (void)(argument), EAGAIN)

#endif
