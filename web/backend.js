// Where requests go: to `plywise web`. The static site has a file of its own in this one's place.
import {_} from './i18n.js';

/**
 * Rejects if there is no answer.
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, answer: any}>}
 */
export async function request(route, fields, signal) {
    const headers = {'Content-Type': 'application/json'};
    const body = JSON.stringify(fields);
    try {
        const response = await fetch(`api/${route}`, {method: 'POST', headers, body, signal});
        return {status: response.status, answer: await response.json()};
    } catch {
        throw new Error(_('the server does not answer; is `plywise web` still running?'));
    }
}

/**
 * What there is to say of how a game's table is kept; of a server's, nothing.
 * @type {(game: import('./types.js').Game, signal: AbortSignal) => HTMLElement | null}
 */
export const keepingCard = () => null;
