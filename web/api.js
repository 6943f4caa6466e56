// Asking the library. A request that fails waits for the user to try again, so none strands a tab.
import {request} from './backend.js';
import {_, language} from './i18n.js';
import {awaitRetry, withdraw} from './notices.js';
import {rulesOf} from './written.js';

/** The statuses that say no to the question itself. Any other may pass. */
const REFUSALS = [400, 404, 413];

/** An answer that says no, as opposed to no answer. */
export class Refusal extends Error {
    /**
     * @param {string} route
     * @param {any} answer
     */
    constructor(route, answer) {
        super(answer.error);
        this.topic = route;
        this.answer = answer;
    }
}

/**
 * @param {string} route
 * @param {Record<string, any>} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(route, fields, signal) {
    for (;;) {
        signal?.throwIfAborted();
        const whole = {rules: rulesOf(fields.game), language: language(), ...fields};
        const {status, answer} = await request(route, whole, signal)
            .catch(({message}) => ({status: 0, answer: {error: message}}));
        signal?.throwIfAborted();
        if (status === 200) {
            withdraw(route);
            return answer;
        }
        if (REFUSALS.includes(status) && answer?.error) {
            throw new Refusal(route, answer);
        }
        if (status === 500 && route !== 'table') {
            dispatchEvent(new Event('tabledoubted'));
        }
        await awaitRetry(answer?.error ?? _('the request failed with status {status}', {status}), signal);
    }
}

/**
 * Gives a Refusal in place of throwing it.
 * @param {unknown} error
 */
export function asRefusal(error) {
    if (error instanceof Refusal) {
        return error;
    }
    throw error;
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
