// Feeding a request the pieces that it wants. A worker cannot wait for the network, so a run that
// lacks some says which, and is done again when they have come, with the same seed.
import {keepSolved, lenders} from './lenders.js';
import {Ration} from './ration.js';

/** @import {Piece, Want} from '../engine/disk.js' */
/** @import {Job, Outcome} from '../engine/engine.js' */
/** @import {Hand} from '../engine/pool.js' */
/** @import {Lender} from './lenders.js' */

/** When its runs have taken this long, a request gets all that is kept of a table at once. */
const RERUN_MILLISECONDS = 200;
/** A hunt for a puzzle that has spent its ration tries so many positions among the pieces that it
 * has, and gets so many more if that is not enough, for so many rounds. */
const BROWSING = {positions: 3000, pieces: 6, rounds: 60};

class Rounds {
    #ration;
    #files;
    /** @type {Job} */
    job;

    /**
     * @param {string} route
     * @param {object} fields
     * @param {Map<string, Lender>} files
     */
    constructor(route, fields, files) {
        this.#ration = new Ration(route, fields);
        this.#files = files;
        this.job = {
            route, body: JSON.stringify(fields), seed: crypto.getRandomValues(new BigUint64Array(1))[0],
            files: [...files.values()].map(({listing}) => listing), pieces: [], round: 0,
            patience: Infinity, browses: false,
        };
    }

    /** @param {Want} want */
    #lenderOf({path}) {
        return /** @type {Lender} */ (this.#files.get(path));
    }

    /** @param {Want} want */
    async allKeptWith(want) {
        const kept = await this.#lenderOf(want).allKept?.() ?? [];
        return kept.map((piece) => ({...piece, path: want.path}));
    }

    /**
     * Makes the job ready for its next run.
     * @param {Outcome} outcome
     */
    async supply({wanted, looks}) {
        const {job} = this;
        const found = await Promise.all(wanted.slice(0, job.browses ? BROWSING.pieces : Infinity)
            .map(async (want) => ({...want, bytes: await this.#lenderOf(want).kept(want.number)})));
        const lacking = found.filter(({bytes}) => !bytes);
        job.pieces = /** @type {Piece[]} */ (found.filter(({bytes}) => bytes));
        job.round++;
        if (lacking.length && looks && this.#ration.isSpent && job.patience === Infinity) {
            job.browses = job.route === 'puzzle';
            job.patience = job.browses ? BROWSING.positions : looks;
        } else if (lacking.length) {
            const fetching = Promise.all(lacking.map(async (want) =>
                ({...want, bytes: await this.#lenderOf(want).fetch(want.number)})));
            await this.#ration.charge(fetching);
            job.pieces.push(...await fetching);
        }
    }
}

/** @type {Set<string>} */
const puzzlesSet = new Set();

/**
 * A few pieces hold few puzzles, and the same would soon turn up again.
 * @param {Outcome} outcome
 */
function isNewPuzzle({answer: {position}}) {
    return position && !puzzlesSet.has(position) && puzzlesSet.add(position);
}

/**
 * A position is of use without its values, so play can go on.
 * @param {Outcome} outcome Of a run that lacked a piece.
 * @param {string} cause
 */
function makeDo(outcome, cause) {
    return outcome.answer.no_value ? {...outcome, answer: {...outcome.answer, no_value: cause}} :
        {...outcome, status: 503, answer: {error: cause}};
}

/**
 * @param {Hand} hand
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export async function runToTheEnd(hand, route, fields, signal) {
    const rounds = new Rounds(route, fields, await lenders());
    const {job} = rounds;
    let [browsed, milliseconds] = [0, 0];
    for (;;) {
        signal?.throwIfAborted();
        const outcome = await hand.run(job);
        await keepSolved(outcome.tables);
        // A puzzle that has been found is sound, whatever others were passed over.
        const hasBrowsed = job.browses &&
            (isNewPuzzle(outcome) || (++browsed > BROWSING.rounds && outcome.status !== 500));
        if (outcome.wanted.length === 0 || hasBrowsed) {
            return outcome;
        }
        // Unless a likely position waits for pieces, other positions are worth more than these again.
        job.seed += BigInt(job.browses && outcome.status !== 500);
        try {
            await rounds.supply(outcome);
        } catch (error) {
            return makeDo(outcome, /** @type {Error} */ (error).message);
        }
        if ((milliseconds += outcome.milliseconds) > RERUN_MILLISECONDS) {
            milliseconds = -Infinity;
            job.pieces = job.pieces.concat(await rounds.allKeptWith(outcome.wanted[0]));
        }
    }
}
