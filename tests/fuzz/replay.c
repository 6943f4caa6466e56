/* usage: fuzz_NAME FOLDER
 * Stands in for libFuzzer: gives the target each file of a folder, once. */
#include "base/file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_MAX = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool replay(const char *path, pw_error *error) {
    fprintf(stderr, "%s\n", path);
    size_t size;
    char *text = pw_read_file(path, INPUT_MAX, &size, error);
    /* With no terminating zero after it, so that ASan sees a reader that counts on one. */
    uint8_t *data = text ? malloc(size ? size : 1) : NULL;
    bool ok = data && LLVMFuzzerTestOneInput(memcpy(data, text, size), size) == 0;
    free(data);
    free(text);
    return ok;
}

int main(int argc, char **argv) {
    pw_error error = {.message = "give a folder that holds inputs"};
    char pattern[PW_PATH_MAX];
    glob_t inputs = {0};
    bool ok = argc == 2 && pw_path_format(pattern, &error, "%s/*", argv[1]) &&
              glob(pattern, 0, NULL, &inputs) == 0;
    for (size_t i = 0; ok && i < inputs.gl_pathc; i++) {
        ok = replay(inputs.gl_pathv[i], &error);
    }
    globfree(&inputs);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !ok;
}
