// A game as its text gives it: its start, the ways to play and share it, its table and its figures.
import {addressOf} from '../address.js';
import {ask, asRefusal, Refusal} from '../api.js';
import {Board} from '../board/board.js';
import {button} from '../controls.js';
import {card, fill, html} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {positionAfter} from '../lines.js';
import {copyLink} from '../parts/position.js';
import {rulesInWords} from '../parts/rules.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {ending, outlook} from '../words.js';
import {balanceCard, firstMovesCard, positionsCard} from './findings.js';

/** @import {Context, Game} from '../types.js' */

export class Trial {
    #firstMoves = html('div');
    #positions = html('div');
    #balance = html('div');
    #game;
    #signal;
    #status;
    #board;

    /** @param {Context} context */
    constructor(context) {
        const {game, signal} = context;
        /** @type {(tab: string, moves?: string[]) => unknown} */
        const open = (tab, moves) => (location.hash = addressOf(tab, {game: game.name, moves}));
        const table = new TableCard(context, _('Its result and its figures come from its table.'),
            () => this.begin());
        this.#game = game;
        this.#signal = signal;
        this.#status = new Status(game);
        this.#board = new Board(game, ({move}) => open('explore', [move]));
        this.element = html('div', {class: 'trial'}, this.#status.element, this.#board.element,
            html('div', {class: 'row centred'},
                button(_('Play it'), () => open('play'), {class: 'primary'}),
                button(_('Explore it'), () => open('explore')),
                button(_('Copy link'), () => copyLink(addressOf('play', {game: game.name})))),
            table.element);
        this.findings = html('div', {class: 'findings'}, this.#firstMoves, this.#positions, this.#balance,
            card(_('The rules, as they were read'), html('div', {class: 'prose quiet'}, rulesInWords(game))));
    }

    async begin() {
        const game = this.#game;
        const start = await positionAfter(game, {game: game.name, moves: []}, this.#signal);
        this.#board.show(start, {marked: true});
        this.#status.say(start.winner ? ending(game, start) :
            [game.title, outlook(game, start) || _('Not solved yet, but it can be played.')]);
        if (start.result && !start.winner) {
            fill(this.#firstMoves, firstMovesCard(game, start));
            await Promise.all([
                this.#measure('census', _('Positions'), this.#positions, positionsCard),
                this.#measure('balance', _('Balance'), this.#balance, balanceCard),
            ]);
        }
    }

    /**
     * @param {string} route
     * @param {string} heading
     * @param {HTMLElement} place
     * @param {(game: Game, answer: any) => HTMLElement} draw
     * @returns {Promise<void>}
     */
    async #measure(route, heading, place, draw) {
        const say = (/** @type {string} */ words) => html('p', {class: 'quiet'}, words);
        const again = () => this.#measure(route, heading, place, draw);
        fill(place, card(heading, say(_('Counting…'))));
        const answer = await ask(route, {game: this.#game.name}, this.#signal).catch(asRefusal);
        fill(place, answer instanceof Refusal ?
            card(heading, say(sentence(answer.message)), button(_('Try again'), again)) :
            draw(this.#game, answer));
    }
}
