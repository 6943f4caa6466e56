// The parts of a board's drawing, none of which react to anything.
import {svg} from '../dom.js';
import {_} from '../i18n.js';
import {CELL, HAND_WIDTH, handSpot, heading, shifted, spotsOf, translate, vectorOf} from './layout.js';
import {drawPiece} from './pieces.js';

/**
 * @import {MoveView} from '../types.js'
 * @import {Layout, Point} from './layout.js'
 */

/**
 * @param {Point} centre
 * @param {string} style
 * @param {number} size
 * @param {number} rx The radius of its corners.
 */
export function square(centre, style, size = CELL - 4, rx = 8) {
    const [x, y] = [centre.x - size / 2, centre.y - size / 2];
    return svg('rect', {class: style, x, y, width: size, height: size, rx});
}

/** @param {Layout} layout */
function drawLabels(layout) {
    const {columns, column_labels: files, row_labels: ranks} = layout.view;
    const away = layout.rim + 7 + layout.labelWidth / 2;
    return svg('g', {class: 'labels', 'font-size': 14 * layout.labelWidth / 24},
        files.map((text, i) => svg('text', {x: layout.cell(i).x, y: layout.height + away}, text)),
        ranks.map((text, i) => {
            const {y} = layout.cell(i * columns);
            return svg('text', layout.crowded ? {class: 'within', x: 3, y: y - 38} : {x: -away, y}, text);
        }));
}

/**
 * @param {Layout} layout
 * @param {number} side
 * @param {string} owner
 */
function drawTray(layout, side, owner) {
    const {centre, length, way} = layout.tray(side);
    const [width, height] = way.x ? [length, layout.handWidth] : [layout.handWidth, length];
    const [x, y] = [centre.x - width / 2, centre.y - height / 2];
    return svg('g', {}, svg('rect', {class: 'tray', 'data-tray': side, x, y, width, height, rx: 12}),
        svg('text', {class: 'labels', ...shifted(centre, way, length / 2 + (way.x ? 34 : 14))}, owner));
}

/**
 * The empty board, with its labels and trays.
 * @param {Layout} layout
 * @param {string[]} sides
 */
export function drawGround(layout, sides) {
    const {view, width, height} = layout;
    /** @param {number} cell */
    const shade = (cell) => (cell % view.columns + Math.floor(cell / view.columns)) % 2;
    return svg('g', {'aria-hidden': 'true'},
        svg('rect', {class: 'frame', x: -6, y: -6, width: width + 12, height: height + 12, rx: 14}),
        view.cells.map((piece, cell) => square(layout.cell(cell), `cell shade-${shade(cell)}`)),
        layout.labelWidth > 0 && drawLabels(layout),
        view.hands && sides.map((owner, side) => drawTray(layout, side, _(owner))));
}

/**
 * The pieces on the board and in hand, by spot. Each is a group at the origin, free to be moved by
 * a style, inside a group that puts it in its place.
 * @param {Layout} layout
 */
export function drawPieces(layout) {
    /** @type {Map<string, SVGGElement>} */
    const pieces = new Map();
    /**
     * @param {string} spot
     * @param {(SVGElement | false)[]} parts
     */
    const put = (spot, ...parts) => pieces.set(spot,
        svg('g', {transform: translate(layout.centre(spot))}, svg('g', {}, parts)));
    layout.view.cells.forEach((piece, cell) =>
        piece && put(`cell:${cell}`, drawPiece(piece, layout.flipped)));
    for (const side of [0, 1]) {
        const scale = layout.tray(side).pitch / HAND_WIDTH;
        const bulk = Math.min(layout.zoom, 1.4);
        for (const {piece, count} of layout.stacks(side)) {
            put(handSpot(side, piece.symbol), svg('g', {transform: `scale(${scale})`},
                svg('g', {transform: 'scale(.76)'}, drawPiece(piece, layout.flipped)),
                count > 1 && svg('g', {class: 'count', transform: `translate(27 -27) scale(${bulk})`},
                    svg('circle', {r: 12}), svg('text', {}, count))));
        }
    }
    return pieces;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function arrow(from, to) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    const neck = length - 26;
    return svg('path', {
        d: `M0-6H${neck}V-17L${length} 0 ${neck} 17V6H0Z`,
        transform: `${translate(from)} rotate(${degrees})`,
    });
}

/**
 * A move as an arrow, or as a ring where a piece appears.
 * @param {Layout} layout
 * @param {MoveView | null} move
 * @param {number} side
 * @param {string} style
 */
export function drawMove(layout, move, side, style) {
    const {source, target} = spotsOf(move, side);
    const group = svg('g', {class: `arrow ${style}`});
    if (!move || !target) {
        return group;
    }
    const to = layout.centre(target);
    /** @param {Point} centre */
    const ring = (centre) => svg('circle', {cx: centre.x, cy: centre.y, r: 26});
    if (move.kind === 'push') {
        const onward = vectorOf(layout.turned(move.direction ?? 0));
        group.append(arrow(shifted(to, onward, -18), shifted(to, onward, 70)),
            source ? ring(layout.centre(source)) : '');
    } else if (source) {
        const from = layout.centre(source);
        const onward = heading(from, to);
        group.append(arrow(shifted(from, onward, 22), shifted(to, onward, -8)));
    } else {
        group.append(ring(to));
    }
    return group;
}
