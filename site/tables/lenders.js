// The files that the page lends to its workers: published tables, solved ones, and catalogues.
import {crc32} from '../checksum.js';
import {CATALOGUES} from '../contents.js';
import {download} from '../download.js';
import {_} from '../i18n.js';
import {publishedTables} from './published.js';
import {discard, keep, keys, take} from './shelf.js';

/** @import {Listing, Piece} from '../engine/disk.js' */

/**
 * @typedef {object} Lender
 * @property {Listing} listing
 * @property {(number: number) => Promise<Uint8Array | null>} kept A piece, if the browser has it.
 * @property {(number: number) => Promise<Uint8Array>} fetch
 * @property {() => AsyncIterable<Piece[]>} [allKept]
 */

/** Of the tables that were solved here, the oldest go first. */
const SOLVED_MAX = 50;
const SOLVED_BYTES_MAX = 256 << 20;

/** @type {Lender[]} */
const catalogues = CATALOGUES.map(({path, size, crc}) => ({
    listing: {path, stamp: '', starts: [0, size]},
    kept: async () => null,
    fetch: () => download(path, (bytes) => crc32(bytes) === crc ? bytes : null),
}));

/** The newest first. A key is "solved TIME SIZE CRC PATH", so that a list of them reads no table. */
async function solvedTables() {
    return (await keys('solved ')).sort().reverse().map((key) => {
        const [, , size, crc, path] = key.split(' ');
        return {key, size: Number(size), crc: Number(crc), path};
    });
}

/**
 * @param {{key: string, size: number, crc: number, path: string}} table
 * @returns {Lender}
 */
function lenderOfSolved({key, size, crc, path}) {
    return {
        listing: {path, stamp: key, starts: [0, size]},
        kept: () => take(key).then((bytes) => bytes && crc32(bytes) === crc ? bytes : null),
        fetch: async () => {
            await discard(key);
            throw new Error(_('a table that this browser kept is damaged or gone'));
        },
    };
}

/** By their paths. */
export async function lenders() {
    const solved = (await solvedTables()).reverse().map(lenderOfSolved);
    return new Map([...solved, ...publishedTables, ...catalogues].map((each) => [each.listing.path, each]));
}

/** @param {{path: string, bytes: Uint8Array}[]} tables */
export async function keepSolved(tables) {
    if (tables.length === 0) {
        return;
    }
    await Promise.all(tables.map(({path, bytes}) =>
        keep(`solved ${Date.now()} ${bytes.length} ${crc32(bytes)} ${path}`, bytes)));
    const paths = new Set();
    let bytes = 0;
    for (const {key, size, path} of await solvedTables()) {
        if (paths.has(path) || paths.add(path).size > SOLVED_MAX || (bytes += size) > SOLVED_BYTES_MAX) {
            await discard(key);
        }
    }
}
