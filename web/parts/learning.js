// What a matchbox machine has learnt, in figures and as a curve.
import {card, html} from '../dom.js';
import {_, n_} from '../i18n.js';
import {Chart} from './chart.js';
import {figureList, percent} from './figures.js';

/**
 * @import {Game} from '../types.js'
 * @import {Report} from './machine.js'
 *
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

/**
 * The exact chances of losing. Where they were not worked out all along, as in a big game or in a
 * file from elsewhere, the share of games lost is drawn too.
 * @param {Point[]} curve
 * @param {Figures} now
 */
function seriesOf(curve, now) {
    /** @param {'loss_to_random' | 'loss_to_best'} name */
    const pointsOf = (name) =>
        curve.flatMap((point) => point[name] === null ? [] : [[point.games, point[name]]]);
    const chances = now.loss_to_random === null ? [] : [{
        style: 'curve second', points: pointsOf('loss_to_best'),
        words: _('Loses to the best opponent: {share}', {share: percent(now.loss_to_best ?? 0)}),
    }, {
        style: 'curve', points: pointsOf('loss_to_random'),
        words: _('Loses to a random one: {share}', {share: percent(now.loss_to_random)}),
    }];
    const lost = {
        style: chances.length > 0 ? 'curve third' : 'curve', words: _('Share of its games lost so far'),
        points: curve.filter(({games}) => games > 0).map(({games, losses}) => [games, losses / games]),
    };
    return curve.every((point) => point.loss_to_random !== null) ? chances : [lost, ...chances];
}

/**
 * The library calls any play of a lost side perfect, for none could do better. That earns no tick.
 * @param {Game} game
 * @param {Report} report
 */
function verdicts({sides}, {side, given_up: givenUp, figures}) {
    const {unbeatable, unbeatable_after: after, perfect} = figures;
    const praise = (/** @type {string} */ words) => html('p', {class: 'verdict'}, '✓ ', words);
    const caution = (/** @type {string} */ words) => html('p', {class: 'caution'}, words);
    const nameOf = (/** @type {string} */ which) => _(sides[Number(which === 'second')]);
    return [
        unbeatable && praise(after ? _('Unbeatable since game {game}', {game: after}) : _('Unbeatable')),
        !unbeatable && perfect && (side === 'both' ? praise(_('Always wins with the side that can')) :
            caution(_('Best play beats {side}, whatever the machine learns.', {side: nameOf(side)}))),
        givenUp && caution(givenUp === 'both' ? _('Its first box is empty, so it resigns every game.') :
            _('Its first box is empty, so as {side} it resigns every game.', {side: nameOf(givenUp)})),
    ];
}

/**
 * @param {Game} game
 * @param {Report} report
 */
export function learningCard(game, report) {
    const {figures, curve} = report;
    const series = seriesOf(curve, figures);
    const chart = new Chart(
        n_('The learning curve over {count} game', 'The learning curve over {count} games', figures.games),
        {last: Math.max(figures.games, 10), unit: _('games')}, [1, 0.5, 0].map((at) => [at, percent(at)]));
    if (figures.unbeatable_after) {
        chart.mark(figures.unbeatable_after);
    }
    for (const {points, style} of series) {
        chart.plot(points, style);
        chart.plot([...points.slice(-1), ...points.slice(-1)], `${style} tip`);
    }
    return card(_('What it has learnt'),
        figureList([[_('played'), figures.games], [_('lost'), figures.losses], [_('beads'), figures.beads],
            [_('losing beads'), figures.losing_beads]]),
        verdicts(game, report),
        chart.element,
        html('ul', {class: 'legend'}, series.map((each) => html('li', {class: each.style}, each.words))),
        curve.length === 1 && figures.games > 0 && html('p', {class: 'quiet'},
            _('Its file has no record of the games so far, so the curve begins here.')));
}
