// A position as text: to read, to replace, and to share.
import {ask, asRefusal} from '../api.js';
import {card, html} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {attempt, notify} from '../notices.js';
import {openFile} from '../records.js';

/** @param {string} address Such as "#explore?game=dobutsu". */
export async function copyLink(address) {
    const {href} = new URL(address, location.href);
    try {
        await navigator.clipboard.writeText(href);
        notify(_('link copied'), {news: true});
    } catch {
        notify(_('this browser will not copy the link, so here it is: {link} ', {link: href}));
    }
}

export class PositionCard {
    #field = html('input', {
        'aria-label': _('Position'), spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off',
    });
    #fault = html('p', {class: 'fault', role: 'alert'});

    /**
     * @param {import('../types.js').Context} context
     * @param {(start: string) => unknown} startFrom
     * @param {(HTMLElement | false)[]} controls
     */
    constructor({game, signal}, startFrom, controls) {
        const submit = async () => {
            const start = this.#field.value.trim();
            const refusal = await ask('label', {game: game.name, start}, signal).then(() => null, asRefusal);
            const read = refusal && await ask('read', {game: game.name, text: start}, signal);
            if (read?.games[0]?.lines?.[0].length > 0) {
                openFile(game, new Blob([start]));
            } else if (refusal) {
                this.#fault.textContent = sentence(refusal.message);
                this.#fault.scrollIntoView({block: 'nearest'});
            } else {
                await startFrom(start);
            }
        };
        const form = html('form', {class: 'row'}, this.#field, html('button', {}, _('Go')));
        form.addEventListener('submit', (event) => {
            event.preventDefault();
            attempt(submit);
        });
        // A field of one line would run a record's lines together.
        this.#field.addEventListener('paste', (event) => {
            const text = event.clipboardData?.getData('text') ?? '';
            if (text.trim().includes('\n')) {
                event.preventDefault();
                openFile(game, new Blob([text]));
            }
        });
        this.element = card(_('Position'), form, this.#fault, html('div', {class: 'row'}, controls));
    }

    /** @param {string} position */
    show(position) {
        this.#field.value = position;
        this.#fault.textContent = '';
    }
}
