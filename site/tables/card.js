// What the page says of a big table: how much of it is kept here, or that the site lacks it.
import {button} from '../controls.js';
import {card, html, refill} from '../dom.js';
import {_, numeral, sentence} from '../i18n.js';
import {keepOffline} from '../offline.js';
import {publishedTables} from './published.js';

/** @import {Game} from '../types.js' */
/** @import {PublishedTable} from './published.js' */

/** The games whose tables `make site` can include. */
const PUBLISHABLE = ['dobutsu', 'musketeers'];

/** @param {number} bytes */
function megabytes(bytes) {
    return numeral(Math.ceil(bytes / 1e5) / 10);
}

/** There is one for each table, so that its fetching goes on from tab to tab. */
class KeepingCard {
    element = html('div', {class: 'keeping'});
    #table;
    /** @type {AbortController | null} */
    #fetching = null;

    /** @param {PublishedTable} table */
    constructor(table) {
        this.#table = table;
    }

    async draw(trouble = '') {
        const [{numbers, bytes}, opensOffline] = await Promise.all([this.#table.lacking(), keepOffline()]);
        if (this.#fetching) {
            return;
        }
        const words = numbers.length ?
            _('The table is fetched as you go. The rest of it is {size} MB.', {size: megabytes(bytes)}) :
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
        bar.max = bytes;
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
    if (!keeping && PUBLISHABLE.includes(game.name) && game.table.state !== 'ready') {
        return card('', html('p', {class: 'quiet'},
            _('This site was published without the table of this game, so it is searched instead.')));
    }
    keeping?.draw();
    return keeping?.element ?? null;
}
