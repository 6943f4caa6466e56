// The address holds the tab, the game and its moves: #explore?game=dobutsu&moves=Cb3xb2,Ec1xb2
import {rulesOf} from './written.js';

/**
 * @import {Context, Line} from './types.js'
 * @typedef {Record<string, string | number | string[] | undefined>} Fields
 */

/** @type {{link: string, standIn?: string} | null} A faulty link, and what is shown in its place. */
let held = null;

export function readAddress(address = location.hash) {
    const [, tab = '', query = ''] = /^#([^?]*)\??(.*)$/.exec(address) ?? [];
    return {tab: tab.toLowerCase(), parameters: new URLSearchParams(query)};
}

/**
 * @param {string} tab
 * @param {Fields} fields Empty ones are left out.
 */
export function addressOf(tab, fields) {
    const given = Object.entries({...fields, rules: fields.rules ?? rulesOf(fields.game)})
        .map(([name, value]) => [name, `${value ?? ''}`]).filter(([, value]) => value);
    const query = `${new URLSearchParams(given)}`.replace(/%(2C|2F|3A)/g, decodeURIComponent);
    return `#${tab}?${query}`;
}

/** Opens the tab afresh from the address. */
export function revisit() {
    dispatchEvent(new Event('hashchange'));
}

/** Leaves a faulty link there to be mended, until the user goes on; and then in the history. */
export function holdAddress() {
    held = {link: location.hash};
}

/**
 * Brings the address up to date, without a new entry in the browser's history.
 * @param {string} tab
 * @param {Fields} fields
 */
export function writeAddress(tab, fields) {
    const address = addressOf(tab, fields);
    if (held?.link !== location.hash) {
        held = null;
        // Browsers ration these calls, which a key that is held down would use up.
        if (address !== location.hash) {
            history.replaceState(null, '', address);
        }
    } else if ((held.standIn ??= address) !== address) {
        held = null;
        history.pushState(null, '', address);
    }
    dispatchEvent(new CustomEvent('addresswritten', {detail: address}));
}

/**
 * @param {Context} context
 * @returns {Line}
 */
export function lineInAddress({game, parameters}) {
    const moves = (parameters.get('moves') ?? '').split(',').filter((move) => move.trim());
    return {game: game.name, start: parameters.get('start') || undefined, moves};
}
