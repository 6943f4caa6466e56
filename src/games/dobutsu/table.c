/* Describes the game to its family's kernel, whose model has the index and the solver. */
#include "game/kernel.h"
#include "games/dobutsu/dobutsu.h"

static const pw_game *model_of(const pw_game *game) {
    return ((const dobutsu_data *)game->data)->model;
}

static uint64_t tier_size(const pw_game *game, uint32_t tier) {
    return model_of(game)->tier_size(model_of(game), tier);
}

static uint64_t stored(const pw_game *game, uint32_t tier) {
    return model_of(game)->kernel->stored(model_of(game), tier);
}

static uint64_t scratch(const pw_game *game, uint32_t tier, int threads) {
    return model_of(game)->kernel->scratch(model_of(game), tier, threads);
}

static bool solve(const pw_kernel_job *job, pw_error *error) {
    pw_kernel_job modelled = *job;
    modelled.game = model_of(job->game);
    return modelled.game->kernel->solve(&modelled, error);
}

static zoo_army army_of(const dobutsu_data *data, int side) {
    zoo_moves moves = {0};
    for (int square = 0; square < DOBUTSU_SQUARES; square++) {
        for (int kind = 0; kind < ZOO_KINDS; kind++) {
            moves.reach[kind][square] = data->reach[zoo_piece(kind, side)][square];
        }
        moves.promoting[square] = moves.reach[CHICK][square] & dobutsu_far_rank(side);
        moves.reach[CHICK][square] &= ~dobutsu_far_rank(side);
    }
    uint16_t anywhere = (1U << DOBUTSU_SQUARES) - 1;
    return (zoo_army){{moves, moves}, {anywhere, anywhere, anywhere}, dobutsu_far_rank(side)};
}

bool pw_dobutsu_set_table(pw_game *game, pw_error *error) {
    dobutsu_data *data = game->data;
    zoo_rules rules = {
        .files = DOBUTSU_FILES,
        .ranks = DOBUTSU_RANKS,
        .counts = {2, 2, 2},
        .has_roosters = true,
        .armies = {army_of(data, SENTE), army_of(data, GOTE)},
        .flag_rule = ZOO_FLAG_IF_SPARED,
        .by_weight = {4, 7, 1, 0, 2, 3, 5, 6, 8, 10, 9, 11},
        .knows_losses_in_two = true,
    };
    if (!(data->model = pw_zoo_model(&rules, error))) {
        return false;
    }
    data->kernel = *data->model->kernel;
    data->kernel.stored = stored;
    data->kernel.scratch = scratch;
    data->kernel.solve = solve;
    game->kernel = &data->kernel;
    game->tier_size = tier_size;
    return true;
}
