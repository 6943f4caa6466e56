// A choice among moves that the same presses make, such as promotions, beside the spot pressed.
import {html} from '../dom.js';
import {_} from '../i18n.js';

/** Pixels between it and the spot, and the edges of the screen. */
const GAP = 6;

/**
 * @param {number} wanted
 * @param {number} most
 */
function within(wanted, most) {
    return `${Math.max(GAP, Math.min(wanted, most - GAP))}px`;
}

export class Choice {
    element = html('dialog', {class: 'choice', 'aria-label': _('Which move?')});

    /** @param {() => boolean} isAccident Whether a press is to be passed over. */
    constructor(isAccident) {
        this.element.addEventListener('click', () => isAccident() || this.close());
    }

    /**
     * @param {HTMLElement[]} buttons
     * @param {DOMRect} spot It is kept clear, so that a double tap chooses nothing.
     */
    open(buttons, spot) {
        const {element} = this;
        element.replaceChildren(...buttons);
        element.style.left = element.style.top = '0';
        element.showModal();
        const {width, height} = element.getBoundingClientRect();
        const {clientWidth, clientHeight} = document.documentElement;
        const fitsAbove = spot.top - height > 2 * GAP;
        element.style.left = within(spot.left + (spot.width - width) / 2, clientWidth - width);
        element.style.top = within(fitsAbove ? spot.top - height - GAP : spot.bottom + GAP,
            clientHeight - height);
    }

    close() {
        this.element.close();
    }
}
