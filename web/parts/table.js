// The card that stands in for a missing table, and builds it.
import {ask, latestOnly, pause} from '../api.js';
import {keepingCard} from '../backend.js';
import {button} from '../controls.js';
import {card, fill, html, refill} from '../dom.js';
import {sentence} from '../i18n.js';
import {attempt} from '../notices.js';

/** @import {Context, Table} from '../types.js' */

const POLL_MILLISECONDS = 300;

/** @param {Table} table */
function progressWords({stage, fraction, seconds = 0}) {
    if (!fraction) {
        return sentence(stage || 'starting');
    }
    const left = Math.ceil(seconds * (1 - fraction) / fraction);
    const share = `${stage}: ${Math.floor(fraction * 100)}%`;
    return sentence(seconds > 1 ? `${share}, about ${left} s to go` : share);
}

export class TableCard {
    #state = html('div');
    #bar = html('progress', {'aria-label': 'Progress of the solve'});
    #words = html('p', {class: 'quiet'});
    #shown = '';
    #nextWatch;
    #game;
    #purpose;
    #onReady;

    /**
     * @param {Context} context Its game's `table` is kept up to date.
     * @param {string} purpose What the table is wanted for, as a sentence.
     * @param {() => unknown} onReady
     */
    constructor({game, signal}, purpose, onReady) {
        this.#game = game;
        this.#purpose = purpose;
        this.#onReady = onReady;
        this.#nextWatch = latestOnly(signal);
        this.element = html('div', {class: 'table-card'}, this.#state, keepingCard(game, signal));
        addEventListener('tabledoubted', () => attempt(() => this.recheck()), {signal});
        attempt(() => this.#watch(game.table));
    }

    get ready() {
        return this.#game.table.state === 'ready';
    }

    /** Asks again, as after an answer that lacked its values. */
    async recheck() {
        await this.#watch(await ask('table', {game: this.#game.name}));
    }

    /** @param {Table} first */
    async #watch(first) {
        const signal = this.#nextWatch();
        const wasReady = this.ready;
        this.#show(first);
        while (this.#game.table.state === 'building') {
            await pause(POLL_MILLISECONDS, signal);
            this.#show(await ask('table', {game: this.#game.name}, signal));
        }
        if (this.ready && !wasReady) {
            await this.#onReady();
        }
    }

    /** @param {Table} table */
    #show(table) {
        this.#game.table = table;
        this.#words.textContent = progressWords(table);
        if (table.fraction) {
            this.#bar.value = table.fraction;
        } else {
            this.#bar.removeAttribute('value');
        }
        if (table.state === 'ready') {
            fill(this.#state);
        } else if (`${table.state} ${table.message}` !== this.#shown) {
            refill(this.#state, this.#card(table));
        }
        this.#shown = `${table.state} ${table.message}`;
    }

    /** @param {Table} table */
    #card({state, message}) {
        const game = this.#game.name;
        /** @param {string} route */
        const command = (route) => async () => this.#watch(await ask(route, {game}));
        const cause = message && html('p', {class: 'quiet'}, sentence(message));
        if (state === 'building') {
            return card('Solving the game', this.#bar, this.#words,
                button('Cancel', command('cancel'), {'data-key': 'cancel'}));
        }
        if (state === 'too_big') {
            return card('Too big to solve from the page', cause);
        }
        return card(state === 'damaged' ? 'The table must be built again' : 'Not solved here yet',
            html('p', {}, `${this.#purpose} It is built once, and kept for next time.`), cause,
            button('Build the table', command('solve'), {class: 'primary', 'data-key': 'build'}));
    }
}
