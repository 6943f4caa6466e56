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

export function prefersStillness() {
    return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], {type: 'application/octet-stream'}));
    html('a', {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
