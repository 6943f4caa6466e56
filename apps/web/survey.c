#include "web/survey.h"

#include "base/error.h"
#include "base/random.h"
#include "web/view_json.h"

#include <plywise/notation.h>
#include <stdio.h>
#include <string.h>

enum { PLIES = 1500, PLIES_OF_A_GAME = 60, KEPT = 24, PREFIX_MAX = 16 };

static void note_piece(web_survey *survey, pw_piece piece) {
    for (int i = 0; i < survey->kinds; i++) {
        if (survey->pieces[i].symbol == piece.symbol) {
            return;
        }
    }
    if (piece.symbol && survey->kinds < WEB_KINDS_MAX) {
        survey->pieces[survey->kinds++] = piece;
    }
}

static void note_position(const pw_game *game, const void *state, web_survey *survey) {
    pw_view view;
    if (!web_view(game, state, &view)) {
        return;
    }
    for (int cell = 0; cell < view.columns * view.rows; cell++) {
        note_piece(survey, view.cells[cell]);
    }
    char *pattern = survey->patterns[game->turn(game, state) != 0];
    if (!*pattern) {
        game->format(game, state, pattern);
    }
}

static void play_at_random(const pw_game *game, web_survey *survey, pw_state *kept) {
    pw_random random = {1};
    pw_state state;
    pw_start(game, &state);
    for (int ply = 0, length = 0; ply < PLIES; ply++) {
        note_position(game, &state, survey);
        kept[ply % KEPT] = state;
        pw_move moves[PW_MOVES_MAX];
        int count = pw_moves(game, &state, moves);
        if (count == 0 || ++length > PLIES_OF_A_GAME) {
            pw_start(game, &state);
            length = 0;
            continue;
        }
        pw_move move = moves[pw_random_below(&random, (uint64_t)count)];
        survey->pushes |= game->move_view && game->move_view(game, &state, move).kind == PW_PUSH;
        game->apply(game, &state, move);
    }
}

static int offset_of(const web_survey *survey, int cell) {
    return survey->first + cell / survey->columns * survey->stride + cell % survey->columns;
}

/* Whether the survey's guess at the layout explains how `state` is written. */
static bool explains(const pw_game *game, const void *state, web_survey *survey) {
    pw_view view;
    char text[PW_POSITION_TEXT_MAX];
    game->format(game, state, text);
    if (!web_view(game, state, &view) || view.columns != survey->columns ||
        view.rows != survey->rows) {
        return false;
    }
    int length = (int)strlen(text);
    for (int cell = 0; cell < view.columns * view.rows; cell++) {
        int offset = offset_of(survey, cell);
        if (offset >= length) {
            return false;
        }
        char symbol = view.cells[cell].symbol;
        if (!symbol && !survey->empty) {
            survey->empty = text[offset];
        }
        if (text[offset] != (symbol ? symbol : survey->empty)) {
            return false;
        }
    }
    return true;
}

/* Tries rows that run downwards and upwards, with and without a separator. */
static bool find_layout(const pw_game *game, const pw_state *kept, web_survey *survey) {
    for (int guess = 0; guess < 4 * PREFIX_MAX; guess++) {
        int stride = survey->columns + guess % 2;
        bool upwards = guess / 2 % 2;
        survey->first = guess / 4 + (upwards ? stride * (survey->rows - 1) : 0);
        survey->stride = upwards ? -stride : stride;
        survey->empty = '\0';
        int explained = 0;
        while (explained < KEPT && explains(game, &kept[explained], survey)) {
            explained++;
        }
        if (explained == KEPT) {
            return survey->empty;
        }
    }
    return false;
}

/* Expects the hands after the board and one separator, and the start to have them empty. */
static bool find_hands(const pw_game *game, const void *start, web_survey *survey) {
    char text[PW_POSITION_TEXT_MAX];
    game->format(game, start, text);
    int last_row = survey->stride > 0 ? survey->rows - 1 : 0;
    survey->hands_at = offset_of(survey, last_row * survey->columns) + survey->columns + 1;
    return survey->hands_at <= (int)strlen(text) &&
           snprintf(survey->no_hands, sizeof survey->no_hands, "%s", text + survey->hands_at) <
               (int)sizeof survey->no_hands;
}

void web_survey_game(const pw_game *game, web_survey *survey) {
    memset(survey, 0, sizeof *survey);
    pw_state start;
    pw_view view;
    pw_start(game, &start);
    if (!web_view(game, &start, &view)) {
        return;
    }
    pw_state kept[KEPT];
    play_at_random(game, survey, kept);
    survey->columns = view.columns;
    survey->rows = view.rows;
    survey->editable = *survey->patterns[0] && *survey->patterns[1] &&
                       find_layout(game, kept, survey) &&
                       (!view.has_hands || find_hands(game, &start, survey));
}

bool web_survey_compose(const pw_game *game, const web_survey *survey, int turn, const char *cells,
                        const char *hands, pw_state *state, pw_error *error) {
    int count = survey->columns * survey->rows;
    if (!survey->editable) {
        return pw_fail(error, PW_ERROR_INPUT, "positions of %s can only be typed", game->name);
    }
    if (strlen(cells) != (size_t)count) {
        return pw_fail(error, PW_ERROR_INPUT, "cells needs a symbol or a space for each of %d",
                       count);
    }
    char text[PW_POSITION_TEXT_MAX];
    memcpy(text, survey->patterns[turn], sizeof text);
    for (int cell = 0; cell < count; cell++) {
        text[offset_of(survey, cell)] = (char)(cells[cell] == ' ' ? survey->empty : cells[cell]);
    }
    if (survey->hands_at) {
        snprintf(text + survey->hands_at, sizeof text - (size_t)survey->hands_at, "%s",
                 *hands ? hands : survey->no_hands);
    }
    return pw_parse_position(game, text, state, error);
}
