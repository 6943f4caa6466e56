// A matchbox machine. The store owns its file, and the library works on that when asked.
//
// What it is to learn is written down beside the file before the work begins. So if the page is left
// meanwhile, the next visit does it; and if another tab gets in first, it is done on that tab's file.
import {ask, asRefusal, Refusal} from '../api.js';
import {read, update, watch} from '../store.js';

/**
 * @import {Box} from './boxes.js'
 * @import {Figures, Point} from './learning.js'
 * @typedef {'first' | 'second' | 'both'} Sides
 *
 * @typedef {object} Change
 * @property {number} ply
 * @property {number} bead
 * @property {number} change
 * @property {Box} as_played Turned as the position was, which its label need not be.
 * @property {boolean} mirrored
 *
 * @typedef {object} Report
 * @property {string} machine The text of its file.
 * @property {Sides} side
 * @property {string} rule
 * @property {Figures} figures
 * @property {Sides | null} given_up Those whose first box is empty.
 * @property {Point[]} curve
 * @property {{step: number, boxes: number}[]} steps
 * @property {Box[]} boxes One page of them.
 * @property {Change[]} [changes]
 * @property {'time' | 'size' | null} [cut_short] What ended a spell of training early.
 *
 * @typedef {{id: number, route: 'train' | 'learn', fields: object}} Lesson
 * @typedef {{version: number, file?: string, lessons: Lesson[]}} Kept With no file, it is a new one.
 */

const VERSION = 1;

/**
 * Plywise 0.1.0 kept the bare file. Whatever else is unknown stands for a file too, which the library
 * then refuses, and which can be downloaded.
 * @param {any} value
 * @returns {Kept}
 */
function asKept(value) {
    if (value?.version === VERSION && Array.isArray(value.lessons)) {
        return value;
    }
    return {version: VERSION, file: typeof value === 'string' ? value : JSON.stringify(value), lessons: []};
}

export class Machine {
    /** @type {Report | null} The latest; null while there is none that can be read. */
    report = null;
    /** How many boxes come before the page that is shown. */
    skip = 0;
    #game;
    #key;
    #signal;

    /**
     * @param {import('../types.js').Context} context
     * @param {() => unknown} onOtherTab Called when another tab has changed it.
     */
    constructor({game, signal}, onOtherTab) {
        this.#game = game.name;
        this.#key = `machine ${game.name}`;
        this.#signal = signal;
        watch(this.#key, (key) => key === this.#key && onOtherTab(), signal);
    }

    /** The text of the file that is kept, sound or not. */
    async file() {
        return asKept(await read(this.#key)).file;
    }

    /** Takes up the machine of the last visit, or else a new one. */
    async open() {
        await this.#catchUp();
        return this.look();
    }

    /** Brings the report up to date, and writes nothing. */
    async look() {
        for (;;) {
            const file = await this.file();
            const report = await this.#reportOn(file, this.#signal);
            if (report.boxes.length === 0 && this.skip > 0) {
                this.skip = 0;
            } else if (file === await this.file()) {
                this.report = report;
                return report;
            }
        }
    }

    /**
     * @param {string[]} moves
     * @param {AbortSignal} signal
     * @returns {Promise<{move: string | null, bead: number, mirrored: boolean, box: Box | null}>}
     */
    draw(moves, signal) {
        return this.#ask('draw', {machine: this.report?.machine, moves}, signal);
    }

    /**
     * Goes on even if the tab is left.
     * @param {Lesson['route']} route
     * @param {object} fields
     */
    async teach(route, fields) {
        const lesson = {id: Math.random(), route, fields};
        await update(this.#key, (value) => {
            const kept = asKept(value);
            return {...kept, lessons: [...kept.lessons, lesson]};
        });
        const outcome = (await this.#catchUp()).get(lesson.id);
        if (outcome instanceof Refusal) {
            throw outcome;
        }
        this.report = outcome ?? await this.look();
        return this.report;
    }

    /**
     * Puts another machine in its place, and tells whether it did.
     * @param {'new' | 'show'} route
     * @param {object} fields
     * @param {(old: Report | null) => boolean} mayDiscard Gets null for one that cannot be read.
     */
    async replace(route, fields, mayDiscard) {
        /** @type {Report} */
        const report = await this.#ask(route, {...fields, skip: 0}, this.#signal);
        const next = {version: VERSION, file: report.machine, lessons: []};
        const now = await update(this.#key, async (value) => {
            const {file} = asKept(value);
            const old = file && await this.#reportOn(file).catch(asRefusal);
            return !old || mayDiscard(old instanceof Refusal ? null : old) ? next : value;
        });
        if (now === next) {
            [this.report, this.skip] = [report, 0];
        }
        return now === next;
    }

    /** Does the lessons that are written down. One that is refused is struck off, and changes nothing. */
    async #catchUp() {
        /** @type {Map<number, Report | Refusal>} */
        const outcomes = new Map();
        await update(this.#key, async (value) => {
            let {file} = asKept(value);
            outcomes.clear();
            for (const {id, route, fields} of asKept(value).lessons) {
                /** @type {Report | Refusal} */
                const outcome = await this.#ask(route,
                    {...fields, machine: file ?? (await this.#reportOn(file)).machine}).catch(asRefusal);
                outcomes.set(id, outcome);
                file = outcome instanceof Refusal ? file : outcome.machine;
            }
            return outcomes.size > 0 ? {version: VERSION, file, lessons: []} : value;
        });
        return outcomes;
    }

    /**
     * @param {string | undefined} machine
     * @param {AbortSignal} [signal]
     * @returns {Promise<Report>}
     */
    #reportOn(machine, signal) {
        return this.#ask(machine === undefined ? 'new' : 'show', {machine}, signal);
    }

    /**
     * @param {string} route
     * @param {object} fields
     * @param {AbortSignal} [signal]
     */
    #ask(route, fields, signal) {
        return ask(`matchbox/${route}`, {game: this.#game, skip: this.skip, ...fields}, signal);
    }
}
