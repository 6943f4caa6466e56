#include "web/guard.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HOST_MAX = 256 };

/* Takes the name out of "name:port" or "[address]:port". Any port will do: tunnels change it. */
static bool read_name(const char *header, char *name) {
    bool bracketed = *header == '[';
    const char *begin = header + bracketed;
    size_t length = strcspn(begin, bracketed ? "]" : ":");
    if (length >= HOST_MAX || (bracketed && !begin[length])) {
        return false;
    }
    snprintf(name, HOST_MAX, "%.*s", (int)length, begin);
    const char *port = begin + length + bracketed;
    return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
}

static bool is_address(const char *name) {
    struct in6_addr address;
    return inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1;
}

static bool is_own_name(const char *name, const char *host) {
    if (strcasecmp(name, "localhost") == 0 || strcmp(name, "127.0.0.1") == 0 ||
        strcmp(name, "::1") == 0 || (host && strcasecmp(name, host) == 0)) {
        return true;
    }
    if (!host || (strcmp(host, "0.0.0.0") != 0 && strcmp(host, "::") != 0)) {
        return false;
    }
    /* Listening everywhere. Another site can point its name at us, but cannot be an address. */
    char machine[HOST_MAX] = "";
    gethostname(machine, sizeof machine - 1);
    return is_address(name) || (*machine && strcasecmp(name, machine) == 0);
}

bool web_guard(const http_request *request, const char *host, bool is_api, pw_error *error) {
    static const char scheme[] = "http://";
    const char *header = http_header(request, "Host");
    char name[HOST_MAX];
    if (!header || !read_name(header, name) || !is_own_name(name, host)) {
        return pw_fail(error, PW_ERROR_INPUT, "the Host header does not name this server");
    }
    const char *origin = http_header(request, "Origin");
    if (origin && (strncasecmp(origin, scheme, strlen(scheme)) != 0 ||
                   strcasecmp(origin + strlen(scheme), header) != 0)) {
        return pw_fail(error, PW_ERROR_INPUT, "requests from another Origin are refused");
    }
    /* A browser sends no Origin for an image or a script, but it does send this. */
    const char *site = http_header(request, "Sec-Fetch-Site");
    if (is_api && site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0) {
        return pw_fail(error, PW_ERROR_INPUT, "requests from another site are refused");
    }
    return true;
}
