/* What the module and the page's JavaScript ask of each other: see site/engine/engine.js. */
#ifndef SITE_PAGE_H
#define SITE_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))
#define FOR_PAGE(name) __attribute__((export_name(name)))

/* Writes text as UTF-8, and returns its size; or -1 if it is not in `charset` or has no room. */
FROM_PAGE("decode")
int page_decode(const char *charset, const char *text, size_t size, char *out, size_t space);
/* Whether the request has fetched enough of a table, and should make do. */
FROM_PAGE("isSpent") bool page_is_spent(void);
/* The full name of the game that the request is about. */
FROM_PAGE("noteGame") void page_note_game(const char *name);
/* An answer, or the state of the table that is being built. */
FROM_PAGE("reply") void page_reply(int status, const char *line, size_t size);

FOR_PAGE("open") bool site_open(void);
FOR_PAGE("answer") void site_answer(const char *address, const char *body, uint64_t seed);
/* Does the solve that the last answer began, if any. */
FOR_PAGE("solve") void site_solve(void);

#endif
