#include "base/text.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The bytes of the space, no-break space or byte order mark that comes next, or 0. */
static size_t blank_length(const char *text) {
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) {
        return 3;
    }
    return strncmp(text, "\xc2\xa0", 2) == 0 ? 2 : pw_is_space(*text);
}

bool pw_text_copy_tidy(char *copy, size_t size, const char *text) {
    size_t length = 0;
    bool gap = false;
    while (*text) {
        size_t blank = blank_length(text);
        if (blank) {
            gap = length > 0;
            text += blank;
            continue;
        }
        if (length + gap + 1 >= size) {
            copy[length] = '\0';
            return false;
        }
        if (gap) {
            copy[length++] = ' ';
            gap = false;
        }
        copy[length++] = *text++;
    }
    copy[length] = '\0';
    return true;
}

char *pw_text_tidy(char *text) {
    pw_text_copy_tidy(text, SIZE_MAX, text);
    return text;
}

bool pw_text_alike(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t");
        b += strspn(b, " \t");
        if (pw_lower(*a) != pw_lower(*b)) {
            return false;
        }
        if (!*a) {
            return true;
        }
    }
}

/* The bytes of the printable UTF-8 character that comes next, or 0. */
static int printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*text < 0x80) {
        return (*text >= ' ' && *text != 0x7f) || *text == '\n';
    }
    int length = __builtin_clz(~((uint32_t)*text << 24));
    if (length < 2 || length > 4) {
        return 0;
    }
    uint32_t code = *text & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void pw_text_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length) {
            text += length;
        } else {
            *text++ = '?';
        }
    }
}

bool pw_parse_number(const char *text, const char *what, uint64_t least, uint64_t most,
                     uint64_t *number, pw_error *error) {
    char digits[32];
    bool valid = pw_text_copy_tidy(digits, sizeof digits, text) && *digits;
    uint64_t sum = 0;
    for (const char *digit = digits; valid && *digit; digit++) {
        valid = pw_is_digit(*digit) && !__builtin_mul_overflow(sum, 10, &sum) &&
                !__builtin_add_overflow(sum, *digit - '0', &sum);
    }
    if (!valid || sum < least || sum > most) {
        return pw_fail(error, PW_ERROR_INPUT,
                       "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%.40s\"",
                       what, least, most, text);
    }
    *number = sum;
    return true;
}

pw_short_text pw_count_text(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    pw_short_text result = {0};
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    return result;
}

pw_short_text pw_size_text(uint64_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 1024; unit++) {
        amount /= 1024;
    }
    pw_short_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", unit > 0 && amount < 100, amount,
             units[unit]);
    return result;
}

pw_short_text pw_duration_text(double seconds) {
    pw_short_text result;
    if (seconds < 60) {
        int decimals = seconds < 1 ? 2 : seconds < 10;
        snprintf(result.text, sizeof result.text, "%.*f s", decimals, seconds);
    } else if (seconds < 3600) {
        snprintf(result.text, sizeof result.text, "%d min %d s", (int)seconds / 60,
                 (int)seconds % 60);
    } else if (seconds < 48 * 3600) {
        snprintf(result.text, sizeof result.text, "%d h %d min", (int)seconds / 3600,
                 (int)seconds / 60 % 60);
    } else {
        snprintf(result.text, sizeof result.text, "%.3g days", seconds / (24 * 3600));
    }
    return result;
}
