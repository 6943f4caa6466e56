// The second half of a double tap, which must not make the next move as well.
import {spotAt} from './gestures.js';

const MILLISECONDS = 500;
/** Pixels within which a press is at the same place, even if something else is there now. */
const NEAR = 16;

export class Echo {
    /** Whether the press in hand is one. */
    heard = false;
    /** @type {{x: number, y: number, spot: string | null} | null} */
    #press = null;
    /** Whether that press has just made a move. */
    #ringing = false;
    #timer = 0;

    /** @param {HTMLElement} element Holds all that can make a move. */
    constructor(element) {
        element.addEventListener('pointerdown', (event) => this.#hear(event), {capture: true});
        element.addEventListener('keydown', () => {
            this.#press = null;
            this.forget();
        }, {capture: true});
    }

    /** A move has been made. */
    expect() {
        this.#ringing = true;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => (this.#ringing = false), MILLISECONDS);
    }

    forget() {
        this.heard = this.#ringing = false;
    }

    /** @param {PointerEvent} event */
    #hear({clientX: x, clientY: y, target}) {
        const [last, spot] = [this.#press, spotAt(target)];
        const isSamePlace = last !== null &&
            ((spot !== null && spot === last.spot) || Math.hypot(x - last.x, y - last.y) <= NEAR);
        this.heard = this.#ringing &&= isSamePlace;
        this.#press = {x, y, spot};
    }
}
