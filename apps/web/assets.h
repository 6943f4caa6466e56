/* The files of web/, which cmake/embed.cmake turns into C. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include <stddef.h>

typedef struct web_asset {
    const char *path; /* "/index.html" */
    const char *type;
    const char *bytes;
    size_t size;
} web_asset;

/* Ends with a zeroed one. */
extern const web_asset web_assets[];

#endif
