/* What one request may ask of the machine. docs/web-api.md states each of these. */
#ifndef WEB_CAPS_H
#define WEB_CAPS_H

enum {
    WEB_BODY_BYTES = 4 << 20,
    WEB_MACHINE_BYTES = 3 << 20, /* so that it fits in a body once quoted */
    WEB_PLIES = 2000,
    WEB_LINE_PLIES = 400,
    WEB_WORK_MS = 2000, /* of a search, a hunt for a puzzle or a spell of training */
    WEB_TRAINING_GAMES = 10000,
    WEB_BOXES_SHOWN = 60,
    WEB_BALANCE_GAMES = 1000, /* at each level of skill */

    /* Guests are the games whose rules come with a request. */
    WEB_RULES_BYTES = 128 << 10,
    WEB_RULES_SECTIONS = 250,
    WEB_GUESTS = 32, /* open at once */
    WEB_GUEST_TABLES = 200,
    WEB_GUEST_DISK_MIB = 512,

    /* Of a file of games: its size, and how much of it is listed. */
    WEB_RECORDS_BYTES = 1 << 20,
    WEB_RECORDS_GAMES = 200,
    WEB_RECORDS_PLIES = 200000,

    /* Each queue runs a few requests at a time; the rest wait, and then give up. */
    WEB_WORKERS = 4,
    WEB_QUEUE_SECONDS = 10,
    /* A client that has only finished sending looks like one that has gone, so each gets this. */
    WEB_GRACE_MS = 250,

    /* A table that looks like taking no longer than this is built unasked. */
    WEB_UNASKED_SECONDS = 1,
    WEB_COMPLETION_SECONDS = 15, /* likewise the exact results of a table that is there */
    WEB_SOLVE_SECONDS = 120,
    WEB_SOLVE_MIB = 2048,
    /* A solve is stopped when it has run this many times its allowance. */
    WEB_SOLVE_OVERRUN = 5,
};

#endif
