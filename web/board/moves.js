// A small board that shows how a piece moves.
import {svg} from '../dom.js';
import {N_} from '../i18n.js';
import {square} from './drawing.js';
import {CELL, translate} from './layout.js';
import {drawPiece} from './pieces.js';

/** @import {Kind, Stride} from '../types.js' */

/** The longest leap of any piece. */
const FARTHEST = 3;

export const MOVES_KEY = N_('A dot shows where a piece moves and captures, a ring where it only moves, ' +
    'and a cross where it only captures. It slides along a line, and hops along a dashed one.');

/** @param {Stride} stride */
function lengthOf({right, up}) {
    return Math.max(Math.abs(right), Math.abs(up));
}

/**
 * @param {Stride} stride
 * @param {number} reach Cells from the middle to the edge.
 */
function drawStride(stride, reach) {
    const {right, up, moves, captures, gait, range} = stride;
    const times = Math.min(range || reach, Math.floor(reach / lengthOf(stride)));
    const [x, y] = [right * CELL, -up * CELL];
    const hops = gait.startsWith('hops');
    const end = times + (range ? 0 : 0.45 / lengthOf(stride));
    const stops = Array.from({length: times}, (_, i) => i + 1).filter((stop) => !hops || stop > 1);
    return svg('g', {class: `stride ${hops ? 'hops' : ''}`},
        range !== 1 && svg('path', {class: 'way', d: `M0 0L${x * end} ${y * end}`}),
        stops.map((stop) => {
            const transform = translate({x: x * stop, y: y * stop});
            return moves ? svg('circle', {class: captures ? 'both' : 'moves', r: 26, transform}) :
                svg('path', {class: 'captures', d: 'M-22-22 22 22M22-22-22 22', transform});
        }));
}

/** @param {Kind} kind */
export function movesDiagram(kind) {
    const reach = Math.min(FARTHEST,
        Math.max(2, ...kind.strides.map((stride) => lengthOf(stride) * (stride.range || FARTHEST))));
    const side = 2 * reach + 1;
    const cells = Array.from({length: side * side}, (_, i) => square(
        {x: (i % side - reach) * CELL, y: (Math.floor(i / side) - reach) * CELL},
        `cell shade-${i % 2}`));
    const viewBox = [-side / 2, -side / 2, side, side].map((length) => length * CELL).join(' ');
    return svg('svg', {class: 'icon diagram', viewBox, 'aria-hidden': 'true'}, cells,
        kind.strides.map((stride) => drawStride(stride, reach)),
        svg('g', {transform: 'scale(1.35)'}, drawPiece({...kind, steps: []}, false)));
}
