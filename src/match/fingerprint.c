#include "match/fingerprint.h"

#include "base/file.h"

#include <plywise/player.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>
#include <xxhash.h>

enum { FILE_BYTES_MAX = 1 << 30 };

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static uint64_t add_file(uint64_t hash, const char *path) {
    size_t size;
    char *content = is_file(path) ? pw_read_file(path, FILE_BYTES_MAX, &size, NULL) : NULL;
    if (content) {
        hash = XXH3_64bits_withSeed(content, size, hash);
    }
    free(content);
    return hash;
}

static bool is_program(const char *path) {
    return is_file(path) && access(path, X_OK) == 0;
}

/* As the shell would. */
static bool find_program(const char *name, char *path) {
    if (strchr(name, '/')) {
        return pw_path_format(path, NULL, "%s", name) && is_program(path);
    }
    for (const char *folder = getenv("PATH"), *end; folder; folder = *end ? end + 1 : NULL) {
        end = strchrnul(folder, ':');
        int length = (int)(end - folder);
        if (pw_path_format(path, NULL, "%.*s%s%s", length, folder, length ? "/" : "", name) &&
            is_program(path)) {
            return true;
        }
    }
    return false;
}

/* Cuts the variant off a plug-in, as in "./quixo.so:4". */
static bool names_code(char *word) {
    static const char *const endings[] = {".so", ".sh",  ".py", ".js", ".mjs", ".cjs",
                                          ".ts", ".jar", ".rb", ".pl", ".lua"};
    char *ending = strrchr(word, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++) {
        size_t length = strlen(endings[i]);
        if (strncmp(ending, endings[i], length) == 0 && strchr(":", ending[length])) {
            ending[length] = '\0';
            return true;
        }
    }
    return false;
}

static uint64_t add_word(uint64_t hash, char *word) {
    char path[PW_PATH_MAX];
    if (pw_player_parse(word, path, NULL) == PW_PLAYER_MATCHBOX) {
        return add_file(hash, path);
    }
    if (find_program(word, path)) {
        return add_file(hash, path);
    }
    return names_code(word) ? add_file(hash, word) : hash;
}

/* Expands a command as the shell would, but runs nothing. wordexp takes no operators. */
static bool split(char *command, wordexp_t *words) {
    if (wordexp(command, words, WRDE_NOCMD) == 0) {
        return true;
    }
    for (char *mark = command; (mark = strpbrk(mark, "|&;<>()`\n"));) {
        *mark = ' ';
    }
    return wordexp(command, words, WRDE_NOCMD) == 0;
}

uint64_t pw_player_fingerprint(const char *spec) {
    char argument[PW_PATH_MAX];
    wordexp_t words;
    uint64_t hash = 0;
    pw_player_kind kind = pw_player_parse(spec, argument, NULL);
    if (kind == PW_PLAYER_MATCHBOX) {
        return add_file(hash, argument);
    }
    if (kind == PW_PLAYER_UGI && split(argument, &words)) {
        for (size_t i = 0; i < words.we_wordc; i++) {
            hash = add_word(hash, words.we_wordv[i]);
        }
        wordfree(&words);
    }
    return hash;
}
