// A game's moves as they are being looked at, and its other lines.
import {button, removeButton} from '../controls.js';
import {card, html} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {areSame, shared} from '../lines.js';
import {notify} from '../notices.js';
import {ending} from '../words.js';
import {moveList} from './line.js';

/**
 * @import {Game} from '../types.js'
 * @import {KeptGame} from '../kept.js'
 * @typedef {object} Viewing
 * @property {string[]} moves The line that is being looked at.
 * @property {number} ply
 * @property {(moves: string[], ply: number) => unknown} go
 * @typedef {(moves: string[]) => string[]} Labeller
 */

const MOVES_SHOWN = 3;

/**
 * @param {Game} game
 * @param {KeptGame} kept
 * @param {Viewing} viewing
 * @param {Labeller} labels
 */
export function gameCard(game, {value: {lines: [main], source, winner}}, {moves, ply, go}, labels) {
    const own = shared(main, moves);
    const isMain = own === moves.length;
    const [first, second] = source?.players.map((name, side) => name || _(game.sides[side])) ?? [];
    const [result, reason] = ending(game, {winner, reason: source?.reason});
    const comment = ply <= own && source?.comments[ply];
    return moves.length > 0 && card(isMain ? _('The game so far') : _('A variation'),
        source && isMain && html('p', {class: 'quiet'},
            `${first} – ${second}`, winner && ` · ${result}`, winner && source.reason && ` · ${reason}`),
        moveList(labels(moves), {current: ply, own, go: (to) => go(moves, to)}),
        comment && html('p', {class: 'comment'}, comment),
        source?.remark && html('p', {class: 'quiet'}, sentence(_(source.remark))));
}

/**
 * @param {KeptGame} kept
 * @param {Viewing} viewing
 * @param {Labeller} labels
 */
export function variationsCard(kept, {moves, ply, go}, labels) {
    const {lines, source} = kept.value;
    /** @param {string[]} line */
    const remove = async (line) => {
        await kept.dropVariation(line);
        await (areSame(line, moves) ? go(lines[0], shared(lines[0], line)) : go(moves, ply));
        notify(_('the variation was removed'), {news: true, offer: [_('Undo'), () => go(line, line.length)]});
    };
    const items = lines.slice(1).map((line, i) => {
        const parting = Math.max(...lines.slice(0, i + 1).map((earlier) => shared(earlier, line)));
        const words = labels(line).slice(parting, parting + MOVES_SHOWN).join(' ');
        const more = line.length > parting + MOVES_SHOWN ? ' …' : '';
        return html('li', {'aria-current': areSame(line, moves) && 'true'},
            button(`${parting + 1}. ${words}${more}`, () => go(line, parting + 1), {'data-key': `line ${i}`}),
            // One that came with a record would still be saved with it.
            !source && removeButton(() => remove(line), `${line}`));
    });
    return items.length > 0 && card(_('Variations'), html('ul', {class: 'entries'}, items));
}
