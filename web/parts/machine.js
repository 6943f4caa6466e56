// A matchbox machine: its file lives in the browser, and the server works on it when asked.
import {ask, Refusal} from '../api.js';
import {notify} from '../notices.js';

/**
 * @import {Box} from './boxes.js'
 * @import {Figures, Point} from './learning.js'
 * @typedef {{ply: number, bead: number, change: number, box: Box}} Change
 *
 * @typedef {object} Report
 * @property {string} machine The text of its file.
 * @property {'first' | 'second' | 'both'} side
 * @property {string} rule
 * @property {Figures} figures
 * @property {Point[]} curve
 * @property {{step: number, boxes: number}[]} steps
 * @property {Box[]} boxes One page of them.
 * @property {Change[]} [changes]
 * @property {'time' | 'size' | null} [cut_short] What ended a spell of training early.
 */

export class Machine {
    /** @type {Report | null} */
    report = null;
    /** How many boxes come before the page that is shown. */
    skip = 0;
    /** @type {Promise<unknown>} */
    #queue = Promise.resolve();
    #game;
    #key;
    #signal;

    /** @param {import('../types.js').Context} context */
    constructor({game, signal}) {
        this.#game = game.name;
        this.#key = `plywise machine ${game.name}`;
        this.#signal = signal;
    }

    /** Takes up the machine of the last visit, or else a new one. */
    async open() {
        const machine = this.#stored();
        try {
            return await this.change(machine ? 'show' : 'new', {machine});
        } catch (error) {
            if (!(error instanceof Refusal) || !machine) {
                throw error;
            }
            notify(`the machine that this browser kept was not loaded: ${error.message}`);
            return this.change('new', {});
        }
    }

    /**
     * Calls a route that leaves the machine as it is.
     * @param {string} route
     * @param {object} fields
     * @param {AbortSignal} signal
     */
    ask(route, fields, signal) {
        const machine = route === 'new' ? undefined : this.report?.machine;
        return ask(`matchbox/${route}`, {game: this.#game, machine, skip: this.skip, ...fields}, signal);
    }

    /**
     * Calls a route that gives a machine back. Calls take turns, so none undoes another's work.
     * @param {string} route
     * @param {object} fields
     * @returns {Promise<Report>}
     */
    change(route, fields) {
        const done = this.#queue.then(async () => {
            const report = await this.ask(route, fields, this.#signal);
            if (this.report) {
                this.#store(report.machine);
            }
            this.report = report;
            return report;
        });
        this.#queue = done.catch(() => {});
        return done;
    }

    #stored() {
        try {
            return localStorage.getItem(this.#key) ?? undefined;
        } catch {
            return undefined;
        }
    }

    /** @param {string} text */
    #store(text) {
        try {
            localStorage.setItem(this.#key, text);
        } catch {
            notify('this browser cannot keep the machine; download it before you leave');
        }
    }
}
