// Saving a game as a file, in the forms that the library writes.
import {ask} from '../api.js';
import {button, menu} from '../controls.js';
import {card, download, html} from '../dom.js';
import {_} from '../i18n.js';

/**
 * @import {Context} from '../types.js'
 * @import {Kept} from '../kept.js'
 */

/** Those that have room for variations and comments. */
const FULL_FORMS = ['pgn', 'kif'];

/**
 * @param {Context} context
 * @param {() => Kept} current
 */
export function savingCard({game, signal}, current) {
    let [form] = game.forms;
    const withReview = html('input', {type: 'checkbox'});
    const save = async () => {
        const {id, start, lines: [moves, ...rest], source} = current();
        const isFull = FULL_FORMS.includes(form) && moves.length > 0;
        const {text} = await ask('write', {
            game: game.name, start, moves, form, record: source?.record, notation: source?.notation,
            variations: isFull ? rest : [], review: isFull && withReview.checked,
        }, signal);
        download(`${game.name.replace(/\W/g, '-')}-${id.slice(0, 6)}.${form}`, text);
    };
    const forms = game.forms.map((name) => [name, FULL_FORMS.includes(name) ? name.toUpperCase() :
        _('{form}, without variations', {form: name.toUpperCase()})]);
    return card(_('Save the game'),
        html('div', {class: 'row fields'},
            menu(_('Form'), forms, form, (chosen) => {
                form = chosen;
                withReview.disabled = !FULL_FORMS.includes(form);
            }),
            button(_('Download'), save)),
        html('label', {class: 'check'}, withReview, _('With the review, as comments')));
}
