// The figures of `plywise stats`, as cards.
import {addressOf} from '../address.js';
import {moveLabel} from '../board/board.js';
import {card, html} from '../dom.js';
import {_, n_, numeral} from '../i18n.js';
import {figureList, percent} from '../parts/figures.js';
import {sameValue, together, valueChip} from '../words.js';

/**
 * @import {Game, Position} from '../types.js'
 *
 * @typedef {object} Census
 * @property {{left_out?: string}} start
 * @property {'reachable' | 'table'} counted
 * @property {boolean} exact
 * @property {number} positions
 * @property {number | null} reachable_up_to_symmetry
 * @property {number} wins
 * @property {number} losses
 * @property {number | null} won_by_first
 * @property {number | null} won_by_second
 * @property {{mean: number}} branching
 * @property {{position: string, plies: number}[]} longest_wins
 *
 * @typedef {object} Level
 * @property {number} random_moves
 * @property {number} games
 * @property {number} first
 * @property {number} second
 * @property {number} unfinished
 * @property {{median: number}} plies
 * @property {number} swings
 *
 * @typedef {{only_one_good_move: number, play: Level[]}} Balance
 */

/** A part of a bar that is smaller has no room for its figure. */
const LEAST_LABELLED = 0.22;

/** @param {number} number */
function tenths(number) {
    return numeral(Math.round(number * 10) / 10);
}

/**
 * @param {string[]} names Of the first part, the draws and the last part.
 * @param {number[]} counts The first part's and the last's.
 * @param {number} total
 */
function bar(names, [first, last], total) {
    const shares = [first, total - first - last, last].map((count) => count / (total || 1));
    const words = names.map((name, i) => `${name}: ${percent(shares[i])}`).join(', ');
    const parts = shares.map((share, i) => {
        const part = html('span', {class: `part-${i}`}, share >= LEAST_LABELLED && percent(share, 0));
        part.style.flexGrow = `${share}`;
        return part;
    });
    return html('div', {class: 'bar', role: 'img', 'aria-label': words, title: words}, parts);
}

/** @param {string[]} names As for a bar. */
function key(names) {
    return html('ul', {class: 'key'},
        names.map((name, i) => html('li', {}, html('i', {class: `part-${i}`}), name)));
}

/** @param {Game} game */
function outcomeNames({sides}) {
    const [first, second] = sides.map((side) => _('{side} wins', {side: _(side)}));
    return [first, _('Drawn'), second];
}

/**
 * @param {Game} game
 * @param {Position} start
 */
export function firstMovesCard(game, {moves, turn}) {
    const leaders = moves.filter((move, i) => i === 0 || !sameValue(move, moves[i - 1]));
    const count = (/** @type {string} */ result) => moves.filter((move) => move.result === result).length;
    const [wins, losses, all] = [count('win'), count('loss'), moves.length];
    const words = moves.every(({result}) => result === moves[0].result) ?
        _('The first move settles nothing: all have the same result.') : wins > 0 ?
            n_('The first move settles the game: {count} of the {all} wins by force.',
                'The first move settles the game: {count} of the {all} win by force.', wins, {all}) :
            n_('The first move can lose the game: {count} of the {all} does.',
                'The first move can lose the game: {count} of the {all} do.', losses, {all});
    return card(_('First moves, for {side}', {side: _(game.sides[turn])}), html('p', {}, words),
        html('dl', {class: 'openings'}, leaders.flatMap((leader) => [
            html('dt', {}, valueChip(leader)),
            html('dd', {}, moves.filter((move) => sameValue(move, leader)).map(moveLabel).join(', ')),
        ])));
}

/**
 * @param {Game} game
 * @param {Census} census
 */
export function positionsCard(game, census) {
    const {positions, exact, longest_wins: [longest], start} = census;
    const isWalked = census.counted === 'reachable';
    const names = isWalked ? outcomeNames(game) : [_('The mover wins'), _('Drawn'), _('The mover loses')];
    const scope = isWalked ? _('All that can be reached from the start, by their result with best play.') :
        exact ? _('Too many to walk through here. These are the table’s: unfinished, and reachable or not.') :
            _('Too many to count here. These are estimates from a sample of the table’s positions.');
    return card(_('Positions'),
        figureList([
            [_('positions'), exact ? positions : `≈ ${numeral(Number(positions.toPrecision(3)))}`],
            [_('up to symmetry'), census.reachable_up_to_symmetry],
            [_('moves in each'), tenths(census.branching.mean)],
        ]),
        bar(names, [census.won_by_first ?? census.wins, census.won_by_second ?? census.losses], positions),
        key(names), html('p', {class: 'quiet'}, scope),
        start.left_out && html('p', {class: 'quiet'},
            _('The table leaves out what only a game’s history can tell: {rules}.', {rules: start.left_out})),
        longest && html('a', {href: addressOf('explore', {game: game.name, start: longest.position})},
            n_('See a win that takes {count} ply', 'See a win that takes {count} plies', longest.plies)));
}

/**
 * @param {Game} game
 * @param {Balance} balance
 */
export function balanceCard(game, {play, only_one_good_move: onlyMoves}) {
    const names = outcomeNames(game);
    const headings = [_('Random moves'), _('Results'), _('Plies'), _('Swings')];
    const unfinished = play.reduce((sum, level) => sum + level.unfinished, 0);
    return card(_('Balance'),
        html('table', {class: 'balance'},
            html('tr', {}, headings.map((heading) => html('th', {scope: 'col'}, heading))),
            play.map((level) => html('tr', {},
                html('th', {scope: 'row'}, percent(level.random_moves)),
                html('td', {}, bar(names, [level.first, level.second], level.games)),
                html('td', {}, numeral(level.plies.median)),
                html('td', {}, tenths(level.swings))))),
        key(names),
        html('p', {class: 'quiet'}, together(
            _('Each row is {games} games between players who make a best move, or else a random one. ' +
                'Plies are the median. Swings are the moves of a game that change its true result.', play[0]),
            unfinished > 0 && n_('The draws include {count} game that was cut off.',
                'The draws include {count} games that were cut off.', unfinished))),
        html('p', {}, _('In the second row, {share} of the choices that matter have only one good move.',
            {share: percent(onlyMoves, 0)})));
}
