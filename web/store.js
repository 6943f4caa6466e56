// The one owner of all that the page keeps in a browser. A write holds only if what it was made
// from is still there, so no tab overwrites another's work.
import {_} from './i18n.js';
import {notify, withdraw} from './notices.js';

const [DATABASE, VERSION, SHELF] = ['plywise', 1, 'kept'];

/** @typedef {{key: string, revision: number, value: any}} Entry */

/** @type {Map<string, Entry>} What could not be written, with the revision that it was made from. */
const unsaved = new Map();
/** @type {Map<string, Promise<unknown>>} The latest change of each key. */
const queues = new Map();
const otherTabs = new BroadcastChannel(DATABASE);
/** @type {IDBDatabase | null} */
let connection = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @param {IDBTransactionMode} mode */
async function openShelf(mode) {
    if (!connection) {
        const opening = indexedDB.open(DATABASE, VERSION);
        opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF, {keyPath: 'key'});
        const opened = await resultOf(opening);
        opened.onclose = opened.onversionchange = () => {
            opened.close();
            connection = null;
        };
        connection = opened;
    }
    return connection.transaction(SHELF, mode).objectStore(SHELF);
}

/** @param {string} key Plywise 0.1.0 kept its machines in localStorage. They are left there. */
function fromFirstRelease(key) {
    try {
        return localStorage.getItem(`plywise ${key}`) ?? undefined;
    } catch {
        return undefined;
    }
}

/**
 * A store that cannot be read looks empty. That is safe, for no write made from that will hold.
 * @param {string} key
 * @returns {Promise<Entry>}
 */
async function entryOf(key) {
    const stored = await openShelf('readonly').then((shelf) => resultOf(shelf.get(key))).catch(() => null);
    return unsaved.get(key) ?? stored ?? {key, revision: 0, value: fromFirstRelease(key)};
}

/**
 * @param {Entry} entry With the revision that it was made from.
 * @returns {Promise<'written' | 'outdated'>}
 */
async function write(entry) {
    const shelf = await openShelf('readwrite');
    const stored = await resultOf(shelf.get(entry.key));
    if ((stored?.revision ?? 0) !== entry.revision) {
        return 'outdated';
    }
    shelf.put({...entry, revision: entry.revision + 1});
    await new Promise((resolve, reject) => {
        shelf.transaction.oncomplete = resolve;
        shelf.transaction.onabort = reject;
    });
    otherTabs.postMessage(entry.key);
    return 'written';
}

function warnOfUnsaved() {
    if (unsaved.size === 0) {
        withdraw('unsaved');
        return;
    }
    const again = () => Promise.all([...unsaved.keys()].map((key) => update(key, (value) => value)));
    notify(_('this browser cannot keep your work: its storage is full or turned off. ' +
        'Download it before you leave'), {topic: 'unsaved', offer: [_('Try again'), again], standing: true});
}

/**
 * @param {string} key
 * @param {(value: any) => any} change
 */
async function changeUntilItHolds(key, change) {
    for (;;) {
        const before = await entryOf(key);
        const after = {...before, value: await change(before.value)};
        const isPending = unsaved.has(key);
        if (after.value === before.value && !isPending) {
            return after.value;
        }
        const outcome = await write(after).catch(() => 'failed');
        if (outcome === 'written') {
            unsaved.delete(key);
        } else if (outcome === 'failed' || isPending) {
            unsaved.set(key, after);
        } else {
            continue;
        }
        warnOfUnsaved();
        return after.value;
    }
}

/**
 * Changes what is kept under a key, and gives the new value. If another tab gets in first, `change`
 * is run again, on that tab's value. What cannot be written is held in memory, under a warning.
 * @template T
 * @param {string} key
 * @param {(value: any) => T | Promise<T>} change Leaves its argument alone. Undefined stands for none.
 * @returns {Promise<T>}
 */
export function update(key, change) {
    const done = Promise.resolve(queues.get(key)).then(() => changeUntilItHolds(key, change));
    queues.set(key, done.catch(() => {}));
    return done;
}

/**
 * The value once this tab's changes of it are done, or undefined.
 * @param {string} key
 */
export async function read(key) {
    await queues.get(key);
    return (await entryOf(key)).value;
}

/**
 * The values of all keys that begin so.
 * @param {string} prefix
 */
export async function readAll(prefix) {
    await Promise.all([...queues].map(([key, done]) => key.startsWith(prefix) && done));
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    /** @type {Entry[]} */
    const stored = await openShelf('readonly').then((shelf) => resultOf(shelf.getAll(range))).catch(() => []);
    return [...stored.filter(({key}) => !unsaved.has(key)), ...unsaved.values()]
        .filter(({key, value}) => key.startsWith(prefix) && value !== undefined).map(({value}) => value);
}

/**
 * Tells when another tab has changed a key that begins so.
 * @param {string} prefix
 * @param {(key: string) => void} listener
 * @param {AbortSignal} signal
 */
export function watch(prefix, listener, signal) {
    otherTabs.addEventListener('message', ({data}) => data.startsWith(prefix) && listener(data), {signal});
}

addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());
