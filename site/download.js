// Fetching the site's own files, and believing none unchecked.
import {_} from './i18n.js';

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
 * @param {RequestCache} cache If a cache's copy may be at fault, it is fetched once more, anew.
 * @returns {Promise<T>}
 */
export async function download(path, read, cache = 'default') {
    const file = path.replace(/^(\.\.\/)+/, '');
    let fault = _('{file} could not be fetched; are you offline?', {file});
    try {
        const {status, bytes} = await bytesAt(new URL(path, import.meta.url), cache);
        fault = status === 200 ? _('{file} came damaged', {file}) :
            _('{file} could not be fetched: the host answered {status}', {file, status});
        const content = status === 200 && await read(bytes);
        if (content) {
            return content;
        }
    } catch {
        // `fault` says how far it got.
    }
    if (cache !== 'default') {
        throw new Error(fault);
    }
    return download(path, read, 'reload');
}
