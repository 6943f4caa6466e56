// The rules of a game, with its pieces.
import {MOVES_KEY, movesDiagram} from '../board/moves.js';
import {isAnimal, pieceIcon} from '../board/pieces.js';
import {button} from '../controls.js';
import {byId, fill, html} from '../dom.js';
import {_} from '../i18n.js';

/** @import {Game} from '../types.js' */

/** @param {Game} game Its rules are wrapped for a terminal, so only some line breaks count. */
export function rulesInWords(game) {
    return (game.rules ?? _('This game gives no rules in words.')).split(/\n\s*\n/).flatMap((paragraph) => {
        const [lead, ...items] = `\n${paragraph}`.split('\n- ');
        return [
            lead !== '' && html('p', {}, lead.trim()),
            items.length > 0 && html('ul', {}, items.map((item) => html('li', {}, item))),
        ];
    });
}

/** @param {Game} game Each kind that moves is shown once, as the first side that has it does. */
function drawGallery({pieces}) {
    const kinds = pieces.filter(({side, symbol, strides}) => strides.length > 0 &&
        (side === 0 || !pieces.some((other) => other.side === 0 && other.symbol === symbol.toUpperCase())));
    const onTiles = kinds.every(isAnimal);
    return kinds.length > 0 && [
        html('div', {class: 'gallery'}, kinds.map((kind) => html('figure', {},
            onTiles ? pieceIcon(kind) : movesDiagram(kind),
            html('figcaption', {}, kind.name ? _(kind.name) : kind.symbol)))),
        html('p', {class: 'quiet'},
            onTiles ? _('The arrowheads on a piece show the ways that it steps.') : _(MOVES_KEY)),
    ];
}

/** @param {Game} game */
export function showRules(game) {
    const dialog = /** @type {HTMLDialogElement} */ (byId('rules'));
    fill(dialog,
        html('h2', {id: 'rules-title'}, _(game.title)),
        drawGallery(game),
        rulesInWords(game),
        html('p', {class: 'quiet'}, _('Tap, click or drag to move. By keyboard, Tab to the board, go about ' +
            'it with the arrow keys and press Enter. A ply is one move by one side.')),
        button(_('Close'), () => dialog.close(), {class: 'primary'}));
    dialog.showModal();
    dialog.scrollTop = 0;
}
