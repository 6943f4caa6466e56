// Solves that were asked for. Each has a worker to itself, of which the others know nothing, so
// what they say of its table is put right here.
import {_} from '../i18n.js';
import {keepSolved} from './lenders.js';

/** @import {Outcome} from '../engine/engine.js' */
/** @import {Hand} from '../engine/pool.js' */
/** @import {Table} from '../types.js' */

/** @type {{game: string, hand: Hand} | null} */
let running = null;
/** @type {Map<string, Table>} For each game whose solve is running, or has failed. */
const states = new Map();

/**
 * @param {string} game
 * @param {Hand} hand
 */
async function solve(game, hand) {
    const self = running = {game, hand};
    const state = await hand.run('solve', (now) => now.state === 'building' && states.set(game, now))
        .then(({answer, tables}) => keepSolved(tables).then(() => answer),
            ({message}) => ({state: 'missing', message}));
    hand.end();
    if (running === self) {
        running = null;
        if (state.state === 'ready') {
            states.delete(game);
        } else {
            states.set(game, state);
        }
    }
}

/**
 * Takes over a worker that has answered `solve` and is ready to begin.
 * @param {Outcome} outcome
 * @param {Hand} hand
 */
export function beginSolve({game, answer}, hand) {
    if (running) {
        hand.end();
        if (running.game !== game) {
            throw new Error(_('tables are built one at a time, and {game} is first', {game: running.game}));
        }
    } else {
        states.set(game, answer);
        solve(game, hand);
    }
}

export function solvesNow() {
    return new Map(states);
}

/**
 * @param {string} route
 * @param {Outcome} outcome
 * @param {Map<string, Table>} before As the request began. It cannot have seen a table made since.
 */
export function heedSolves(route, {game, status, answer}, before) {
    if (route === 'cancel' && running?.game === game) {
        running.hand.end();
        running = null;
        states.delete(game);
    }
    const state = states.get(game) ?? (route !== 'cancel' && before.get(game));
    const isAsked = ['table', 'solve', 'cancel'].includes(route);
    if (!state || status !== 200 || (isAsked ? answer : answer.table)?.state === 'ready') {
        return answer;
    }
    return isAsked ? state : answer.table ? {...answer, table: state} : answer;
}
