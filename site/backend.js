// Where the site's requests go: to the library, in a worker. It takes the place of web/backend.js.
import {lease} from './engine/pool.js';
import {keepOffline} from './offline.js';
import {discardWithdrawn, explainAbsence} from './tables/published.js';
import {runToTheEnd} from './tables/rounds.js';
import {beginSolve, heedSolves, solvesNow} from './tables/solves.js';

export {keepingCard} from './tables/card.js';

/** A worker is worth keeping if its unwanted work ends this soon. */
const GRACE_MILLISECONDS = 250;

/**
 * Rejects if there is no answer.
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, answer: any}>}
 */
export async function request(route, fields, signal) {
    const hand = await lease();
    let grace = 0, isSolving = false;
    const endSoon = () => grace = setTimeout(() => hand.end(), GRACE_MILLISECONDS);
    signal?.addEventListener('abort', endSoon);
    try {
        const solves = solvesNow();
        const outcome = await runToTheEnd(hand, route, fields, signal);
        isSolving = route === 'solve' && outcome.answer.state === 'building';
        if (isSolving) {
            beginSolve(outcome, hand);
        }
        explainAbsence(outcome.game, outcome.answer.table ?? outcome.answer);
        return {status: outcome.status, answer: heedSolves(route, outcome, solves)};
    } finally {
        signal?.removeEventListener('abort', endSoon);
        clearTimeout(grace);
        if (route !== 'solve') {
            hand.release();
        } else if (!isSolving) {
            hand.end(); // it may have been left waiting to begin
        }
        keepOffline();
    }
}

discardWithdrawn();
