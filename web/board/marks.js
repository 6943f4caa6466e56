// Each legal move's value, as a badge where the move goes.
import {svg} from '../dom.js';
import {isKnown, sameValue, valueSign} from '../words.js';
import {handSpot, heading, shifted, translate} from './layout.js';
import {drawPiece} from './pieces.js';

/**
 * @import {Layout, Point} from './layout.js'
 * @import {Placed} from './board.js'
 */

const HEIGHT = 18;

/**
 * A badge, with a tail that points back at where the move comes from, or with the piece to drop.
 * @param {Placed} move
 * @param {{at: Point, scale: number, onward?: Point, piece?: SVGElement}} place
 * @param {boolean} best
 */
function badge(move, {at, scale, onward, piece}, best) {
    const text = valueSign(move);
    const width = (text.startsWith('W') ? 13 : 10) + text.length * 7.4;
    const tail = onward && shifted({x: 0, y: 0}, onward, -(14 + Math.abs(onward.x) * width * 0.4));
    return svg('g', {
        class: `badge ${move.result}${best ? ' best' : ''}`,
        transform: `${translate(at)} scale(${scale})`,
    }, tail && svg('path', {d: `M0 0L${tail.x} ${tail.y}`}),
    svg('rect', {x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: best ? 4 : HEIGHT / 2}),
    svg('text', {}, text),
    piece && svg('g', {transform: `translate(${-width / 2 - 8} 0) scale(.21)`}, piece));
}

/**
 * Moves that share a target keep apart: a step stays at the edge that it comes in by, and drops
 * stack up in the middle.
 * @param {Layout} layout
 * @param {Placed} move
 * @param {Placed[]} rivals The moves with the same target, this one too.
 * @param {boolean} chosen Whether only the chosen piece's moves are shown.
 */
function placeOf(layout, move, rivals, chosen) {
    const to = layout.centre(move.target ?? '');
    if (move.source && !chosen && move.view?.kind !== 'drop') {
        const from = layout.centre(move.source);
        const onward = heading(from, to);
        if (move.view?.kind === 'push') {
            return {at: shifted(from, onward, 33), scale: 1};
        }
        const back = onward.x && onward.y ? 45 : 40;
        return {at: shifted(to, onward, -back), scale: layout.view.hands ? 1 : 1.25, onward};
    }
    const stacked = rivals.filter((rival) => chosen || !rival.source || rival.view?.kind === 'drop');
    const isDrop = move.view?.kind === 'drop' && !chosen;
    const scale = (isDrop ? rivals : stacked).length > 1 ? 0.95 : 1.6;
    const place = stacked.indexOf(move) - (stacked.length - 1) / 2;
    const at = shifted(to, {x: 0, y: HEIGHT}, place);
    const dropped = isDrop && layout.view.hands?.flat()
        .find((piece) => handSpot(piece.side, piece.symbol) === move.source);
    return dropped ? {at: {x: at.x + 7 * scale, y: at.y}, scale, piece: drawPiece(dropped, layout.flipped)} :
        {at, scale};
}

/**
 * @param {Layout} layout
 * @param {Placed[]} moves Best first.
 * @param {string | null} chosen A spot whose moves alone are to be marked.
 */
export function drawMarks(layout, moves, chosen) {
    const shown = moves.filter((move) =>
        move.result && move.target && (!chosen || move.source === chosen));
    return shown.map((move) => {
        const rivals = shown.filter((rival) => rival.target === move.target);
        const isBest = isKnown(move) && sameValue(move, moves[0]);
        return badge(move, placeOf(layout, move, rivals, chosen !== null), isBest);
    }).reverse();
}
