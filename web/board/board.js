// A board to make moves on. All that it knows of the game is the position's view and legal moves.
import {button} from '../controls.js';
import {fill, html, refill, svg} from '../dom.js';
import {_} from '../i18n.js';
import {attempt} from '../notices.js';
import {isPass, valueWords} from '../words.js';
import {Choice} from './choice.js';
import {drawMove, square} from './drawing.js';
import {Echo} from './echo.js';
import {CELL, Layout, shifted, spotsOf, vectorOf} from './layout.js';
import {drawMarks} from './marks.js';
import {isWall, pieceIcon} from './pieces.js';
import {Surface} from './surface.js';

/**
 * @import {Game, Move, MoveView, Position} from '../types.js'
 * @typedef {Move & ReturnType<typeof spotsOf>} Placed
 */

/**
 * Whether a side starts at the top of the board, and so would rather see it from the other end.
 * @param {Game} game
 * @param {number} side
 */
export function startsAtTop({view}, side) {
    const half = view && view.rows > 1 ? view.cells.length / 2 : 0;
    const own = view?.cells.flatMap((piece, cell) =>
        piece?.side === side && !isWall(piece) ? [cell] : []) ?? [];
    return own.length > 0 && own.every((cell) => cell < half);
}

/** @param {Move} move */
export function moveLabel({label, move}) {
    return isPass(move) ? _('Pass') : label ?? move;
}

export class Board {
    #surface = new Surface({
        press: (spot) => this.#press(spot),
        canLift: (spot) => this.#open.some((move) => move.source === spot),
        lift: (spot) => this.#choose(spot),
        drop: (from, to) => this.#drop(from, to),
        cancel: () => this.#choose(null),
    });
    #notation = html('pre', {class: 'notation'});
    #buttons = html('div', {class: 'row centred', role: 'group', 'aria-label': _('Moves')});
    element = html('div', {class: 'board-area'});
    #echo = new Echo(this.element);
    #choice = new Choice(() => this.#echo.heard);
    flipped = false;

    /** @type {Position | null} */
    #position = null;
    /** @type {Layout | null} */
    #layout = null;
    /** @type {Placed[]} The moves that can be made now. */
    #open = [];
    /** @type {string | null} */
    #chosen = null;
    /** @type {string | null} */
    #suggested = null;
    #marked = false;
    #dragged = false;
    /** The last ply that was made on this board. */
    #madePly = -1;
    #game;
    #onMove;

    /**
     * @param {Game} game
     * @param {(move: Move) => unknown} onMove
     */
    constructor(game, onMove) {
        this.#game = game;
        this.#onMove = onMove;
        fill(this.element, game.view ? this.#surface.element : this.#notation, this.#buttons,
            this.#choice.element);
    }

    /**
     * @param {Position} position
     * @param {{open?: boolean, marked?: boolean}} options Whether moves can be made, and are marked.
     */
    show(position, {open = true, marked = false} = {}) {
        const before = this.#position;
        const moves = position.moves.map((move) => ({...move, ...spotsOf(move.view, position.turn)}));
        const isNext = before?.played.length === position.played.length - 1;
        if (before?.position !== position.position && position.played.length !== this.#madePly) {
            this.#echo.forget();
        }
        this.#choice.close();
        this.#position = position;
        this.#open = open ? moves : [];
        this.#marked = marked;
        this.#suggested = null;
        this.#notation.textContent = position.position;
        this.element.dataset.plies = `${position.played.length}`;
        if (position.view) {
            this.#layout = new Layout(position.view, {flipped: this.flipped, pushes: this.#game.pushes});
            const pushes = moves.filter((move) => move.view?.kind === 'push').map((move) => ({
                name: move.target ?? '', direction: move.view?.direction ?? 0,
                words: _('push into {square}', {square: this.#layout?.cellName(move.view?.to ?? 0) ?? ''}),
            }));
            this.#surface.draw(this.#layout, this.#game.sides, pushes);
            if (isNext && !this.#dragged) {
                this.#animate(this.#layout, before, position);
            }
            this.#reveal(position.last);
        }
        this.#dragged = false;
        this.#choose(null);
    }

    /** Takes no more moves, as when what it shows belongs to a game that has been left. */
    close() {
        this.#open = [];
        this.#choose(null);
    }

    flip() {
        this.flipped = !this.flipped;
        if (this.#position) {
            this.show(this.#position, {open: this.#open.length > 0, marked: this.#marked});
        }
    }

    /**
     * Draws an arrow for a legal move, or with null takes it away.
     * @param {string | null} name
     */
    suggest(name) {
        this.#suggested = name;
        this.#decorate();
        this.#reveal(this.#position?.moves.find(({move}) => move === name)?.view ?? null);
    }

    /** @param {MoveView | null} move */
    #reveal(move) {
        this.#surface.reveal(typeof move?.to === 'number' ? `cell:${move.to}` : null);
    }

    /**
     * @param {Layout} layout
     * @param {Position} before
     * @param {Position} after
     */
    #animate(layout, before, {last}) {
        const {source, target} = spotsOf(last, before.turn);
        if (!last || !target) {
            return;
        }
        if (last.kind !== 'push') {
            const offset = source ? shifted(layout.centre(source), layout.centre(target), -1) : null;
            this.#surface.arrive(target, offset);
            return;
        }
        // The line slides along as far as its last cell that changed.
        const {columns, rows, cells} = layout.view;
        const {x, y} = vectorOf(last.direction ?? 0);
        const line = Array.from({length: x ? columns : rows},
            (each, i) => (last.to ?? 0) + i * (y * columns + x));
        const changed = line.map((cell) => cells[cell]?.symbol !== before.view?.cells[cell]?.symbol);
        const offset = shifted({x: 0, y: 0}, vectorOf(layout.turned(last.direction ?? 0)), -CELL);
        for (const cell of line.slice(0, changed.lastIndexOf(true) + 1)) {
            this.#surface.arrive(`cell:${cell}`, offset);
        }
    }

    /**
     * The moves that a press would make now. A push from outside is also made on the square that it
     * enters, unless that has a use of its own.
     * @param {string | null} spot
     */
    #movesTo(spot) {
        const next = this.#open.filter(({source}) => source === this.#chosen);
        const exact = next.filter(({target}) => target && target === spot);
        return exact.length > 0 || this.#open.some(({source}) => source === spot) ? exact :
            next.filter(({view}) => view?.kind === 'push' && `cell:${view.to}` === spot);
    }

    /** @param {string} spot */
    #press(spot) {
        if (this.#echo.heard) {
            return;
        }
        const moves = this.#movesTo(spot);
        if (moves.length > 0) {
            this.#pickAmong(moves, spot);
        } else {
            const isSource = this.#open.some((move) => move.source === spot);
            this.#choose(isSource && spot !== this.#chosen ? spot : null);
        }
    }

    /**
     * @param {string} from
     * @param {string | null} to
     */
    #drop(from, to) {
        const moves = this.#open.filter((move) => move.source === from && move.target === to);
        if (to && moves.length > 0) {
            this.#dragged = moves.length === 1;
            this.#pickAmong(moves, to);
        } else if (to !== from) {
            this.#choose(null);
        }
    }

    /**
     * @param {Placed[]} moves Those that the same presses make, such as a choice of promotions.
     * @param {string} spot
     */
    #pickAmong(moves, spot) {
        if (moves.length === 1) {
            this.#play(moves[0]);
        } else {
            this.#echo.expect();
            this.#choice.open(this.#buttonsFor(moves), this.#surface.boundsOf(spot));
        }
    }

    /** @param {Placed} move */
    #play(move) {
        const open = this.#open;
        if (!open.includes(move)) {
            return;
        }
        // No second move is taken while the first is on its way.
        this.#open = [];
        const none = this.#open;
        this.#madePly = (this.#position?.played.length ?? 0) + 1;
        this.#echo.expect();
        attempt(async () => {
            try {
                await this.#onMove(move);
            } finally {
                this.#open = this.#open === none ? open : this.#open;
            }
        });
    }

    /** @param {Move[]} moves */
    #buttonsFor(moves) {
        const byName = [...moves].sort((a, b) => a.move.localeCompare(b.move, 'en', {numeric: true}));
        return byName.map((move) => {
            const choice = button(moveLabel(move), () => {
                const open = this.#open.find((other) => other.move === move.move);
                return open && !this.#echo.heard && this.#play(open);
            }, {'data-key': move.move, 'aria-disabled': `${this.#open.length === 0}`});
            choice.prepend(this.#iconOf(move.view));
            return choice;
        });
    }

    /** @param {MoveView | null} move Gives the piece that arrives, or the way of a push. */
    #iconOf(move) {
        if (move?.kind === 'push' && this.#layout) {
            const transform = `rotate(${this.#layout.turned(move.direction ?? 0) * 45})`;
            return svg('svg', {class: 'icon way', viewBox: '-24 -24 48 48', 'aria-hidden': 'true'},
                svg('path', {d: 'M-11-2 0-13 11-2M0-13V13', transform}));
        }
        const arriving = move?.kind === 'step' &&
            this.#game.pieces.find(({symbol}) => symbol === move.symbol);
        return arriving ? pieceIcon(arriving, true) : '';
    }

    /** @param {string | null} spot */
    #choose(spot) {
        this.#chosen = spot;
        const moves = this.#position?.moves ?? [];
        refill(this.#buttons,
            this.#buttonsFor(moves.filter((move) => !this.#game.view || !spotsOf(move.view, 0).target)));
        this.#decorate();
    }

    #decorate() {
        const [layout, position, chosen] = [this.#layout, this.#position, this.#chosen];
        if (!layout || !position) {
            return;
        }
        const next = this.#open.filter((move) => move.target && move.source === chosen);
        const offers = new Map(this.#open.map(({source}) =>
            [source ?? '', source === chosen ? _('chosen') : _('can move')]));
        for (const move of next) {
            const words = _('play {move}', {move: moveLabel(move)});
            offers.set(move.target ?? '', `${words} ${this.#marked ? valueWords(move) : ''}`.trim());
            if (!move.source && move.view?.kind === 'push') {
                offers.set(`cell:${move.view.to}`, offers.get(`cell:${move.view.to}`) ?? '');
            }
        }
        const under = [position.last?.from, position.last?.to].flatMap((cell) =>
            typeof cell === 'number' ? [square(layout.cell(cell), 'last')] : []);
        if (chosen) {
            under.push(square(layout.centre(chosen), 'chosen', chosen.startsWith('hand') ? 78 : 96));
        }
        // Where any empty cell will do, dots would only be clutter.
        const isRestricted = next.every((move) => move.view?.kind === 'place') &&
            next.length < layout.view.cells.filter((piece) => !piece).length;
        const dots = ((chosen || isRestricted) && !this.#marked ? next : []).map((move) => {
            const {x, y} = layout.centre(move.target ?? '');
            return svg('circle', {class: 'dot', cx: x, cy: y, r: 12});
        });
        const suggested = position.moves.find((move) => move.move === this.#suggested);
        this.#surface.decorate(under, [
            ...dots, drawMove(layout, suggested?.view ?? null, position.turn, 'suggested'),
            ...this.#marked ? drawMarks(layout, this.#open, chosen) : [],
        ], offers);
    }
}
