// What is known of a position: its moves ranked, and the best line from it.
import {ask} from '../api.js';
import {card, html} from '../dom.js';
import {_, n_} from '../i18n.js';
import {labelsOf} from '../lines.js';
import {attempt} from '../notices.js';
import {isKnown, plies, sameValue, sideName, together, valueChip} from '../words.js';
import {moveList} from './line.js';

/**
 * @import {Choice, Game, Line, Move, Position} from '../types.js'
 * @typedef {{moves: string[], labels: string[], isGuess: boolean, goesOn: boolean, remark: string}} Onward
 */

const SEARCH_PLAYER = 'search:time=400';
/** A search's score for a win at once, the least that it gives for any, and the most for a guess. */
const [SCORE_WIN, SCORE_PROVEN, SCORE_GUESSED] = [30000, 20000, 10000];

/**
 * @param {Game} game
 * @param {Position} position
 * @param {{play: (move: string) => unknown, point: (move: string | null) => void}} board
 */
export function rankingCard(game, position, {play, point}) {
    const unpoint = () => point(null);
    /** @param {Move} move */
    const item = (move) => html('li', {}, html('button', {
        type: 'button', 'data-key': move.move,
        class: isKnown(move) && sameValue(move, position.moves[0]) && 'best',
        click: () => attempt(() => play(move.move)),
        pointerenter: () => point(move.move), pointerleave: unpoint, blur: unpoint,
        focus: (event) => /** @type {Element} */ (event.target).matches(':focus-visible') && point(move.move),
    }, html('span', {}, move.label, move.repeats && html('small', {}, ` ${_('repeats')}`)),
    move.result && valueChip(move)));
    return position.moves.length > 0 && card(position.result ? _('Every move, best first') : _('Every move'),
        html('ol', {class: 'ranking'}, position.moves.map(item)),
        position.result && game.view && html('p', {class: 'quiet'},
            _('On the board, W5 wins and L8 loses in so many plies, D draws and ? is undecided.')));
}

/**
 * @param {Game} game
 * @param {number} turn
 * @param {number} score For the side to move.
 */
function scoreWords(game, turn, score) {
    const side = sideName(game, score > 0 ? turn : 1 - turn);
    if (Math.abs(score) > SCORE_PROVEN) {
        return n_('It found a win for {side} in {count} ply.', 'It found a win for {side} in {count} plies.',
            SCORE_WIN - Math.abs(score), {side});
    }
    return score === 0 ? _('It finds neither side ahead.') :
        _('Its guess favours {side} by {score}, on a scale from 0, which is level, to {most}.',
            {side, score: Math.abs(score), most: SCORE_GUESSED});
}

/**
 * The table's best line or, where it has none, a search's.
 * @param {Game} game
 * @param {Line} line
 * @param {Position} position To which it leads.
 * @param {AbortSignal} signal
 * @returns {Promise<Onward>}
 */
export async function findOnward(game, line, position, signal) {
    const onward = {moves: [''], isGuess: !isKnown(position), goesOn: false, remark: ''};
    if (onward.isGuess) {
        /** @type {Choice} */
        const {move, search} = await ask('move', {...line, player: SEARCH_PLAYER}, signal);
        onward.moves = search?.line[0] === move ? search.line : [`${move}`];
        onward.remark = search ? together(
            n_('Searched {count} ply deep.', 'Searched {count} plies deep.', search.depth),
            scoreWords(game, position.turn, search.score)) : '';
    } else {
        const best = await ask('line', line, signal);
        [onward.moves, onward.goesOn] = [best.line, !best.winner];
    }
    const {lines: [labels]} = await labelsOf(game, line, [onward.moves], signal);
    return {...onward, labels};
}

/**
 * @param {Onward} onward
 * @param {number} from The plies before it.
 * @param {(moves: string[]) => unknown} play
 */
export function onwardCard({moves, labels, isGuess, goesOn, remark}, from, play) {
    const heading = goesOn ? _('How the best line begins') :
        _('Best line: {plies}', {plies: plies(moves.length)});
    return card(isGuess ? _('Best guess') : heading,
        remark && html('p', {class: 'quiet'}, remark),
        moveList(labels, {first: from + 1, go: (ply) => play(moves.slice(0, ply - from))}));
}
