// Feeding a request the pieces that it wants. A worker cannot wait for the network, so a run that
// lacks some says which, and is done again when they have come, with the same seed.
import {keepSolved, lenders} from './lenders.js';
import {Ration} from './ration.js';

/** @import {Piece, Want} from '../engine/disk.js' */
/** @import {Job, Outcome} from '../engine/engine.js' */
/** @import {Hand} from '../engine/pool.js' */
/** @import {Lender} from './lenders.js' */

/** When its runs have taken this long, a request gets all that is kept of a table. */
const RERUN_MILLISECONDS = 200;
/**
 * A hunt for a puzzle that has spent its ration *browses*: it tries so many positions, passing over
 * those whose pieces it lacks. If that finds none it gets so many more, for so many rounds.
 */
const BROWSING = {positions: 3000, pieces: 6, rounds: 60};

/** @type {Set<string>} A few pieces hold few puzzles, and the same would soon turn up again. */
const puzzlesBrowsed = new Set();

class Rounds {
    #hand;
    #files;
    #ration;
    /** @type {Job} */
    #job;
    #milliseconds = 0;
    #roundsBrowsed = 0;

    /**
     * @param {Hand} hand
     * @param {Map<string, Lender>} files
     * @param {string} route
     * @param {object} fields
     */
    constructor(hand, files, route, fields) {
        this.#hand = hand;
        this.#files = files;
        this.#ration = new Ration(route, fields);
        this.#job = {
            route, body: JSON.stringify(fields), seed: crypto.getRandomValues(new BigUint64Array(1))[0],
            files: [...files.values()].map(({listing}) => listing),
            round: 0, patience: Infinity, browses: false,
        };
    }

    /** @param {Want} want */
    #lenderOf({path}) {
        return /** @type {Lender} */ (this.#files.get(path));
    }

    async run() {
        const outcome = await this.#hand.run(this.#job);
        this.#job.round++;
        await keepSolved(outcome.tables);
        return {outcome, isFinal: outcome.wanted.length === 0 || (this.#job.browses && this.#ends(outcome))};
    }

    /**
     * Whether browsing ends here. A puzzle that it has found is sound, whatever it passed over.
     * @param {Outcome} outcome
     */
    #ends({status, answer: {position}}) {
        if (status === 500) {
            return false; // a likely position waits for the pieces of its moves
        }
        const isNew = position && !puzzlesBrowsed.has(position);
        puzzlesBrowsed.add(position);
        this.#job.seed++;
        return isNew || ++this.#roundsBrowsed > BROWSING.rounds;
    }

    /** @param {Outcome} outcome */
    async supply({wanted, looks, milliseconds}) {
        const job = this.#job;
        const found = await Promise.all(wanted.slice(0, job.browses ? BROWSING.pieces : Infinity)
            .map(async (want) => ({...want, bytes: await this.#lenderOf(want).kept(want.number)})));
        const lacking = found.filter(({bytes}) => !bytes);
        this.#hand.lend(/** @type {Piece[]} */ (found.filter(({bytes}) => bytes)));
        if (lacking.length && looks && this.#ration.isSpent && job.patience === Infinity) {
            job.browses = job.route === 'puzzle';
            job.patience = job.browses ? BROWSING.positions : looks;
        } else if (lacking.length) {
            this.#hand.lend(await Promise.all(lacking.map(async (want) => {
                const bytes = await this.#lenderOf(want).fetch(want.number);
                this.#ration.charge(bytes.length);
                return {...want, bytes};
            })));
        }
        if ((this.#milliseconds += milliseconds) > RERUN_MILLISECONDS) {
            this.#milliseconds = -Infinity;
            for await (const pieces of this.#lenderOf(wanted[0]).allKept?.() ?? []) {
                this.#hand.lend(pieces);
            }
        }
    }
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
    let files = await lenders();
    let rounds = new Rounds(hand, files, route, fields);
    for (;;) {
        signal?.throwIfAborted();
        const {outcome, isFinal} = await rounds.run();
        if (isFinal) {
            return outcome;
        }
        try {
            await rounds.supply(outcome);
        } catch (error) {
            // A solved table may have been replaced meanwhile, or thrown out as damaged.
            const stamps = () => outcome.wanted.map(({path}) => files.get(path)?.listing.stamp).join();
            const before = stamps();
            files = await lenders();
            if (stamps() === before) {
                return makeDo(outcome, /** @type {Error} */ (error).message);
            }
            rounds = new Rounds(hand, files, route, fields);
        }
    }
}
