// The line above a board that says how the game stands. Screen readers read it out as it changes.
import {pieceIcon} from '../board/pieces.js';
import {button} from '../controls.js';
import {fill, html} from '../dom.js';

export class Status {
    element = html('div', {class: 'status', role: 'status'});
    #game;

    /** @param {import('../types.js').Game} game */
    constructor(game) {
        this.#game = game;
    }

    /**
     * @param {string[]} words A heading and a remark.
     * @param {number | null} side Whose piece to show beside them.
     * @param {import('../notices.js').Offer | false} offer A way on from here.
     */
    say([heading, remark], side = null, offer = false) {
        const own = this.#game.pieces.filter((piece) => piece.side === side);
        const [leader] = own.sort((a, b) =>
            b.steps.length - a.steps.length || a.slides.length - b.slides.length);
        fill(this.element, leader && !offer && pieceIcon({...leader, steps: []}, true),
            html('div', {}, html('strong', {}, heading), html('span', {}, remark)),
            offer && button(...offer));
    }

    /** Scrolls to the board below, as when a control far from it has begun something there. */
    bringBoardIntoView() {
        const board = this.element.nextElementSibling;
        if (board && board.getBoundingClientRect().top < this.element.offsetHeight) {
            scrollTo(0, 0);
        }
    }
}
