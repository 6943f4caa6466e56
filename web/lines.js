// Sequences of moves: where one leads, and what its moves are called.
import {holdAddress, revisit} from './address.js';
import {ask, asRefusal} from './api.js';
import {_, language} from './i18n.js';
import {notify} from './notices.js';

/** @import {Game, Line, Position} from './types.js' */

/**
 * How many moves two lines share from their beginning.
 * @param {string[]} a
 * @param {string[]} b
 */
export function shared(a, b) {
    const parting = a.findIndex((move, i) => move !== b[i]);
    return parting < 0 ? a.length : parting;
}

/**
 * @param {string[]} moves
 * @param {string[]} beginning
 */
export function beginsWith(moves, beginning) {
    return shared(beginning, moves) === beginning.length;
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
export function areSame(a, b) {
    return a.length === b.length && beginsWith(a, b);
}

/**
 * The moves of a line, and of some ways to go on from it, as the visitor's language writes them.
 * @param {Game} game
 * @param {Line} line
 * @param {string[][]} lines
 * @param {AbortSignal} signal
 * @returns {Promise<{played: string[], lines: string[][]}>}
 */
export async function labelsOf(game, line, lines, signal) {
    const notation = 'japanese';
    return language() === 'ja' && game.notations.includes(notation) ?
        ask('label', {...line, lines, notation}, signal) : {played: line.moves, lines};
}

/**
 * @param {Game} game
 * @param {Line} line
 * @param {AbortSignal} signal
 * @returns {Promise<Position & {labels: string[]}>} Its moves have their labels.
 */
export async function positionAfter(game, line, signal) {
    /** @type {Position} */
    const position = await ask('position', line, signal);
    const {played, lines} = await labelsOf(game, {...line, moves: position.played},
        position.moves.map(({move}) => [move]), signal);
    const moves = position.moves.map((move, i) => ({...move, label: lines[i][0]}));
    return {...position, moves, labels: played};
}

/**
 * Checks a line that came from the address, and follows it as far as it makes sense.
 * @param {Line} line
 * @param {AbortSignal} signal
 * @returns {Promise<{line: Line, isWhole: boolean}>} With the moves as the game writes them.
 */
export async function checkedLine(line, signal) {
    if (!line.start && line.moves.length === 0) {
        return {line, isWhole: true};
    }
    const checked = await ask('label', line, signal).catch(asRefusal);
    if (checked.played) {
        return {line: {...line, moves: checked.played}, isWhole: true};
    }
    const {message: cause, answer: {move}} = checked;
    const good = move ? {...line, moves: line.moves.slice(0, move - 1)} : {game: line.game, moves: []};
    const followed = await checkedLine(good, signal);
    holdAddress();
    notify(move > 1 ? _('the link was followed only as far as it makes sense: {cause}', {cause}) :
        _('the link could not be followed: {cause}', {cause}), {offer: [_('Try again'), revisit]});
    return {line: followed.line, isWhole: false};
}
