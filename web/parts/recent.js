// The list of the games that this browser keeps.
import {button, removeButton} from '../controls.js';
import {card, html, refill} from '../dom.js';
import {_, language} from '../i18n.js';
import {addressOfKept, forget, keptGames, watchGames} from '../kept.js';
import {attempt, notify} from '../notices.js';
import {opponentWords} from '../opponents.js';
import {plies} from '../words.js';

/** @import {Kept} from '../kept.js' */

const SHOWN_AT_FIRST = 20;

/** @param {Kept} kept */
function whoPlayed({opponent, source}) {
    if (opponent) {
        return opponentWords(opponent);
    }
    if (!source) {
        return _('Explored');
    }
    return source.players.some(Boolean) ? source.players.map((name) => name || '?').join(' – ') :
        _('Played elsewhere');
}

/** @param {Kept} kept */
function outcome({winner, opponent, side}) {
    if (!winner || winner === 'draw') {
        return winner && _('A draw');
    }
    if (opponent && opponent !== 'human') {
        return winner === side ? _('You won') : _('You lost');
    }
    return winner === 'first' ? '1–0' : '0–1';
}

export class RecentGames {
    element = html('div');
    #most = SHOWN_AT_FIRST;

    /** @param {AbortSignal} signal */
    constructor(signal) {
        watchGames(() => attempt(() => this.draw()), signal);
    }

    async draw() {
        const games = await keptGames();
        const showAll = () => {
            this.#most = Infinity;
            return this.draw();
        };
        const items = games.slice(0, this.#most).map((kept) => this.#item(kept));
        refill(this.element, card(_('Recent games'),
            games.length === 0 ?
                html('p', {class: 'quiet'}, _('Each game that you play, explore or open is kept here.')) :
                html('ul', {class: 'entries recent'}, items),
            games.length > this.#most && button(_('Show all {count}', {count: games.length}), showAll)));
    }

    /** @param {Kept} kept */
    #item(kept) {
        const size = kept.game.split(':')[1]?.replace(/(?<=\d)x/, '×') ?? '';
        const when = new Date(kept.changed)
            .toLocaleString(language(), {dateStyle: 'medium', timeStyle: 'short'});
        const facts = [whoPlayed(kept), plies(kept.lines[0].length), outcome(kept)].filter(Boolean);
        const remove = async () => {
            const restore = await forget(kept);
            const undo = async () => {
                await restore();
                await this.draw();
            };
            notify(_('the game was removed'), {offer: [_('Undo'), undo], news: true});
            await this.draw();
        };
        const href = addressOfKept(kept.opponent && !kept.winner ? 'play' : 'explore', kept);
        return html('li', {},
            html('a', {href, 'data-key': kept.id},
                html('b', {}, `${_(kept.title)} ${size}`), html('small', {}, when),
                html('span', {}, facts.join(' · '))),
            removeButton(remove, kept.id));
    }
}
