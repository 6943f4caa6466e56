// The players that the page offers to play against.
import {_, N_} from './i18n.js';

export const OPPONENTS = new Map([
    ['random', N_('Random moves')],
    ['search:depth=2', N_('Beginner: looks 2 plies ahead')],
    ['search:depth=5', N_('Club: looks 5 plies ahead')],
    ['search:time=1000', N_('Strong: thinks for a second')],
    ['strength:10', N_('Fallible: knows all, but slips')],
    ['perfect', N_('Perfect')],
    ['tricky', N_('Tricky: perfect, and sets traps')],
    ['human', N_('Another person')],
]);
export const [USUAL_OPPONENT, BEST_WITHOUT_TABLE] = ['search:depth=2', 'search:time=1000'];

/** @param {string} player A link may name one that is not on offer. */
export function opponentWords(player) {
    const words = OPPONENTS.get(player);
    return words ? _(words) : player;
}

/** @param {string} player */
export function needsTable(player) {
    return /^(strength|perfect|tricky)/.test(player);
}
