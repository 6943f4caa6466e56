// Values and verdicts in words. Colour only ever repeats what these say.
import {html} from './dom.js';
import {sentence} from './i18n.js';

/** @import {Game, Position, Value} from './types.js' */

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
    return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** @param {number | null | undefined} count */
export function plies(count) {
    return counted(count ?? 0, 'ply', 'plies');
}

/** @param {Value} value */
function doubt(value) {
    return value.proven === false ? ', unproven' : '';
}

/** @param {Value} value "win in 5", "draw" */
export function valueWords(value) {
    const words = value.plies ? `${value.result} in ${value.plies}` : value.result ?? '';
    return `${words}${doubt(value)}`;
}

/** @param {Value} value "W5", "D" */
export function valueSign(value) {
    const letter = {win: 'W', loss: 'L', draw: 'D', undecided: '?'}[value.result ?? 'undecided'];
    return `${letter}${value.plies ?? ''}${value.proven === false ? '?' : ''}`;
}

/** @param {Value} value */
export function valueChip(value) {
    return html('span', {class: `chip ${value.result}`}, valueWords(value));
}

/**
 * @param {Value} a
 * @param {Value} b
 */
export function sameValue(a, b) {
    return a.result === b.result && a.plies === b.plies;
}

/**
 * Whether a table has settled it.
 * @param {Value | undefined} value
 */
export function isKnown(value) {
    return value?.result !== undefined && value.result !== 'undecided';
}

/** @param {string} move UCI writes a pass as a step to the same square. */
export function isPass(move) {
    return /^([a-z]\d+)\1$/.test(move);
}

/** @param {string} winner 'first' or 'second' */
export function sideOf(winner) {
    return winner === 'first' ? 0 : 1;
}

/**
 * The moves that the last side to move has made in a row: more than one after an extra turn.
 * @param {Position} position
 */
export function lastTurn({played, movers}) {
    const side = movers[movers.length - 1];
    const moves = played.slice(movers.lastIndexOf(1 - side) + 1);
    return {side, moves: moves.map((move) => isPass(move) ? 'a pass' : move).join(', then ')};
}

/**
 * How a finished game ended: a heading and the reason.
 * @param {Game} game
 * @param {Pick<Position, 'winner' | 'reason'>} end
 * @param {string[]} headings For a win by each side.
 */
export function ending(game, end, headings = game.sides.map((side) => `${side} won`)) {
    const heading = !end.winner || end.winner === 'draw' ? 'A draw' : headings[sideOf(end.winner)];
    return [heading, sentence(end.reason ?? 'the game is over')];
}

/**
 * What the table says of a position that goes on.
 * @param {Game} game
 * @param {Position} position
 */
export function outlook(game, position) {
    if (position.result === 'win' || position.result === 'loss') {
        const winner = position.result === 'win' ? position.turn : 1 - position.turn;
        return `${game.sides[winner]} can force a win in ${plies(position.plies)}${doubt(position)}.`;
    }
    if (position.result === 'undecided') {
        return 'Undecided: it depends on what is repeated.';
    }
    return position.result ? 'A draw with best play.' : '';
}
