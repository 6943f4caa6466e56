// The rules of a game, with its pieces.
import {pieceIcon} from '../board/pieces.js';
import {button, byId, fill, html} from '../dom.js';

/** @import {Game} from '../types.js' */

/** @param {Game} game Its rules are wrapped for a terminal, so only some line breaks count. */
export function rulesInWords(game) {
    const paragraphs = (game.rules ?? 'This game gives no rules in words.').split(/\n\s*\n|\n(?=- )/);
    return paragraphs.map((text) => html('p', {}, text));
}

/** @param {Game} game */
export function showRules(game) {
    const dialog = /** @type {HTMLDialogElement} */ (byId('rules'));
    const steppers = game.pieces.filter((piece) => piece.side === 0 && piece.steps.length > 0);
    fill(dialog,
        html('h2', {id: 'rules-title'}, game.title),
        rulesInWords(game),
        steppers.length > 0 && [
            html('div', {class: 'gallery'}, steppers.map((piece) =>
                html('figure', {}, pieceIcon(piece), html('figcaption', {}, piece.name)))),
            html('p', {class: 'quiet'}, 'The arrowheads on a piece show the ways that it steps.'),
        ],
        html('p', {class: 'quiet'}, 'Click or drag to move. By keyboard, Tab to the board, go about ' +
            'it with the arrow keys and press Enter. A ply is one move by one side.'),
        button('Close', () => dialog.close(), {class: 'primary'}));
    dialog.showModal();
    dialog.scrollTop = 0;
}
