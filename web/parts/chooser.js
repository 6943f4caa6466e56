// The menus that choose a game and its size.
import {button, menu} from '../controls.js';
import {_} from '../i18n.js';
import {showRules} from './rules.js';

/** @import {Family, Game} from '../types.js' */

/**
 * @param {Family[]} offered
 * @param {Game} game It is listed even if it is not offered, as one from a link is not.
 * @param {(name: string) => unknown} open
 */
export function chooser(offered, game, open) {
    const family = offered.find(({name}) => name === game.name.split(':')[0]) ??
        {name: game.name, title: game.title, default: game.name, sizes: []};
    const families = offered.includes(family) ? offered : [family, ...offered];
    const sizes = family.sizes.includes(game.name) ? family.sizes : [game.name, ...family.sizes];
    const isSide = game.name.endsWith(`:${game.view?.columns}`) && game.view?.rows === game.view?.columns;
    /** @param {string} name */
    const sizeWords = (name) => (name.split(':')[1] ?? name)
        .replace(/^(\d+)x(\d+)$/, '$1×$2').replace(/^\d+$/, isSide ? '$&×$&' : '$&');
    return [
        menu(_('Game'), families.map((each) => [each.default, _(each.title)]), family.default, open),
        sizes.length > 1 && menu(_('Size'), sizes.map((name) => [name, sizeWords(name)]), game.name, open),
        button(_('Rules'), () => showRules(game), {'data-key': 'rules'}),
    ];
}
