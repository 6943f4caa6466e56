// The card that stands in for a missing table, and builds it.
import {ask, latestOnly, pause} from '../api.js';
import {keepingCard} from '../backend.js';
import {button} from '../controls.js';
import {card, fill, html, refill} from '../dom.js';
import {_, language, sentence} from '../i18n.js';
import {attempt} from '../notices.js';
import {together} from '../words.js';
import {percent} from './figures.js';

/** @import {Context, Table} from '../types.js' */

const POLL_MILLISECONDS = 300;

/** @param {Table} table */
function progressWords({stage, fraction, seconds = 0}) {
    // The library names its stages in English alone.
    const doing = stage && language() === 'en' ? stage : _('solving');
    if (!fraction) {
        return sentence(doing);
    }
    const left = Math.ceil(seconds * (1 - fraction) / fraction);
    const share = `${doing}: ${percent(fraction, 0)}`;
    return sentence(seconds > 1 ? _('{share}, about {left} s to go', {share, left}) : share);
}

export class TableCard {
    #state = html('div');
    #bar = html('progress', {'aria-label': _('Progress of the solve')});
    #words = html('p', {class: 'quiet'});
    #shown = '';
    #nextPoll;
    #game;
    #purpose;
    #onReady;
    #signal;

    /**
     * @param {Context} context Its game's `table` is kept up to date.
     * @param {string} purpose What the table is wanted for, as a sentence.
     * @param {() => unknown} onReady
     */
    constructor({game, signal}, purpose, onReady) {
        this.#game = game;
        this.#purpose = purpose;
        this.#onReady = onReady;
        this.#signal = signal;
        this.#nextPoll = latestOnly(signal);
        this.element = html('div', {class: 'table-card'}, this.#state, keepingCard(game, signal));
        addEventListener('tabledoubted', () => attempt(() => this.recheck()), {signal});
        this.#takeUp(game.table);
    }

    get ready() {
        return this.#game.table.state === 'ready';
    }

    /** Asks again, as after an answer that lacked its values. */
    recheck() {
        return this.#ask('table');
    }

    /** @param {string} route One that answers with the table's state. */
    async #ask(route, signal = this.#signal) {
        this.#takeUp(await ask(route, {game: this.#game.name}, signal));
    }

    /** @param {Table} table */
    #takeUp(table) {
        const signal = this.#nextPoll();
        const wasReady = this.ready;
        this.#show(table);
        if (table.state === 'building') {
            attempt(() => pause(POLL_MILLISECONDS, signal).then(() => this.#ask('table', signal)));
        } else if (this.ready && !wasReady) {
            attempt(this.#onReady);
        }
    }

    /** @param {Table} table */
    #show(table) {
        this.#game.table = table;
        this.#state.className = table.state === 'too_big' ? '' : 'pressing';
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
        const cause = message && html('p', {class: 'quiet'}, sentence(message));
        if (state === 'building') {
            return card(_('Solving the game'), this.#bar, this.#words,
                button(_('Cancel'), () => this.#ask('cancel'), {'data-key': 'cancel'}));
        }
        if (state === 'too_big') {
            return card(_('Too big to solve from the page'), cause);
        }
        return card(state === 'damaged' ? _('The table must be built again') : _('Not solved here yet'),
            html('p', {class: 'purpose'},
                together(this.#purpose, _('It is built once, and kept for next time.'))),
            cause,
            button(_('Build the table'), () => this.#ask('solve'), {class: 'primary', 'data-key': 'build'}));
    }
}
