// The workers. A request has one to itself, and another is started sooner than keep one waiting.
import {A_FILE, download} from '../download.js';
import {_} from '../i18n.js';

/** @import {Job, Outcome} from './engine.js' */

const WORKERS_MAX = 8;
const IDLE_MAX = 3;
/** Most requests are done sooner than a worker starts. */
const WAIT_MILLISECONDS = 40;
/** A worker gives memory back only by ending. */
const KEPT_BYTES_MAX = 128 << 20;

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;
/** @type {Set<Hand>} */
const alive = new Set();
/** @type {Hand[]} The last has the warmest caches. */
const idle = [];
/** @type {((hand: Hand) => void)[]} */
const waiting = [];
let isHiring = false;

/** The module is packed, since a plain file host would not do that. Unpacking checks it too. */
async function compile() {
    // A module that has only a vector instruction.
    const probe = '\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b' +
        '\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b';
    if (!globalThis.DecompressionStream ||
        !globalThis.WebAssembly?.validate(Uint8Array.from(probe, (byte) => byte.charCodeAt(0)))) {
        throw new Error(_('this browser is too old for Plywise, or has WebAssembly turned off'));
    }
    return download('engine.bin', (bytes) =>
        new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')))
            .arrayBuffer().then(WebAssembly.compile));
}

export class Hand {
    #worker = new Worker(new URL('worker.js', import.meta.url), {type: 'module'});
    /** @type {((error: Error) => void) | null} Of the run in progress. */
    #fail = null;
    #memory = 0;
    #whyEnded = '';

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        alive.add(this);
        this.#worker.onerror = () => this.end(_(A_FILE.unanswered));
        this.#worker.postMessage(module);
    }

    /**
     * @param {Job | 'solve'} job
     * @param {(state: any) => void} [report] Hears of a solve's progress.
     * @returns {Promise<Outcome>}
     */
    run(job, report) {
        return new Promise((resolve, reject) => {
            this.#fail = reject;
            if (!alive.has(this)) {
                reject(new Error(this.#whyEnded));
            }
            this.#worker.onmessage = ({data: {outcome, progress, failure}}) => {
                if (outcome) {
                    this.#memory = outcome.memory;
                    resolve(outcome);
                } else if (progress) {
                    report?.(progress);
                } else {
                    this.end(_('the library failed: {cause}', {cause: failure}));
                }
            };
            this.#worker.postMessage(job);
        });
    }

    /** @param {import('./disk.js').Piece[]} pieces */
    lend(pieces) {
        this.#worker.postMessage(pieces);
    }

    /** Stops its work at once. */
    end(why = '') {
        this.#worker.terminate();
        this.#whyEnded = why;
        this.#fail?.(new Error(why));
        alive.delete(this);
        if (idle.includes(this)) {
            idle.splice(idle.indexOf(this), 1);
        }
    }

    release() {
        if (this.#memory > KEPT_BYTES_MAX || idle.length >= IDLE_MAX) {
            this.end();
        }
        const next = alive.has(this) && (waiting.shift() ?? ((hand) => idle.push(hand)));
        if (next) {
            next(this);
        }
    }
}

/** @param {WebAssembly.Module} module */
async function hireForTheWaiting(module) {
    isHiring = true;
    while (waiting.length) {
        if (alive.size) {
            await new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
        }
        if (alive.size < WORKERS_MAX) {
            waiting.shift()?.(new Hand(module));
        }
    }
    isHiring = false;
}

/**
 * A worker, for the caller to release.
 * @returns {Promise<Hand>}
 */
export async function lease() {
    const module = await (compiling ??= compile()).catch((error) => {
        compiling = null;
        throw error;
    });
    return idle.pop() ?? new Promise((resolve) => {
        waiting.push(resolve);
        if (!isHiring) {
            hireForTheWaiting(module);
        }
    });
}
