// Fetching the site's own files, and believing none unchecked.
import {_, N_} from './i18n.js';

/** @typedef {{cache: RequestCache, unanswered: string, refused: string, damaged: string}} Kind */

/** @type {Kind} */
export const A_FILE = {
    cache: 'default',
    unanswered: N_('a file of this site could not be fetched; are you offline?'),
    refused: N_('a file of this site could not be fetched: the host answered {status}'),
    damaged: N_('a file of this site came damaged'),
};
const SILENCE_MILLISECONDS = 30000;

/**
 * Gives up on a connection that has gone silent, however slow a live one is.
 * @param {URL} address
 * @param {RequestCache} cache
 */
async function bytesAt(address, cache) {
    const silence = new AbortController();
    let heard = Date.now();
    const watch = setInterval(() => Date.now() - heard > SILENCE_MILLISECONDS && silence.abort(), 1000);
    try {
        const {status, body} = await fetch(address, {cache, signal: silence.signal});
        const listened = body?.pipeThrough(new TransformStream({
            transform: (chunk, stream) => {
                heard = Date.now();
                stream.enqueue(chunk);
            },
        }));
        return {status, bytes: new Uint8Array(await new Response(listened).arrayBuffer())};
    } finally {
        clearInterval(watch);
    }
}

/**
 * @template T
 * @param {string} path From this script's folder.
 * @param {(bytes: Uint8Array<ArrayBuffer>) => T | null | Promise<T>} read Fails if they are damaged.
 * @param {Kind} kind
 * @returns {Promise<T>}
 */
export async function download(path, read, kind = A_FILE) {
    let fault = _(kind.unanswered);
    try {
        const {status, bytes} = await bytesAt(new URL(path, import.meta.url), kind.cache);
        fault = _(status === 200 ? kind.damaged : kind.refused, {status});
        const content = status === 200 && await read(bytes);
        if (content) {
            return content;
        }
    } catch {
        // `fault` says how far it got.
    }
    if (kind.cache !== 'default') {
        throw new Error(fault);
    }
    // The fault may be in a cache's copy.
    return download(path, read, {...kind, cache: 'reload'});
}
