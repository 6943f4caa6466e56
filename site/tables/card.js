// What the page says of a big table: whether all of it is kept here, and a button to get the rest.
import {button} from '../controls.js';
import {card, html, refill} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {keepOffline} from '../offline.js';
import {publishedTables} from './published.js';

/** @import {Game} from '../types.js' */
/** @import {PublishedTable} from './published.js' */

/** There is one for each table, so that its fetching goes on from tab to tab. */
class KeepingCard {
    element = html('div', {class: 'keeping'});
    #table;
    /** @type {AbortController | null} */
    #fetching = null;

    /** @param {PublishedTable} table */
    constructor(table) {
        this.#table = table;
        this.element.style.order = '1'; // after what the tab is about
    }

    async draw(trouble = '') {
        const [{numbers}, opensOffline] = await Promise.all([this.#table.lacking(), keepOffline()]);
        if (this.#fetching) {
            return;
        }
        const size = Math.ceil(this.#table.size / 1e6);
        const words = numbers.length ?
            _('The table is fetched as you go. All of it is {size} MB.', {size}) :
            opensOffline ? _('The whole table is kept in this browser, and works offline.') :
                _('The whole table is kept in this browser.');
        const label = trouble ? _('Try again') : opensOffline ? _('Fetch the rest for offline use') :
            _('Fetch the rest');
        refill(this.element, card('', html('p', {class: 'quiet'}, words),
            trouble && html('p', {role: 'alert'}, sentence(trouble)),
            numbers.length > 0 && button(label, () => this.#fetchRest(), {'data-key': 'rest'})));
    }

    async #fetchRest() {
        const fetching = this.#fetching = new AbortController();
        const bar = html('progress', {'aria-label': _('Progress of the download')});
        refill(this.element, card(_('Fetching the table'), bar,
            button(_('Cancel'), () => fetching.abort(), {'data-key': 'rest'})));
        const {numbers, bytes} = await this.#table.lacking();
        bar.max = this.#table.size;
        bar.value = bar.max - bytes;
        // Or the browser may clear it when it is short of room.
        navigator.storage?.persist?.();
        const trouble = await this.#table.fetchAll(numbers, (more) => bar.value += more, fetching.signal)
            .then(() => '', ({message}) => message);
        this.#fetching = null;
        await this.draw(trouble);
    }
}

const cards = new Map(publishedTables.map((table) => [table.game, new KeepingCard(table)]));

/** @type {(game: Game, signal: AbortSignal) => HTMLElement | null} */
export function keepingCard(game) {
    const keeping = cards.get(game.name);
    keeping?.draw();
    return keeping?.element ?? null;
}
