// Tells taps from drags and from scrolling, for a finger, a pen or a mouse.

/**
 * @import {Point} from './layout.js'
 *
 * @typedef {object} Listener
 * @property {(spot: string) => void} press
 * @property {(spot: string) => boolean} canLift
 * @property {(spot: string) => void} lift A drag begins.
 * @property {(spot: string, offset: Point) => void} carry By so many pixels from where it began.
 * @property {(spot: string, onto: Element | null) => void} drop
 */

/** Pixels that a tap may slide. Browsers allow fewer, so their clicks will not do. */
const SLIDE = 14;
/** A click that comes later than this after a gesture is a screen reader's. */
const CLICK_MILLISECONDS = 600;

/** @param {EventTarget | null} target */
export function spotAt(target) {
    return target instanceof Element && target.closest('[data-spot]')?.getAttribute('data-spot') || null;
}

export class Gestures {
    /** @type {{spot: string, origin: Point, liftable: boolean, strayed: boolean} | null} */
    #gesture = null;
    #endedAt = -Infinity;
    #element;
    #listener;

    /**
     * @param {SVGElement} element
     * @param {Listener} listener
     */
    constructor(element, listener) {
        this.#element = element;
        this.#listener = listener;
        element.addEventListener('pointerdown', (event) => this.#begin(event));
        element.addEventListener('pointermove', (event) => event.buttons && this.#move(event));
        element.addEventListener('pointerup', (event) => this.#end(event));
        element.addEventListener('pointercancel', () => this.#gesture?.strayed && this.#end(null));
        element.addEventListener('click', (event) => this.#click(event));
        // Once a browser takes a slide for scrolling, only the touch events go on.
        element.addEventListener('touchstart', (event) => this.#touch(event), {passive: false});
        element.addEventListener('touchmove', (event) => this.#slide(event), {passive: false});
        element.addEventListener('touchend', (event) => {
            this.#end(event.changedTouches[0]);
            preventIfPossible(event);
        });
    }

    /** Gives up a drag whose piece is no longer there. */
    forgetDrag() {
        this.#gesture = this.#gesture?.strayed ? null : this.#gesture;
    }

    /** @param {PointerEvent} event */
    #begin(event) {
        const spot = spotAt(event.target);
        this.#end(null);
        if (spot && event.button === 0 && event.isPrimary) {
            const origin = {x: event.clientX, y: event.clientY};
            this.#gesture = {spot, origin, liftable: this.#listener.canLift(spot), strayed: false};
        }
    }

    /** @param {TouchEvent} event One that cannot be cancelled has only stopped the page's glide. */
    #touch(event) {
        if (!event.cancelable) {
            this.#end(null);
        }
    }

    /** @param {TouchEvent} event A finger on a piece drags it; anywhere else it scrolls. */
    #slide(event) {
        if (this.#gesture?.liftable) {
            preventIfPossible(event);
        } else {
            this.#move(event.changedTouches[0]);
        }
    }

    /** @param {PointerEvent | Touch} pointer */
    #move(pointer) {
        const gesture = this.#gesture;
        if (!gesture) {
            return;
        }
        const {spot, origin, liftable} = gesture;
        const offset = {x: pointer.clientX - origin.x, y: pointer.clientY - origin.y};
        if (!gesture.strayed && Math.hypot(offset.x, offset.y) > SLIDE) {
            gesture.strayed = true;
            if (liftable && pointer instanceof PointerEvent) {
                this.#element.setPointerCapture(pointer.pointerId);
                this.#listener.lift(spot);
            }
        }
        if (gesture.strayed && liftable) {
            this.#listener.carry(spot, offset);
        }
    }

    /** @param {PointerEvent | Touch | null} pointer Null if the gesture was broken off. */
    #end(pointer) {
        const gesture = this.#gesture;
        this.#gesture = null;
        this.#endedAt = performance.now();
        if (gesture?.strayed && gesture.liftable) {
            this.#listener.drop(gesture.spot,
                pointer && document.elementFromPoint(pointer.clientX, pointer.clientY));
        } else if (gesture && pointer && !gesture.strayed &&
            Math.hypot(pointer.clientX - gesture.origin.x, pointer.clientY - gesture.origin.y) <= SLIDE) {
            this.#listener.press(gesture.spot);
        }
    }

    /** @param {MouseEvent} event */
    #click(event) {
        const spot = spotAt(event.target);
        if (spot && performance.now() - this.#endedAt > CLICK_MILLISECONDS) {
            this.#listener.press(spot);
        }
    }
}

/** @param {Event} event */
function preventIfPossible(event) {
    if (event.cancelable) {
        event.preventDefault();
    }
}
