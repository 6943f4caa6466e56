// Counts and shares, as the visitor's language writes them.
import {html} from '../dom.js';
import {language, numeral} from '../i18n.js';

/**
 * Never 0% or 100% unless it is just that.
 * @param {number} share
 * @param {number} digits At most so many after the point.
 */
export function percent(share, digits = 1) {
    const least = 10 ** -(digits + 2);
    const written = (/** @type {number} */ value) =>
        value.toLocaleString(language(), {style: 'percent', maximumFractionDigits: digits});
    if (share > 0 && share < least) {
        return `< ${written(least)}`;
    }
    return share < 1 && share > 1 - least ? `> ${written(1 - least)}` : written(share);
}

/** @param {[name: string, count: number | string | null][]} counts Those that are null are left out. */
export function figureList(counts) {
    return html('dl', {class: 'figures'}, counts.map(([name, count]) => count !== null && html('div', {},
        html('dt', {}, name), html('dd', {}, typeof count === 'number' ? numeral(count) : count))));
}
