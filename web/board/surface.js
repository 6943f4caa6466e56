// A drawn board whose spots can be clicked, dragged between, and reached by the arrow keys. What a
// press means is up to its owner.
import {fill, prefersStillness, svg} from '../dom.js';
import {_} from '../i18n.js';
import {drawGround, drawPieces, square} from './drawing.js';
import {Gestures, spotAt} from './gestures.js';
import {CELL, handSpot, shifted, translate, vectorOf} from './layout.js';
import {Pane} from './pane.js';
import {pieceWords} from './pieces.js';

/**
 * @import {Layout, Point} from './layout.js'
 *
 * @typedef {object} Owner
 * @property {(spot: string) => void} press
 * @property {(spot: string) => boolean} canLift
 * @property {(spot: string) => void} lift A drag begins.
 * @property {(from: string, to: string | null) => void} drop Onto a spot, or a side's
 *     tray: "tray:0".
 * @property {() => void} cancel
 *
 * @typedef {{name: string, words: string, direction: number}} PushSpot
 */

/** @type {Record<string, Point | undefined>} */
const ARROW_KEYS = {
    ArrowUp: {x: 0, y: -1}, ArrowDown: {x: 0, y: 1}, ArrowLeft: {x: -1, y: 0}, ArrowRight: {x: 1, y: 0},
};

export class Surface {
    #ground = svg('g');
    #under = svg('g', {'aria-hidden': 'true'});
    #pieceLayer = svg('g', {class: 'pieces', 'aria-hidden': 'true'});
    #over = svg('g', {class: 'over', 'aria-hidden': 'true'});
    #spotLayer = svg('g');
    #board = svg('svg', {
        class: 'board', role: 'group', 'aria-label': _('Board. Arrow keys move about it, and Enter presses.'),
    }, this.#ground, this.#under, this.#pieceLayer, this.#spotLayer, this.#over);
    #pane = new Pane(this.#board);
    element = this.#pane.element;

    /** @type {Layout | null} */
    #layout = null;
    /** @type {Map<string, SVGGElement>} */
    #pieces = new Map();
    /** @type {Map<string, {element: SVGGElement, words: string}>} */
    #spots = new Map();
    /** The spot that the Tab key reaches. */
    #current = '';
    #gestures;
    #owner;

    /** @param {Owner} owner */
    constructor(owner) {
        this.#owner = owner;
        this.#gestures = new Gestures(this.#board, {
            press: (spot) => this.#press(spot),
            canLift: owner.canLift,
            lift: (spot) => this.#lift(spot),
            carry: (spot, offset) => this.#carry(spot, offset),
            drop: (spot, onto) => this.#drop(spot, onto),
        });
        this.#board.addEventListener('keydown', (event) => this.#key(event));
        // Only the keyboard brings the focus here, so after a click the arrow keys are the page's.
        this.#board.addEventListener('mousedown', (event) => event.preventDefault());
        this.#board.addEventListener('pointerdown',
            () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur());
    }

    /**
     * @param {Layout} layout
     * @param {string[]} sides
     * @param {PushSpot[]} pushes
     */
    draw(layout, sides, pushes = []) {
        const hadFocus = this.#board.contains(document.activeElement);
        this.#layout = layout;
        this.#gestures.forgetDrag();
        this.#pieces = drawPieces(layout);
        this.#spots.clear();
        layout.view.cells.forEach((piece, cell) => this.#addSpot(layout, `cell:${cell}`,
            `${layout.cellName(cell)}: ${piece ? pieceWords(piece, sides) : _('empty')}`));
        let smallest = CELL;
        for (const side of [0, 1]) {
            const {pitch} = layout.tray(side);
            for (const {piece, count} of layout.stacks(side)) {
                const words = _('in hand: {count} {piece}', {count, piece: pieceWords(piece, sides)});
                this.#addSpot(layout, handSpot(side, piece.symbol), words, pitch);
                smallest = Math.min(smallest, pitch);
            }
        }
        pushes.forEach((push) => this.#addPush(layout, push));
        this.#pane.fit(layout.viewBox, smallest);
        fill(this.#ground, drawGround(layout, sides));
        fill(this.#pieceLayer, [...this.#pieces.values()]);
        fill(this.#spotLayer, [...this.#spots.values()].map((spot) => spot.element));
        this.#makeCurrent(this.#spots.has(this.#current) ? this.#current : 'cell:0', hadFocus);
    }

    /**
     * @param {Layout} layout
     * @param {string} name
     * @param {string} words
     * @param {number} size
     */
    #addSpot(layout, name, words, size = CELL, centre = layout.centre(name)) {
        const element = svg('g', {
            class: 'spot', role: 'button', tabindex: -1, 'aria-label': words, 'data-spot': name,
            transform: translate(centre),
        }, square({x: 0, y: 0}, 'outline', size, 0));
        this.#spots.set(name, {element, words});
        return element;
    }

    /**
     * An arrow, whose spot is as large as a cell.
     * @param {Layout} layout
     * @param {PushSpot} push
     */
    #addPush(layout, {name, words, direction}) {
        const turned = layout.turned(direction);
        const inset = (CELL - layout.rim) / 2 - 4;
        const centre = shifted(layout.centre(name), vectorOf(turned), -inset);
        const depth = layout.rim - 14;
        this.#addSpot(layout, name, words, CELL, centre).prepend(
            svg('g', {class: 'push', transform: `rotate(${turned * 45}) translate(0 ${-inset})`},
                svg('rect', {x: -44, y: -depth / 2, width: 88, height: depth, rx: 12}),
                svg('path', {d: 'M-12 6 0-7 12 6', transform: `scale(${depth / 44})`})));
    }

    /**
     * Brings a spot into view on a board that scrolls.
     * @param {string | null} spot
     */
    reveal(spot) {
        const element = this.#spots.get(spot ?? '')?.element;
        if (element) {
            this.#pane.reveal(element);
        }
    }

    /** @param {string} spot */
    boundsOf(spot) {
        return (this.#spots.get(spot)?.element ?? this.#board).getBoundingClientRect();
    }

    /**
     * Adds to the drawing, below and above the pieces, and says what each spot offers.
     * @param {SVGElement[]} under
     * @param {SVGElement[]} over
     * @param {Map<string, string>} offers Words for the spots that are worth pressing.
     */
    decorate(under, over, offers) {
        fill(this.#under, under);
        fill(this.#over, over);
        for (const [name, {element, words}] of this.#spots) {
            element.classList.toggle('live', offers.has(name));
            element.setAttribute('aria-label', [words, offers.get(name)].filter(Boolean).join(', '));
        }
    }

    /**
     * Slides a piece into its place.
     * @param {string} spot
     * @param {Point | null} offset Where it comes from; with null it grows on the spot.
     */
    arrive(spot, offset) {
        const piece = this.#pieces.get(spot);
        if (piece && !prefersStillness()) {
            const transform = offset ? `translate(${offset.x}px, ${offset.y}px)` : 'scale(.3)';
            this.#pieceLayer.append(piece);
            piece.firstElementChild?.animate([{transform}, {transform: 'none'}],
                {duration: 200, easing: 'ease-out'});
        }
    }

    /**
     * @param {string} name
     * @param {boolean} focus
     */
    #makeCurrent(name, focus) {
        this.#spots.get(this.#current)?.element.setAttribute('tabindex', '-1');
        this.#current = name;
        const element = this.#spots.get(name)?.element;
        element?.setAttribute('tabindex', '0');
        if (focus) {
            element?.focus({preventScroll: true});
        }
    }

    /** @param {string} spot */
    #press(spot) {
        if (this.#spots.has(spot)) {
            this.#makeCurrent(spot, false);
            this.#owner.press(spot);
        }
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const way = ARROW_KEYS[event.key];
        const spot = spotAt(event.target);
        if (!spot || event.altKey || event.ctrlKey || event.metaKey) {
            return;
        }
        if (way) {
            this.#makeCurrent(this.#neighbour(spot, way), true);
            this.reveal(this.#current);
        } else if (event.key === 'Enter' || event.key === ' ') {
            // A key that is held down would play on for both sides.
            if (!event.repeat) {
                this.#press(spot);
            }
        } else if (event.key === 'Escape') {
            this.#owner.cancel();
        } else {
            return;
        }
        event.preventDefault();
        event.stopPropagation();
    }

    /**
     * The nearest spot that lies a given way, straying from the straight line as little as it can.
     * @param {string} spot
     * @param {Point} way
     */
    #neighbour(spot, way) {
        const layout = /** @type {Layout} */ (this.#layout);
        const from = layout.centre(spot);
        let best = {spot, cost: Infinity};
        for (const other of this.#spots.keys()) {
            const {x, y} = layout.centre(other);
            const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
            const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
            if (ahead > CELL / 4 && ahead + 3 * aside < best.cost) {
                best = {spot: other, cost: ahead + 3 * aside};
            }
        }
        return best.spot;
    }

    /** @param {string} spot */
    #lift(spot) {
        this.#pieceLayer.append(this.#pieces.get(spot) ?? '');
        this.#owner.lift(spot);
    }

    /**
     * @param {string} spot
     * @param {Point} pixels
     */
    #carry(spot, pixels) {
        const offset = shifted({x: 0, y: 0}, pixels, 1 / (this.#board.getScreenCTM()?.a ?? 1));
        this.#pieces.get(spot)?.firstElementChild?.setAttribute('transform', translate(offset));
    }

    /**
     * @param {string} spot
     * @param {Element | null} onto
     */
    #drop(spot, onto) {
        const side = onto?.getAttribute('data-tray');
        this.#pieces.get(spot)?.firstElementChild?.removeAttribute('transform');
        this.#owner.drop(spot, side ? `tray:${side}` : spotAt(onto));
    }
}
