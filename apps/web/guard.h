/* Keeps other sites' pages, open in the same browser, away from the server. */
#ifndef WEB_GUARD_H
#define WEB_GUARD_H

#include "http/server.h"

/* Refuses a Host header that does not name this server, which listens on `host`, and an Origin
 * other than the server's own. A link from elsewhere may open the page, but not call the API. */
bool web_guard(const http_request *request, const char *host, bool is_api, pw_error *error);

#endif
