// Where things stand on the drawing of a board, in units of a hundredth of a cell.
//
// A *spot* is a place that can be pressed: "cell:4", "hand:0:C" (a side's pieces of one kind) or
// "push:4:2" (the arrow that pushes into a cell, in a direction).

/**
 * @import {MoveView, Piece, View} from '../types.js'
 * @typedef {{x: number, y: number}} Point
 */

export const CELL = 100;
export const HAND_WIDTH = 80;
const PUSH_WIDTH = 58;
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
        this.pushes = pushes;
        this.width = view.columns * CELL;
        this.height = view.rows * CELL;
        this.rim = pushes ? PUSH_WIDTH : 0;
        /** How much larger text must be, to stay readable on a board of many cells. */
        this.zoom = Math.max(1, Math.max(view.columns, view.rows) / 5.5);
        this.labelWidth = bare ? 0 : 24 * this.zoom;
    }

    get viewBox() {
        const y = this.rim + this.labelWidth + 8;
        const x = y + (this.view.hands ? HAND_WIDTH : 0);
        const above = y - this.labelWidth;
        return [-x, -above, this.width + 2 * x, above + this.height + y];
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
     * The near side's tray is on the right, and fills from the bottom.
     * @param {number} side
     */
    tray(side) {
        const away = this.rim + this.labelWidth + HAND_WIDTH / 2 + 2;
        const height = Math.min(this.height, 3 * HAND_WIDTH + 12);
        return this.isNear(side) ? {x: this.width + away, top: this.height - height, height} :
            {x: -away, top: 0, height};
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
            shifted(cell, vectorOf(this.turned(Number(second))), -(CELL + PUSH_WIDTH) / 2 - 4);
    }

    /**
     * @param {number} side
     * @param {string} symbol
     */
    #handCentre(side, symbol) {
        const stacks = this.stacks(side);
        const place = stacks.findIndex(({piece}) => piece.symbol.toUpperCase() === symbol);
        const {x, top, height} = this.tray(side);
        const along = 6 + (Math.max(place, 0) + 0.5) * (height - 12) / Math.max(3, stacks.length);
        return {x, y: this.isNear(side) ? top + height - along : top + along};
    }

    /** @param {number} cell */
    cellName(cell) {
        const {columns, column_labels: files, row_labels: ranks} = this.view;
        const [file, rank] = [files[cell % columns], ranks[Math.floor(cell / columns)]];
        return /^[a-z]$/i.test(file) ? file + rank : `column ${file}, row ${rank}`;
    }
}
