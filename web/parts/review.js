// A game's value from ply to ply, as a graph with the mistakes marked and listed.
import {card, html, svg} from '../dom.js';
import {attempt} from '../notices.js';
import {counted, plies, sideOf, valueWords} from '../words.js';
import {Chart} from './chart.js';

/**
 * @import {Game, Value} from '../types.js'
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {string} side
 * @property {string} move
 * @property {'best' | 'waste' | 'mistake'} [mark]
 * @property {number} [wasted]
 * @property {Value & {move: string}} [best]
 * @typedef {Judgement & Value} Judged
 * @typedef {{plies: number, moves: Judged[]}} Review
 */

/**
 * From 0, where the second side has won, to 1, where the first has. A far-off win lies nearer the
 * middle, but always clear of it.
 * @param {Value | undefined} value The mover's.
 * @param {string} mover
 * @param {number} made How many of the value's plies have been played.
 */
function heightOf(value, mover, made) {
    if (!value?.plies) {
        return 0.5;
    }
    const nearness = 0.2 + 0.8 / (1 + (value.plies - made) / 20);
    return 0.5 + ((value.result === 'win') === (mover === 'first') ? nearness : -nearness) / 2;
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {number | null} current
 */
function drawGraph(game, {moves}, current) {
    const mistakes = moves.filter(({mark}) => mark === 'mistake');
    const chart = new Chart(`The game's value, with ${counted(mistakes.length, 'mistake')} marked`,
        {last: moves.length, unit: 'plies'}, [[1, 'won'], [0.5, 'level'], [0, 'won']]);
    const points = [[0, heightOf(moves[0].best, moves[0].side, 0)],
        ...moves.map((move) => [move.ply, heightOf(move, move.side, 1)])];
    chart.plot([[0, 0.5], ...points, [moves.length, 0.5]], 'area');
    chart.element.append(...game.sides.map((side, i) =>
        svg('text', {class: 'zone', x: chart.x(0) + 5, y: chart.y(i ? 0.07 : 0.93)}, `${side} winning`)));
    if (current !== null) {
        chart.mark(current);
    }
    chart.plot(points, 'curve');
    for (const {ply, mark} of moves.filter((move) => move.mark && move.mark !== 'best')) {
        const transform = `translate(${chart.x(ply)} ${chart.y(points[ply][1])})`;
        chart.element.append(svg('g', {class: mark, transform}, mark === 'waste' ? svg('circle', {r: 2.6}) :
            [svg('circle', {r: 7}), svg('path', {d: 'M-3-3 3 3M3-3-3 3'})]));
    }
    return chart;
}

/**
 * @param {Value} played
 * @param {Value} best
 */
function fault(played, best) {
    const before = best.result === 'undecided' ? 'open game' : best.result;
    return `${before} became ${played.result === 'undecided' ? 'undecided' : `a ${valueWords(played)}`}`;
}

/**
 * @param {Game} game
 * @param {Judged} move
 * @param {(ply: number) => unknown} go
 */
function mistakeItem(game, move, go) {
    const best = /** @type {Value & {move: string}} */ (move.best);
    return html('li', {}, html('button',
        {type: 'button', 'data-key': move.ply, click: () => attempt(() => go(move.ply - 1))},
        html('b', {}, `✕ ${move.ply}. ${move.move}`),
        html('span', {}, `${game.sides[sideOf(move.side)]}’s ${fault(move, best)}. ` +
            `Best was ${best.move} (${valueWords(best)}).`)));
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {number | null} current The ply on the board, if any.
 * @param {(ply: number) => unknown} go Shows the position after that many plies.
 */
export function reviewCard(game, review, current, go) {
    if (review.plies === 0 || !review.moves.every(({mark}) => mark)) {
        return null;
    }
    const chart = drawGraph(game, review, current);
    chart.element.classList.add('pressable');
    chart.element.addEventListener('click', (event) => attempt(() => go(chart.countAt(event))));
    const mistakes = review.moves.filter(({mark}) => mark === 'mistake');
    const wasted = review.moves.reduce((sum, move) => sum + (move.wasted ?? 0), 0);
    return card('How the game went', chart.element,
        html('p', {class: 'quiet'},
            `✕ ${counted(mistakes.length, 'mistake')} · ○ ${plies(wasted)} wasted`),
        mistakes.length > 0 &&
            html('ul', {class: 'mistakes'}, mistakes.map((move) => mistakeItem(game, move, go))));
}
