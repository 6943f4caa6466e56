/* The functions of glibc that wasi-libc lacks, or has in another form. */
#include "site/page.h"

#include <iconv.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>

/* A worker has its files to itself. */
int flock(int fd, int operation) {
    (void)fd, (void)operation;
    return 0;
}

void *mremap(void *pages, size_t old_size, size_t new_size, int flags, ...) {
    (void)pages, (void)old_size, (void)new_size, (void)flags;
    return MAP_FAILED;
}

/* The browser has the character sets, whose tables would add a tenth to the module. */
iconv_t iconv_open(const char *to, const char *from) {
    return strcmp(to, "UTF-8") == 0 ? (iconv_t)from
                                    : (iconv_t)-1; // NOLINT(performance-no-int-to-ptr)
}

/* Converts all of the text or none. */
size_t iconv(iconv_t charset, char **restrict in, size_t *restrict left, char **restrict out,
             size_t *restrict space) {
    int size = page_decode(charset, *in, *left, *out, *space);
    if (size < 0) {
        errno = EINVAL;
        return SIZE_MAX;
    }
    *in += *left;
    *left = 0;
    *out += size;
    *space -= (size_t)size;
    return 0;
}

int iconv_close(iconv_t charset) {
    (void)charset;
    return 0;
}

/* A merge sort, as glibc's is. Equal items must keep their order, or moves might change theirs. */
// NOLINTNEXTLINE(misc-no-recursion)
void qsort_r(void *items, size_t count, size_t size,
             int compare(const void *, const void *, void *), void *context) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    char *out = items, *right = out + half * size, *end = out + count * size;
    qsort_r(out, half, size, compare, context);
    qsort_r(right, count - half, size, compare, context);
    char *copy = malloc(half * size);
    if (!copy) {
        abort();
    }
    for (char *left = memcpy(copy, out, half * size); out < right; out += size) {
        char **next = right < end && compare(left, right, context) > 0 ? &right : &left;
        memcpy(out, *next, size);
        *next += size;
    }
    free(copy);
}

typedef int comparison(const void *, const void *);

static int compare_plainly(const void *a, const void *b, void *compare) {
    return (*(comparison **)compare)(a, b);
}

void qsort(void *items, size_t count, size_t size, comparison *compare) {
    qsort_r(items, count, size, compare_plainly, (void *)&compare);
}
