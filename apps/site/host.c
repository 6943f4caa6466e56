/* What a browser's worker offers, in place of src/base/host.c. */
#include "base/host.h"

#include "base/error.h"
#include "base/text.h"
#include "site/page.h"

#include <string.h>
#include <time.h>

/* A phone ends a page that takes much more. */
enum { MEMORY_BYTES = 512 << 20, PAGE_BYTES = 4096 };

double pw_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int pw_thread_count(int wanted) {
    (void)wanted;
    return 1;
}

bool pw_cpu_choose(pw_cpu cap, pw_cpu *chosen, pw_error *error) {
    (void)cap, (void)error;
    *chosen = PW_CPU_PORTABLE;
    return true;
}

const char *pw_cpu_name(pw_cpu cpu) {
    (void)cpu;
    return "portable";
}

uint64_t pw_memory_to_spare(void) {
    return MEMORY_BYTES;
}

/* The module's memory never shrinks, so its size says nothing of what is in use. */
uint64_t pw_memory_resident(void) {
    return 0;
}

/* Files are in memory too. */
uint64_t pw_disk_free(const char *path) {
    (void)path;
    return MEMORY_BYTES / 4;
}

bool pw_reading_is_spent(void) {
    return page_is_spent();
}

void *pw_pages_allocate(uint64_t bytes, pw_error *error) {
    void *pages = NULL;
    if (bytes > SIZE_MAX || posix_memalign(&pages, PAGE_BYTES, bytes ? bytes : 1) != 0) {
        pw_fail(error, PW_ERROR_TOO_BIG, "out of memory: %s more is needed",
                pw_size_text(bytes).text);
        return NULL;
    }
    return memset(pages, 0, bytes);
}

void pw_pages_free(void *pages, uint64_t bytes) {
    (void)bytes;
    free(pages);
}
