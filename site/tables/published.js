// The tables that are published with the site, in pieces that are fetched as they are needed.
import {crc32} from '../checksum.js';
import {PUBLISHED} from '../contents.js';
import {download} from '../download.js';
import {_, N_} from '../i18n.js';
import {discard, keep, lastingKeys, take, takeAll} from './shelf.js';

/** @import {Lender} from './lenders.js' */

/** As many as a browser would connect to one host. */
const FETCHES_AT_ONCE = 6;
const CHECK_BYTES = 4;
/** @type {import('../download.js').Kind} */
const A_PIECE = {
    cache: 'no-store',
    unanswered: N_('a piece of the table could not be fetched; are you offline?'),
    refused: N_('a piece of the table could not be fetched: the host answered {status}'),
    damaged: N_('a piece of the table came damaged'),
};
/** A larger table is never read from the store all at once. */
const WHOLE_BYTES_MAX = 64 * 2 ** 20;

/** @implements {Lender} */
export class PublishedTable {
    /** @type {Map<number, Promise<Uint8Array>>} */
    #fetching = new Map();
    #folder;
    /** @type {Map<number, Uint8Array>} The first and the last, which opening the table reads. */
    #given;

    /** @param {typeof PUBLISHED[0]} facts */
    constructor({game, path, folder, sizes, head, tail}) {
        let start = 0;
        this.game = game;
        this.listing = {path, stamp: folder, starts: [0, ...sizes.map((size) => start += size)]};
        this.size = start;
        this.#folder = folder;
        const decode = (/** @type {string} */ text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
        this.#given = new Map([[0, decode(head)], [sizes.length - 1, decode(tail)]]);
    }

    /** @param {number} number */
    #pathOf(number) {
        return `${this.#folder}${number}.bin`;
    }

    /** @param {number} number */
    #sizeOf(number) {
        return this.listing.starts[number + 1] - this.listing.starts[number];
    }

    /**
     * A piece ends with the CRC-32 of its own path and its content.
     * @param {number} number
     * @param {Uint8Array | undefined} file
     */
    #contentOf(number, file) {
        const size = this.#sizeOf(number);
        const isSound = file instanceof Uint8Array && file.length === size + CHECK_BYTES &&
            crc32(new TextEncoder().encode(this.#pathOf(number)), file.subarray(0, size)) ===
                new DataView(file.buffer, file.byteOffset).getUint32(size, true);
        return isSound ? file.subarray(0, size) : null;
    }

    /** @param {number} number */
    #download(number) {
        const path = `../../${this.#pathOf(number)}`;
        const fetching = this.#fetching.get(number) ??
            download(path, (file) => this.#contentOf(number, file) && file, A_PIECE)
                .finally(() => this.#fetching.delete(number));
        this.#fetching.set(number, fetching);
        return fetching;
    }

    /** @param {number} number */
    async kept(number) {
        return this.#given.get(number) ?? this.#contentOf(number, await take(this.#pathOf(number)));
    }

    /** @param {number} number */
    async fetch(number) {
        const file = await this.#download(number);
        keep(this.#pathOf(number), file);
        return file.subarray(0, -CHECK_BYTES);
    }

    async *allKept() {
        const {path} = this.listing;
        for await (const some of this.size <= WHOLE_BYTES_MAX ? takeAll(this.#folder) : []) {
            yield some.flatMap(([key, file]) => {
                const number = parseInt(key.slice(this.#folder.length));
                const bytes = this.#contentOf(number, file);
                return bytes ? [{path, number, bytes}] : [];
            });
        }
    }

    /** The pieces that would be missing offline, and their bytes. */
    async lacking() {
        const kept = new Set(await lastingKeys(this.#folder));
        const numbers = [...this.listing.starts.keys()].slice(0, -1)
            .filter((number) => !this.#given.has(number) && !kept.has(this.#pathOf(number)));
        return {numbers, bytes: numbers.reduce((sum, number) => sum + this.#sizeOf(number), 0)};
    }

    /**
     * @param {number[]} numbers
     * @param {(bytes: number) => void} report Hears of each piece.
     * @param {AbortSignal} signal
     */
    async fetchAll(numbers, report, signal) {
        const queue = [...numbers];
        const work = async () => {
            for (let number; !signal.aborted && (number = queue.pop());) {
                if (!await keep(this.#pathOf(number), await this.#download(number))) {
                    throw new Error(_('this browser has no room for the table, or keeps nothing'));
                }
                report(this.#sizeOf(number));
            }
        };
        await Promise.all(Array.from({length: FETCHES_AT_ONCE}, work)).finally(() => queue.length = 0);
    }
}

export const publishedTables = PUBLISHED.map((facts) => new PublishedTable(facts));

/**
 * The library knows only that such a table is too big for it to solve here.
 * @param {string} game
 * @param {import('../types.js').Table | undefined} table
 */
export function explainAbsence(game, table) {
    if (game === 'musketeers' && table?.state === 'too_big') {
        table.message = _('this site was published without the table of this game, so it is searched');
    }
}

/** Frees the room of tables that an earlier version of the site had. */
export async function discardWithdrawn() {
    const folders = new Set((await lastingKeys('tables/')).map((key) => key.replace(/\d+\.bin$/, '')));
    PUBLISHED.forEach(({folder}) => folders.delete(folder));
    await Promise.all([...folders].map(discard));
}
