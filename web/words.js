// Values and verdicts in words. Colour only ever repeats what these say.
import {html} from './dom.js';
import {_, language, n_, sentence} from './i18n.js';

/** @import {Game, Position, Value} from './types.js' */

/** @param {number} count */
export function plies(count) {
    return n_('{count} ply', '{count} plies', count);
}

/** @param {string[]} items "a, b and c" */
export function listed(items) {
    return new Intl.ListFormat(language()).format(items);
}

/** @param {(string | false | null | undefined)[]} sentences Japanese has no space between them. */
export function together(...sentences) {
    return sentences.filter(Boolean).join(language() === 'ja' ? '' : ' ');
}

/**
 * @param {Game} game
 * @param {number} side
 */
export function sideName(game, side) {
    return _(game.sides[side]);
}

/** @param {Value} value "win in 5", "draw" */
export function valueWords({result, plies: count, proven}) {
    const words = result && {
        win: count ? _('win in {count}', {count}) : _('win'),
        loss: count ? _('loss in {count}', {count}) : _('loss'),
        draw: _('draw'),
        undecided: _('undecided'),
    }[result];
    return proven === false ? _('{value}, unproven', {value: words}) : words ?? '';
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

/** @param {number} side Gives its name in the API and in addresses. */
export function seatOf(side) {
    return side ? 'second' : 'first';
}

/** @param {string} winner 'first' or 'second' */
export function sideOf(winner) {
    return winner === 'first' ? 0 : 1;
}

/**
 * The moves that the last side to move has made in a row: more than one after an extra turn.
 * @param {Position} position
 */
export function lastTurn({played, labels = played, movers}) {
    const side = movers[movers.length - 1];
    const [first = '', ...rest] = labels.slice(movers.lastIndexOf(1 - side) + 1)
        .map((move) => isPass(move) ? _('a pass') : move);
    return {side, moves: rest.reduce((moves, move) => _('{moves}, then {move}', {moves, move}), first)};
}

/**
 * Who repeated what, if that ended the game.
 * @param {Game} game
 * @param {Partial<Position>} end
 */
function repetition(game, {repeated = [], played = [], labels = played, movers = []}) {
    const times = repeated.map((ply) => ply ? _('after ply {ply}', {ply}) : _('at the start'));
    return times.length > 0 && _('{side} played {move}, which brought back the position that stood {times}.',
        {side: sideName(game, movers[movers.length - 1]), move: labels.at(-1), times: listed(times)});
}

/**
 * How a finished game ended: a heading and the reason.
 * @param {Game} game
 * @param {Partial<Position>} end
 * @param {string[]} headings For a win by each side.
 */
export function ending(game, end, headings = game.sides.map((side) => _('{side} won', {side: _(side)}))) {
    const heading = !end.winner || end.winner === 'draw' ? _('A draw') : headings[sideOf(end.winner)];
    const reason = end.reason ? _(end.reason) : _('the game is over');
    return [heading, together(sentence(reason), repetition(game, end))];
}

/**
 * What the table says of a position that goes on.
 * @param {Game} game
 * @param {Position} position
 */
export function outlook(game, {result, plies: count, proven, turn}) {
    if (result === 'win' || result === 'loss') {
        const side = sideName(game, result === 'win' ? turn : 1 - turn);
        return together(
            n_('{side} can force a win in {count} ply.', '{side} can force a win in {count} plies.',
                count ?? 0, {side}),
            proven === false && _('That is unproven: a repetition may spoil it.'));
    }
    if (result === 'undecided') {
        return _('Undecided: it depends on what is repeated.');
    }
    return result ? together(_('A draw with best play.'), proven === false && _('That is unproven.')) : '';
}
