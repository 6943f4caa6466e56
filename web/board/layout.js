// Where things stand on the drawing of a board, in units of a hundredth of a cell.
//
// A *spot* is a place that can be pressed: "cell:4", "hand:0:C" (a side's pieces of one kind) or
// "push:4:2" (the arrow that pushes into a cell, in a direction).
import {_} from '../i18n.js';

/**
 * @import {MoveView, Piece, View} from '../types.js'
 * @typedef {{x: number, y: number}} Point
 */

export const CELL = 100;
export const HAND_WIDTH = 80;
const PUSH_WIDTH = 58;
/** For the name at the end of a tray. */
const OWNER_WIDTH = 48;
const DIRECTIONS = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/** @param {number} direction Clockwise from 0 at the top. */
export function vectorOf(direction) {
    const [x, y] = DIRECTIONS[direction];
    return {x, y};
}

/**
 * @param {Point} point
 * @param {Point} vector
 * @param {number} times
 */
export function shifted(point, vector, times) {
    return {x: point.x + vector.x * times, y: point.y + vector.y * times};
}

/**
 * The vector of length 1 from one point towards another.
 * @param {Point} from
 * @param {Point} to
 */
export function heading(from, to) {
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    return {x: (to.x - from.x) / length, y: (to.y - from.y) / length};
}

/** @param {Point} point */
export function translate(point) {
    return `translate(${point.x} ${point.y})`;
}

/**
 * @param {number} side
 * @param {string} symbol
 */
export function handSpot(side, symbol) {
    return `hand:${side}:${symbol.toUpperCase()}`;
}

/**
 * The spots that make a move: `source` is null if one press does it, and `target` too if the move
 * has no place on the board.
 * @param {MoveView | null} move
 * @param {number} side
 * @returns {{source: string | null, target: string | null}}
 */
export function spotsOf(move, side) {
    if (!move || move.to === null) {
        return {source: null, target: null};
    }
    const cell = move.from === null ? null : `cell:${move.from}`;
    return {
        source: move.kind === 'drop' ? handSpot(side, move.symbol ?? '') : cell,
        target: move.kind === 'push' ? `push:${move.to}:${move.direction}` : `cell:${move.to}`,
    };
}

export class Layout {
    /**
     * @param {View} view
     * @param {{flipped?: boolean, pushes?: boolean, bare?: boolean}} options `bare` drops labels.
     */
    constructor(view, {flipped = false, pushes = false, bare = false}) {
        this.view = view;
        this.flipped = flipped;
        /** On a phone the trays go above and below the board, which can then be wider. */
        this.narrow = !bare && matchMedia('(max-width: 520px)').matches;
        this.width = view.columns * CELL;
        this.height = view.rows * CELL;
        /** How much larger text must be, to stay readable on a board of many cells. */
        this.zoom = Math.max(1, Math.max(view.columns, view.rows) / 5.5);
        this.rim = pushes ? Math.min(PUSH_WIDTH * this.zoom, CELL - 8) : 0;
        /** Where cells are small, a piece in hand is no smaller. */
        this.handWidth = this.zoom > 1 ? CELL : HAND_WIDTH;
        this.labelWidth = bare ? 0 : 24 * Math.min(this.zoom, 3);
        /** The rows' labels then go in their cells, for which a phone has no other width to give. */
        this.crowded = this.narrow && !pushes && view.columns >= 8;
        /** An arrow is pressed within a cell's width of the board. */
        this.reach = pushes && !bare ? CELL : 0;
    }

    get viewBox() {
        const trays = this.view.hands ? this.handWidth + 4 : 0;
        const [across, down] = this.narrow ? [0, trays] : [trays, 0];
        /** @param {number} more */
        const margin = (more) => Math.max(this.rim + 8 + more, this.reach);
        const [left, top] = [margin(this.crowded ? 0 : this.labelWidth + across), margin(down)];
        // A phone has no width to spare for keeping the board in the middle.
        const right = this.narrow ? margin(0) : left;
        return [-left, -top, left + this.width + right, top + this.height + margin(this.labelWidth + down)];
    }

    /** @param {number} direction On the view; the result is on the screen. */
    turned(direction) {
        return this.flipped ? (direction + 4) % 8 : direction;
    }

    /** @param {number} cell */
    cell(cell) {
        const {columns, cells} = this.view;
        const shown = this.flipped ? cells.length - 1 - cell : cell;
        return {x: (shown % columns + 0.5) * CELL, y: (Math.floor(shown / columns) + 0.5) * CELL};
    }

    /** @param {number} side */
    isNear(side) {
        return (side === 0) !== this.flipped;
    }

    /**
     * A side's tray: its centre and length, the way in which it fills, and the room for each stack.
     * The near side's begins at the bottom right.
     * @param {number} side
     */
    tray(side) {
        const isNear = this.isNear(side);
        const away = this.rim + this.handWidth / 2 + (this.narrow && !isNear ? 11 : this.labelWidth + 6);
        const room = this.narrow ? this.width : this.height;
        const places = Math.max(3, this.stacks(side).length);
        const length = Math.min(places > 3 ? room - OWNER_WIDTH : room, places * this.handWidth + 12);
        const sign = isNear ? -1 : 1;
        const way = this.narrow ? {x: sign, y: 0} : {x: 0, y: sign};
        const corner = isNear ? {x: this.width, y: this.height} : {x: 0, y: 0};
        const centre = shifted(shifted(corner, way, length / 2), {x: way.y, y: way.x}, -away);
        return {centre, length, way, pitch: (length - 12) / places};
    }

    /**
     * A side's hand, with like pieces together.
     * @param {number} side
     */
    stacks(side) {
        /** @type {Map<string, {piece: Piece, count: number}>} */
        const stacks = new Map();
        for (const piece of this.view.hands?.[side] ?? []) {
            stacks.set(piece.symbol, {piece, count: (stacks.get(piece.symbol)?.count ?? 0) + 1});
        }
        return [...stacks.values()];
    }

    /**
     * @param {string} spot
     * @returns {Point}
     */
    centre(spot) {
        const [kind, first, second] = spot.split(':');
        if (kind === 'hand') {
            return this.#handCentre(Number(first), second);
        }
        const cell = this.cell(Number(first));
        return kind === 'cell' ? cell :
            shifted(cell, vectorOf(this.turned(Number(second))), -(CELL + this.rim) / 2 - 4);
    }

    /**
     * @param {number} side
     * @param {string} symbol
     */
    #handCentre(side, symbol) {
        const place = this.stacks(side).findIndex(({piece}) => piece.symbol.toUpperCase() === symbol);
        const {centre, length, way, pitch} = this.tray(side);
        return shifted(centre, way, (Math.max(place, 0) + 0.5) * pitch - (length - 12) / 2);
    }

    /** @param {number} cell */
    cellName(cell) {
        const {columns, column_labels: files, row_labels: ranks} = this.view;
        const [file, rank] = [files[cell % columns], ranks[Math.floor(cell / columns)]];
        return /^[a-z]$/i.test(file) ? file + rank : _('column {file}, row {rank}', {file, rank});
    }
}
