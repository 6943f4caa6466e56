// The room that a board has on the page. One whose spots would be too small to press scrolls in it.
import {button} from '../controls.js';
import {html} from '../dom.js';
import {_} from '../i18n.js';

/** Pixels. A little over 24, so that no rounding takes a spot below that. */
const LEAST_SPOT = 24.5;

export class Pane {
    #zoom = button('', () => this.#showWhole(!this.#isWhole()), {class: 'zoom', hidden: true});
    #scroller;
    #board;

    /** @param {SVGSVGElement} board */
    constructor(board) {
        this.#board = board;
        this.#scroller = html('div', {class: 'scroller', tabindex: -1}, board);
        this.element = html('div', {class: 'pane'}, this.#scroller, this.#zoom);
        this.#scroller.addEventListener('click', (event) => this.#isWhole() && this.#zoomIn(event));
        this.#showWhole(false);
        const observer = new ResizeObserver(() => this.#offerZoom());
        observer.observe(this.#scroller);
        observer.observe(board);
    }

    /**
     * @param {number[]} viewBox
     * @param {number} smallest The side of the smallest spot, in the same units.
     */
    fit(viewBox, smallest) {
        const [width, height] = viewBox.slice(2).map((length) => Math.ceil(length * LEAST_SPOT / smallest));
        this.#board.setAttribute('viewBox', viewBox.join(' '));
        this.element.style.setProperty('--least-width', `${width}px`);
        this.element.style.setProperty('--least-height', `${height}px`);
    }

    /**
     * Scrolls a part of the board into the pane, and leaves the page where it is.
     * @param {Element} part
     */
    reveal(part) {
        this.#offerZoom();
        if (this.#zoom.hidden) {
            return;
        }
        const [inner, outer] = [part.getBoundingClientRect(), this.#scroller.getBoundingClientRect()];
        const margin = inner.width * 1.5;
        this.#scroller.scrollBy(
            Math.min(inner.left - margin - outer.left, 0) + Math.max(inner.right + margin - outer.right, 0),
            Math.min(inner.top - margin - outer.top, 0) + Math.max(inner.bottom + margin - outer.bottom, 0));
    }

    #isWhole() {
        return this.element.classList.contains('whole');
    }

    /** @param {boolean} whole Then the board is only to be looked at, and a press zooms in. */
    #showWhole(whole) {
        this.element.classList.toggle('whole', whole);
        this.#zoom.textContent = whole ? _('Zoom in to move') : _('See the whole board');
    }

    #offerZoom() {
        const {scrollWidth, clientWidth, scrollHeight, clientHeight} = this.#scroller;
        const overflows = scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
        this.#zoom.hidden = !overflows && !this.#isWhole();
    }

    /** @param {MouseEvent} event */
    #zoomIn({clientX, clientY}) {
        const {left, top, width, height} = this.#board.getBoundingClientRect();
        this.#showWhole(false);
        const scroller = this.#scroller;
        scroller.scrollTo((clientX - left) / width * scroller.scrollWidth - scroller.clientWidth / 2,
            (clientY - top) / height * scroller.scrollHeight - scroller.clientHeight / 2);
    }
}
