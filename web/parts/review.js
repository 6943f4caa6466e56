// A game's review: its value from ply to ply as a graph, and for each side the moves to learn from.
import {ask, asRefusal} from '../api.js';
import {button} from '../controls.js';
import {card, html, svg} from '../dom.js';
import {_, n_, sentence} from '../i18n.js';
import {labelsOf} from '../lines.js';
import {attempt} from '../notices.js';
import {sideName, sideOf, together, valueWords} from '../words.js';
import {Chart} from './chart.js';

/**
 * @import {Game, Line, Value} from '../types.js'
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {string} side
 * @property {string} move
 * @property {'opening' | 'best' | 'waste' | 'mistake'} [mark]
 * @property {number} [wasted]
 * @property {Value & {move: string}} [best]
 * @typedef {Judgement & Value} Judged
 * @typedef {{ply: number, better: string[], answer: string[]}} Lesson
 * @typedef {{accuracy: number, starts_lost: boolean, lessons: Lesson[]} | null} Critique
 * @typedef {{move: Judged, label: string, better: string[], answer: string[]}} Fault
 * @typedef {{moves: Judged[], sides?: Critique[], faults: Fault[], refusal?: string}} Review
 */

/**
 * @param {Game} game
 * @param {Line} line
 * @param {{record?: string, notation?: string}} source Of a game that was played elsewhere.
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export async function fetchReview(game, line, {record, notation}, signal) {
    const review = await ask('review', {...line, record, notation, lines: true}, signal).catch(asRefusal);
    /** @type {Review} */
    const {moves = [], sides = []} = review;
    const lessons = sides.flatMap((side) => side?.lessons ?? []);
    const faults = moves.flatMap((move) => {
        const lesson = lessons.find(({ply}) => ply === move.ply);
        const {better = [`${move.best?.move}`], answer = []} = lesson ?? {};
        return lesson || move.mark === 'mistake' ? [{move, better, answer}] : [];
    });
    const ways = faults.flatMap(({move, better, answer}) =>
        [better, [move.move, ...answer]].map((more) => [...line.moves.slice(0, move.ply - 1), ...more]));
    const {lines} = await labelsOf(game, {...line, moves: []}, ways, signal);
    return {
        moves, sides, refusal: review.message,
        faults: faults.map(({move}, i) => {
            const [label, ...answer] = lines[2 * i + 1].slice(move.ply - 1);
            return {move, label, better: lines[2 * i].slice(move.ply - 1), answer};
        }),
    };
}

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
function drawGraph(game, {moves, faults}, current) {
    const chart = new Chart(_('The value of the game, ply by ply'), {last: moves.length, unit: _('plies')},
        [[1, _('won')], [0.5, _('level')], [0, _('won')]]);
    const points = [[0, heightOf(moves[0].best, moves[0].side, 0)],
        ...moves.map((move) => [move.ply, heightOf(move, move.side, 1)])];
    chart.plot([[0, 0.5], ...points, [moves.length, 0.5]], 'area');
    chart.element.append(...game.sides.map((side, i) =>
        svg('text', {class: 'zone', x: chart.x(0) + 5, y: chart.y(i ? 0.07 : 0.93)},
            _('{side} winning', {side: _(side)}))));
    if (current !== null) {
        chart.mark(current);
    }
    chart.plot(points, 'curve');
    for (const {ply, mark} of moves.filter((move) => move.mark === 'waste' || move.mark === 'mistake')) {
        const transform = `translate(${chart.x(ply)} ${chart.y(points[ply][1])})`;
        const r = mark === 'mistake' ? 7 : faults.some(({move}) => move.ply === ply) ? 5 : 2.6;
        chart.element.append(svg('g', {class: mark, transform}, svg('circle', {r}),
            mark === 'mistake' && svg('path', {d: 'M-3-3 3 3M3-3-3 3'})));
    }
    return chart;
}

/**
 * @param {Fault} fault
 * @param {(ply: number) => unknown} go
 */
function faultItem({move, label, better, answer}, go) {
    const click = () => attempt(() => go(move.ply - 1));
    return html('li', {}, html('button', {type: 'button', class: move.mark, 'data-key': move.ply, click},
        html('b', {}, `${move.mark === 'mistake' ? '✕' : '○'} ${move.ply}. ${label}`),
        html('span', {}, _('From {before} to {after}.',
            {before: valueWords(move.best ?? {}), after: valueWords(move)})),
        answer.length > 0 && html('small', {}, _('It allows: {moves}', {moves: answer.join(' ')})),
        html('small', {}, _('Better: {moves}', {moves: better.join(' ')}))));
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {number} side
 * @param {(ply: number) => unknown} go
 */
function sideSection(game, {moves, sides, faults}, side, go) {
    const critique = sides?.[side];
    const own = moves.filter((move) => sideOf(move.side) === side);
    const mistakes = own.filter(({mark}) => mark === 'mistake').length;
    const wasted = own.reduce((sum, move) => sum + (move.wasted ?? 0), 0);
    const items = faults.filter(({move}) => own.includes(move)).map((fault) => faultItem(fault, go));
    // A side that is lost throughout can make no mistake, and to count none would flatter it.
    const sums = [
        (mistakes > 0 || !critique?.starts_lost) &&
            `✕ ${n_('{count} mistake', '{count} mistakes', mistakes)}`,
        `○ ${n_('{count} ply wasted', '{count} plies wasted', wasted)}`,
    ];
    return critique && html('section', {class: 'critique'},
        html('h3', {}, _('{side}: accuracy {percent}%',
            {side: sideName(game, side), percent: Math.floor(critique.accuracy)})),
        html('p', {class: 'quiet'}, sums.filter(Boolean).join(' · ')),
        critique.starts_lost && html('p', {class: 'quiet'},
            _('This side starts lost against the best play, so its moves count by how long they hold out.')),
        items.length > 0 && html('ul', {class: 'mistakes'}, items));
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {{current?: number, go: (ply: number) => unknown, again: () => unknown}} options The ply on
 *     the board, if any; what shows the position after so many; and what asks for the review anew.
 */
export function reviewCard(game, review, {current, go, again}) {
    const heading = _('How the game went');
    const unjudged = review.moves.filter(({mark}) => !mark).length;
    if (unjudged === review.moves.length) {
        const cause = review.refusal ?? _('the table could judge none of its moves');
        return card(heading, html('p', {class: 'quiet'}, sentence(cause)),
            review.refusal && button(_('Try again'), again));
    }
    const chart = drawGraph(game, review, current ?? null);
    chart.element.classList.add('pressable');
    chart.element.addEventListener('click', (event) => attempt(() => go(chart.countAt(event))));
    return card(heading, chart.element,
        unjudged > 0 && html('p', {class: 'quiet'}, together(
            n_('The table cannot judge {count} move.', 'The table cannot judge {count} moves.', unjudged),
            _('What is undecided is drawn as level.'))),
        [0, 1].map((side) => sideSection(game, review, side, go)));
}
