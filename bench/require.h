/* A benchmark has nothing to put in order when it fails. */
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <plywise/base.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool ok, const pw_error *error) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

#endif
