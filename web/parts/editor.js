// Setting up a position on the board. The server writes its notation, and says if it is impossible.
import {ask, latestOnly, Refusal} from '../api.js';
import {handSpot, Layout} from '../board/layout.js';
import {isWall, pieceIcon, pieceWords} from '../board/pieces.js';
import {Surface} from '../board/surface.js';
import {button, menu} from '../controls.js';
import {card, html, refill} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {attempt} from '../notices.js';
import {Status} from './status.js';

/** @import {Context, Piece, Position, View} from '../types.js' */

const HAND_MAX = 99;

export class Editor {
    #surface = new Surface({
        press: (spot) => this.#press(spot),
        canLift: (spot) => this.#pieceAt(spot) !== null && !isWall(this.#pieceAt(spot)),
        lift: () => {},
        drop: (from, to) => this.#carry(from, to),
        cancel: () => {},
    });
    #palette = html('div', {class: 'palette', role: 'group', 'aria-label': _('Pieces')});
    #done = button(_('Explore this position'), () => this.#onClose(this.#text), {class: 'primary'});
    /** @type {string | null} The notation of what is on the board, if it is a position. */
    #text = null;
    /** @type {Piece | null} */
    #brush;
    #status;
    #game;
    #view;
    #turn;
    #flipped;
    #nextCheck;
    #onClose;

    /**
     * @param {Context} context
     * @param {Position} position To start from.
     * @param {boolean} flipped
     * @param {(position: string | null) => unknown} onClose Gets null if the user gives up.
     */
    constructor({game, signal}, position, flipped, onClose) {
        this.#game = game;
        this.#view = structuredClone(/** @type {View} */ (position.view));
        this.#turn = position.turn;
        this.#flipped = flipped;
        this.#brush = game.pieces.find(({side}) => side === 0) ?? null;
        this.#status = new Status(game);
        this.#nextCheck = latestOnly(signal);
        this.#onClose = onClose;
        this.element = html('div', {class: 'columns editor'},
            html('div', {class: 'stage'}, this.#status.element,
                html('div', {class: 'board-area'}, this.#surface.element), this.#palette),
            html('div', {class: 'panel'}, this.#controls()));
        this.#drawPalette();
        this.#changed();
    }

    focus() {
        this.#palette.querySelector('button')?.focus({preventScroll: true});
    }

    #controls() {
        const sides = this.#game.sides.map((side, i) => [`${i}`, _(side)]);
        return card(_('Set up a position'),
            html('p', {class: 'quiet'}, _('Choose a piece and press a square to put it there, or ' +
                'again to take it away. Pieces can be dragged, too.')),
            html('div', {class: 'row'},
                menu(_('To move'), sides, `${this.#turn}`, (side) => {
                    this.#turn = Number(side);
                    this.#changed();
                }),
                this.#view.hands && button(_('Put in hand'), () => this.#addBrushToHand()),
                button(_('Clear'), () => this.#clear())),
            html('div', {class: 'row'}, this.#done, button(_('Cancel'), () => this.#onClose(null))));
    }

    #drawPalette() {
        const {pieces, sides} = this.#game;
        const sorted = [...pieces].sort((a, b) => a.side - b.side || a.symbol.localeCompare(b.symbol));
        refill(this.#palette, sorted.map((piece) => html('button', {
            type: 'button', 'aria-label': pieceWords(piece, sides), title: pieceWords(piece, sides),
            'aria-pressed': `${piece === this.#brush}`, 'data-key': piece.symbol,
            click: () => {
                this.#brush = piece;
                this.#drawPalette();
            },
        }, pieceIcon(piece))));
    }

    /** @param {string} spot */
    #pieceAt(spot) {
        const [kind, place] = spot.split(':');
        return kind === 'cell' ? this.#view.cells[Number(place)] :
            this.#view.hands?.[Number(place)]
                .find(({side, symbol}) => handSpot(side, symbol) === spot) ?? null;
    }

    /**
     * Empties a cell, or takes one piece from a hand.
     * @param {string} spot
     */
    #take(spot) {
        const piece = this.#pieceAt(spot);
        const hand = spot.startsWith('hand') && piece && this.#view.hands?.[piece.side];
        if (hand) {
            hand.splice(hand.indexOf(piece), 1);
        } else {
            this.#put(spot, null);
        }
        return piece;
    }

    /**
     * @param {string} spot Anything but a cell without a wall is left as it is.
     * @param {Piece | null} piece
     */
    #put(spot, piece) {
        if (spot.startsWith('cell') && !isWall(this.#pieceAt(spot))) {
            this.#view.cells[Number(spot.split(':')[1])] = piece;
        }
    }

    /** @param {string} spot */
    #press(spot) {
        if (this.#take(spot)?.symbol !== this.#brush?.symbol) {
            this.#put(spot, this.#brush);
        }
        this.#changed();
    }

    /**
     * A drag loses no piece: one that is in the way changes places, and one with nowhere to go stays.
     * @param {string} from
     * @param {string | null} to
     */
    #carry(from, to) {
        const piece = this.#pieceAt(from);
        if (!piece || !to || from === to || isWall(this.#pieceAt(to))) {
            return;
        }
        const displaced = to.startsWith('cell') ? this.#pieceAt(to) : null;
        const moves = [{piece, spot: to}, ...displaced ? [{piece: displaced, spot: from}] : []];
        const arrivals = moves.map((move) => this.#asAt(move.spot, move.piece));
        if (arrivals.includes(null)) {
            this.#status.say([_('That hand cannot take it'), _('The piece stays where it was.')]);
            return;
        }
        this.#take(from);
        moves.forEach(({spot}, i) => this.#place(spot, /** @type {Piece} */ (arrivals[i])));
        this.#changed();
    }

    /**
     * What a piece becomes at a spot: in a hand, one of that side's. Null if there is none, or no room.
     * @param {string} spot
     * @param {Piece} piece
     */
    #asAt(spot, piece) {
        if (spot.startsWith('cell')) {
            return piece;
        }
        const side = Number(spot.split(':')[1]);
        const twin = this.#game.pieces.find((kind) =>
            kind.side === side && kind.symbol.toUpperCase() === piece.symbol.toUpperCase());
        return twin && (this.#view.hands?.[side].length ?? HAND_MAX) < HAND_MAX ? twin : null;
    }

    /**
     * @param {string} spot
     * @param {Piece} piece
     */
    #place(spot, piece) {
        if (spot.startsWith('cell')) {
            this.#put(spot, piece);
        } else {
            this.#view.hands?.[piece.side].push(piece);
        }
    }

    #addBrushToHand() {
        const tray = `tray:${this.#brush?.side}`;
        const piece = this.#brush && this.#asAt(tray, this.#brush);
        if (piece) {
            this.#place(tray, piece);
            this.#changed();
        }
    }

    #clear() {
        this.#view.cells = this.#view.cells.map((piece) => isWall(piece) ? piece : null);
        this.#view.hands &&= [[], []];
        this.#changed();
    }

    #changed() {
        this.#surface.draw(new Layout(this.#view, {flipped: this.#flipped}), this.#game.sides);
        this.#done.disabled = true;
        attempt(() => this.#check());
    }

    async #check() {
        const cells = this.#view.cells.map((piece) => piece?.symbol ?? ' ').join('');
        const hands = this.#view.hands?.flat().map(({symbol}) => symbol).join('');
        const setup = {game: this.#game.name, turn: this.#turn, cells, hands};
        try {
            this.#text = (await ask('setup', setup, this.#nextCheck())).position;
            this.#done.disabled = false;
            this.#status.say([_('{side} to move', {side: _(this.#game.sides[this.#turn])}), this.#text ?? ''],
                this.#turn);
        } catch (error) {
            if (!(error instanceof Refusal)) {
                throw error;
            }
            this.#status.say([_('Not a position yet'), sentence(error.message)]);
        }
    }
}
