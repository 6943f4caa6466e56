// Sequences of moves: fetching where one leads, and listing it.
import {ask, Refusal} from '../api.js';
import {button} from '../controls.js';
import {html} from '../dom.js';
import {notify} from '../notices.js';

/** @import {Line, Position} from '../types.js' */

/**
 * Checks a line that came from the address. One that makes no sense is reported, and gives way to
 * the game's start.
 * @param {Line} line
 * @param {AbortSignal} signal
 * @returns {Promise<Line>} With the moves as the game writes them.
 */
export async function checkedLine(line, signal) {
    if (!line.start && line.moves.length === 0) {
        return line;
    }
    try {
        /** @type {Position} */
        const end = await ask('position', line, signal);
        return {...line, moves: end.played};
    } catch (error) {
        if (!(error instanceof Refusal)) {
            throw error;
        }
        notify(`the link could not be followed: ${error.message}`);
        return {game: line.game, moves: []};
    }
}

/**
 * Numbered moves in a box that scrolls to the current one.
 * @param {string[]} moves
 * @param {{first?: number, current?: number, go?: (ply: number) => unknown}} options The plies are
 *     counted from `first`; with `go` each is a button.
 */
export function moveList(moves, {first = 1, current, go} = {}) {
    const list = html('ol', {class: 'line', tabindex: go ? null : 0}, moves.map((move, i) => {
        const ply = first + i;
        const item = go ? button(move, () => go(ply), {'data-key': ply}) : html('span', {}, move);
        return html('li', {'data-ply': ply, 'aria-current': ply === current && 'step'}, item);
    }));
    requestAnimationFrame(() => {
        const item = list.querySelector('[aria-current]');
        list.scrollTop = item instanceof HTMLElement ? item.offsetTop - list.clientHeight / 2 : 0;
    });
    return list;
}
