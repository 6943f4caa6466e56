// What a matchbox machine has learnt, in figures and as a curve.
import {card, html} from '../dom.js';
import {counted} from '../words.js';
import {Chart} from './chart.js';

/**
 * @typedef {object} Point
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} loss_to_random
 * @property {number | null} loss_to_best
 *
 * @typedef {object} Findings
 * @property {number} boxes
 * @property {number} beads
 * @property {number | null} losing_beads
 * @property {boolean | null} unbeatable
 * @property {number | null} unbeatable_after
 * @property {boolean | null} perfect
 * @typedef {Point & Findings} Figures
 */

/** @param {number | null} chance */
function percent(chance) {
    return chance && chance < 0.001 ? 'under 0.1%' : `${Number(((chance ?? 0) * 100).toFixed(1))}%`;
}

/**
 * The exact chances of losing or, in a game too big for those, the share of games lost.
 * @param {Point[]} curve
 * @param {Figures} now
 */
function seriesOf(curve, now) {
    if (now.loss_to_random === null) {
        const points = curve.filter(({games}) => games > 0).map(({games, losses}) => [games, losses / games]);
        return [{style: 'curve', words: 'Share of its games lost so far', points}];
    }
    /** @param {'loss_to_random' | 'loss_to_best'} name */
    const pointsOf = (name) =>
        curve.flatMap((point) => point[name] === null ? [] : [[point.games, point[name]]]);
    return [{
        style: 'curve second', points: pointsOf('loss_to_best'),
        words: `Loses to the best opponent: ${percent(now.loss_to_best)}`,
    }, {
        style: 'curve', points: pointsOf('loss_to_random'),
        words: `Loses to a random one: ${percent(now.loss_to_random)}`,
    }];
}

/** @param {Figures} figures */
function verdict({unbeatable, unbeatable_after: after, perfect}) {
    if (unbeatable) {
        return after ? `✓ Unbeatable since game ${after.toLocaleString('en')}` : '✓ Unbeatable';
    }
    return perfect && '✓ Perfect: its side loses against best play, whatever it learns';
}

/**
 * @param {Figures} figures
 * @param {Point[]} curve
 */
export function learningCard(figures, curve) {
    const series = seriesOf(curve, figures);
    const chart = new Chart(`The learning curve over ${counted(figures.games, 'game')}`,
        {last: Math.max(figures.games, 10), unit: 'games'}, [[1, '100%'], [0.5, '50%'], [0, '0%']]);
    if (figures.unbeatable_after) {
        chart.mark(figures.unbeatable_after);
    }
    for (const {points, style} of series) {
        chart.plot(points, style);
        chart.plot([...points.slice(-1), ...points.slice(-1)], `${style} tip`);
    }
    /** @type {[string, number | null][]} */
    const counts = [['played', figures.games], ['lost', figures.losses], ['beads', figures.beads],
        ['losing beads', figures.losing_beads]];
    const words = verdict(figures);
    return card('What it has learnt',
        html('dl', {class: 'figures'}, counts.map(([name, count]) => count !== null &&
            html('div', {}, html('dt', {}, name), html('dd', {}, count.toLocaleString('en'))))),
        words && html('p', {class: 'verdict'}, words),
        chart.element,
        html('ul', {class: 'legend'}, series.map((each) => html('li', {class: each.style}, each.words))));
}
