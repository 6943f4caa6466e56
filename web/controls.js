// Buttons and menus, whose failures are told to the user.
import {html} from './dom.js';
import {_} from './i18n.js';
import {attempt} from './notices.js';

/** @import {Attributes} from './dom.js' */

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
    return html('button', {type: 'button', click: () => attempt(action), ...attributes}, label);
}

/**
 * @param {() => unknown} action
 * @param {string} key Its own, so that focus never passes from one such button to the next.
 */
export function removeButton(action, key) {
    return button('✕', action, {'aria-label': _('Remove'), title: _('Remove'), 'data-key': `✕${key}`});
}

/**
 * A labelled menu.
 * @param {string} label
 * @param {string[][]} options Each is a value and its words.
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function menu(label, options, chosen, change) {
    const select = html('select', {'aria-label': label, 'data-key': label},
        options.map(([value, words]) => html('option', {value, selected: value === chosen}, words)));
    select.addEventListener('change', () => attempt(() => change(select.value)));
    return html('label', {class: 'field'}, html('span', {}, label), select);
}
