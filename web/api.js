// Talking to the server.

/** An answer that says no, as opposed to no answer. */
export class Refusal extends Error {}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function send(address, request) {
    const response = await fetch(address, request).catch((error) => {
        throw request.signal?.aborted ? error :
            new Error('the server does not answer; is `plywise web` still running?');
    });
    const answer = await response.json();
    request.signal?.throwIfAborted();
    if (!response.ok) {
        throw new Refusal(answer.error);
    }
    return answer;
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 */
export function get(route, query, signal) {
    return send(`api/${route}?${new URLSearchParams(query)}`, {signal});
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export function post(route, body, signal) {
    const headers = {'Content-Type': 'application/json'};
    return send(`api/${route}`, {method: 'POST', headers, body: JSON.stringify(body), signal});
}

/**
 * For work of which only the latest matters: each call of the result aborts the signal that the
 * call before it gave.
 * @param {AbortSignal} parent Aborts them all.
 */
export function latestOnly(parent) {
    let controller = new AbortController();
    parent.addEventListener('abort', () => controller.abort());
    return () => {
        parent.throwIfAborted();
        controller.abort();
        controller = new AbortController();
        return controller.signal;
    };
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    signal.throwIfAborted();
}
