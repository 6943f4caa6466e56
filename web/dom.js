// Building elements. Strings always become text nodes, never markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes
 */

/**
 * Replaces an element's children, leaving out those that are null, undefined or false.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
    const present = children.flat().filter((child) => child || child === 0);
    element.replaceChildren(...present.map((child) => child instanceof Node ? child : `${child}`));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function listens for the event of its name.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') {
            element.addEventListener(name, value);
        } else if (value !== false && value !== null && value !== undefined) {
            element.setAttribute(name, value === true ? '' : `${value}`);
        }
    }
    fill(element, ...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
    return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
    return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
    return html('button', {type: 'button', click: () => attempt(action), ...attributes}, label);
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

/**
 * @param {string} heading
 * @param {...(Child | Child[])} children
 */
export function card(heading, ...children) {
    return html('section', {class: 'card'}, heading && html('h2', {}, heading), ...children);
}

/**
 * Like `fill`, but keyboard focus moves on to the new element with the same data-key, or else to
 * the first that has one.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
    const focused = document.activeElement;
    const key = element.contains(focused) && focused?.getAttribute('data-key');
    fill(element, ...children);
    if (key) {
        const heir = element.querySelector(`[data-key="${CSS.escape(key)}"]`) ??
            element.querySelector('[data-key]');
        /** @type {HTMLElement | null} */ (heir)?.focus({preventScroll: true});
    }
}

/**
 * Shows a message above the page, or with '' takes it away.
 * @param {string} message
 */
export function notify(message) {
    fill(byId('notice'), message && [html('p', {}, sentence(message)), button('Close', () => notify(''))]);
}

/** @param {string} text A message or a phrase, as the library words them. */
export function sentence(text) {
    return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}

/**
 * Runs what the user asked for, and tells them if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
    try {
        await action();
    } catch (error) {
        const {name, message} = /** @type {Error} */ (error);
        if (name !== 'AbortError') {
            notify(message);
        }
    }
}

export function prefersStillness() {
    return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], {type: 'application/json'}));
    html('a', {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
