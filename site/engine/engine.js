// The library as WebAssembly, behind the routes of the API. apps/site/page.h is the other side.
import {Disk} from './disk.js';
import {Memory} from './memory.js';
import {Wasi} from './wasi.js';

/** @import {Listing, Piece, Want} from './disk.js' */

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {string} body
 * @property {bigint} seed
 * @property {Listing[]} files
 * @property {number} round How many runs of it there have been.
 * @property {number} patience Work that could go on is told to end when it has asked so many times.
 * @property {boolean} browses Whether such work should go on when it lacks a piece.
 *
 * @typedef {object} Outcome
 * @property {number} status
 * @property {any} answer
 * @property {string} game Its full name.
 * @property {Want[]} wanted First those that it ended for want of, then those most often wanted.
 *     The answer is what can be said without them.
 * @property {number} looks How often it had asked whether to go on, when it first wanted a piece.
 * @property {{path: string, bytes: Uint8Array}[]} tables Those that it solved.
 * @property {number} memory In bytes.
 * @property {number} milliseconds
 */

const REPORT_MILLISECONDS = 100;

export class Engine {
    #memory = new Memory();
    #disk = new Disk((want) => {
        const key = `${want.path} ${want.number}`;
        this.#wanted.set(key, {want, times: (this.#wanted.get(key)?.times ?? 0) + 1, look: this.#looks});
    });
    /** @type {any} */
    #exports;
    /** @type {Map<string, {want: Want, times: number, look: number}>} */
    #wanted = new Map();
    #looks = 0;
    #job = {patience: Infinity, browses: false, began: 0};
    #game = '';
    #reply = {status: 0, line: ''};
    #onReply = () => {};

    /** @param {WebAssembly.Module} module */
    static async start(module) {
        const engine = new Engine();
        const wasi = new Wasi(engine.#memory, engine.#disk);
        const {exports} = await WebAssembly.instantiate(module,
            {wasi_snapshot_preview1: wasi.calls, page: {...engine.#calls, duplicate: wasi.duplicate}});
        engine.#exports = exports;
        engine.#memory.source = engine.#exports.memory;
        engine.#exports._initialize();
        if (!engine.#exports.open()) {
            throw new Error('out of memory');
        }
        return engine;
    }

    /** @type {Record<string, (...parameters: number[]) => unknown>} */
    #calls = {
        decode: (name, text, size, out, space) => {
            const charset = this.#memory.text(name).replace('CP932', 'shift_jis');
            try {
                const decoder = new TextDecoder(charset, {fatal: true, ignoreBOM: true});
                const bytes = new TextEncoder().encode(decoder.decode(this.#memory.bytes(text, size)));
                this.#memory.bytes(out, space).set(bytes);
                return bytes.length;
            } catch {
                return -1;
            }
        },
        // A run that lacks a piece will be done again, so it may as well end.
        isSpent: () => (this.#wanted.size > 0 && !this.#job.browses) || ++this.#looks >= this.#job.patience,
        noteGame: (name) => this.#game = this.#memory.text(name),
        reply: (status, line, size) => {
            this.#reply = {status, line: this.#memory.text(line, size)};
            this.#onReply();
        },
    };

    /** @param {string} text */
    #copyIn(text) {
        const bytes = new TextEncoder().encode(`${text}\0`);
        const address = this.#exports.malloc(bytes.length);
        if (!address) {
            throw new Error('out of memory');
        }
        this.#memory.bytes(address).set(bytes);
        return address;
    }

    /** @returns {Outcome} */
    #outcome() {
        const urgency = (/** @type {{times: number, look: number}} */ {times, look}) =>
            look === this.#looks ? Number.MAX_SAFE_INTEGER : times;
        return {
            status: this.#reply.status, answer: JSON.parse(this.#reply.line), game: this.#game,
            wanted: [...this.#wanted.values()].sort((a, b) => urgency(b) - urgency(a)).map(({want}) => want),
            looks: this.#looks, tables: this.#disk.handOverTables(),
            memory: this.#memory.bytes(0).length + this.#disk.bytesLent,
            milliseconds: performance.now() - this.#job.began,
        };
    }

    /** @param {Piece[]} pieces Of files that a job has listed. */
    lend(pieces) {
        pieces.forEach((piece) => this.#disk.fillIn(piece));
    }

    /** @param {Job} job */
    answer({route, body, seed, files, patience, browses}) {
        this.#disk.borrow(files);
        this.#wanted.clear();
        [this.#looks, this.#game] = [0, ''];
        this.#job = {patience, browses, began: performance.now()};
        const texts = [`/api/${route}`, body].map((text) => this.#copyIn(text));
        this.#exports.answer(...texts, seed);
        texts.forEach((text) => this.#exports.free(text));
        return this.#outcome();
    }

    /**
     * Does the solve that the last answer began. The outcome's answer is the table's state.
     * @param {(state: any) => void} report Hears the state now and then.
     */
    solve(report) {
        let next = 0;
        this.#onReply = () => {
            if (performance.now() >= next) {
                next = performance.now() + REPORT_MILLISECONDS;
                report(JSON.parse(this.#reply.line));
            }
        };
        this.#exports.solve();
        this.#onReply = () => {};
        return this.#outcome();
    }
}
