// Games: those that this browser keeps, and opening one that was played elsewhere.
import {addressOf, writeAddress} from '../address.js';
import {latestOnly, Refusal} from '../api.js';
import {button, menu} from '../controls.js';
import {card, fill, html} from '../dom.js';
import {filePicker} from '../files.js';
import {_, sentence} from '../i18n.js';
import {addressOfKept} from '../kept.js';
import {attempt} from '../notices.js';
import {RecentGames} from '../parts/recent.js';
import {isRead, keepRead, readFile, takeArrivingFile, welcomeFiles} from '../records.js';
import {ending, plies} from '../words.js';

/**
 * @import {Context, Game} from '../types.js'
 * @import {Contents, Found, Read} from '../records.js'
 */

/** A paste is put in the box to be mended, unless it is longer than this. */
const BOX_BYTES = 100000;

export class Games {
    #text = html('textarea', {
        'aria-label': _('The text of a game'), rows: 6, spellcheck: 'false', autocapitalize: 'off',
    });
    #chooser = filePicker((file) => file && attempt(() => this.#read(file)));
    #found = html('div', {class: 'found', role: 'status'});
    /** @type {string | undefined} */
    #notation;
    /** @type {Blob | null} The last that was read. */
    #file = null;
    #context;
    #recent;
    #nextRead;

    /** @param {Context} context */
    constructor(context) {
        const {game, signal} = context;
        const notations = [['', _('Find out')], ...game.notations.map((name) => [name, name])];
        this.#context = context;
        this.#recent = new RecentGames(signal);
        this.#nextRead = latestOnly(signal);
        welcomeFiles(context);
        const opening = card(_('Review a game'),
            html('p', {class: 'quiet'}, _('Paste a game here, or drop its file anywhere on the page: ' +
                'a list of moves, PGN, KIF, USI or a record of Plywise.')),
            this.#text,
            html('div', {class: 'row'},
                button(_('Review'), () => this.#read(new Blob([this.#text.value])), {class: 'primary'}),
                button(_('Upload'), () => this.#chooser.click()),
                game.notations.length > 1 && menu(_('Notation'), notations, '', (name) => {
                    this.#notation = name || undefined;
                    return this.#file && this.#read(this.#file);
                })),
            this.#found, this.#chooser);
        this.element = html('div', {class: 'columns halves'}, opening, this.#recent.element);
    }

    async begin() {
        const file = takeArrivingFile();
        writeAddress('games', {game: this.#context.game.name});
        await this.#recent.draw();
        if (file && !(file instanceof File) && file.size <= BOX_BYTES) {
            this.#text.value = await file.text();
        }
        attempt(() => file && this.#read(file));
    }

    /** @param {Blob} file */
    async #read(file) {
        this.#file = file;
        fill(this.#found, html('p', {class: 'quiet'}, _('Reading…')));
        try {
            await this.#show(await readFile(this.#context.game, file, this.#notation, this.#nextRead()));
        } catch (error) {
            if (!(error instanceof Refusal || error instanceof RangeError)) {
                throw error;
            }
            fill(this.#found, html('p', {class: 'fault'}, sentence(error.message)));
        }
        this.#found.scrollIntoView({block: 'nearest'});
    }

    /** @param {Contents} contents */
    async #show({game, games, cut_short: isCutShort, start}) {
        if (start) {
            location.hash = addressOf('explore', {game: game.name, start});
            return;
        }
        if (games.length === 1 && isRead(games[0]) && !isCutShort) {
            await this.#open(game, games[0]);
            return;
        }
        fill(this.#found,
            games.length === 0 && html('p', {class: 'fault'}, _('There is no game in that.')),
            isCutShort && html('p', {class: 'fault'}, _('It holds more than can be listed here.')),
            games.length > 0 &&
                html('ol', {class: 'entries'}, games.map((found, i) => this.#item(game, found, i + 1))));
    }

    /**
     * @param {Game} game
     * @param {Found} found
     * @param {number} number
     */
    #item(game, found, number) {
        if (!isRead(found)) {
            return html('li', {class: 'fault'},
                sentence(_('game {number}, from line {line}: {error}', {number, ...found})));
        }
        const players = found.players.map((name, side) => name || _(game.sides[side])).join(' – ');
        const facts = [players, plies(found.lines[0].length), found.winner && ending(game, found)[0]];
        return html('li', {},
            button(`${number}. ${facts.filter(Boolean).join(' · ')}`, () => this.#open(game, found)));
    }

    /**
     * @param {Game} game
     * @param {Read} read
     */
    async #open(game, read) {
        location.hash = addressOfKept('explore', await keepRead(game, read, this.#notation));
    }
}
