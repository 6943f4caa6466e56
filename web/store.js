// The one owner of all that the page keeps in a browser. A write holds only if what it was made
// from is still there, so no tab overwrites another's work.
import {_} from './i18n.js';
import {notify, withdraw} from './notices.js';

const [DATABASE, VERSION, SHELF] = ['plywise', 1, 'kept'];

/**
 * @typedef {{key: string, revision: number, value: any}} Entry
 * @typedef {(value: any) => any} Change
 */

/** @type {Map<string, Entry & {changes: Change[]}>} What could not be written, and how it was made. */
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

/**
 * What stands for a key that was never written. Plywise 0.1.0 kept its machines in localStorage, and
 * they are left there.
 * @param {string} key
 * @returns {Entry}
 */
function firstEntry(key) {
    try {
        return {key, revision: 0, value: localStorage.getItem(`plywise ${key}`) ?? undefined};
    } catch {
        return {key, revision: 0, value: undefined};
    }
}

/**
 * A store that cannot be read looks empty. That is safe, for no write made from that will hold.
 * @param {string} key
 * @returns {Promise<Entry>}
 */
async function entryOf(key) {
    const stored = await openShelf('readonly').then((shelf) => resultOf(shelf.get(key))).catch(() => null);
    return unsaved.get(key) ?? stored ?? firstEntry(key);
}

/**
 * @param {Entry} entry With the revision that it was made from.
 * @returns {Promise<'written' | Entry>} Or else what is there in place of that revision.
 */
async function write({key, revision, value}) {
    const shelf = await openShelf('readwrite');
    const stored = await resultOf(shelf.get(key)) ?? firstEntry(key);
    if (stored.revision !== revision) {
        return stored;
    }
    shelf.put({key, revision: revision + 1, value});
    await new Promise((resolve, reject) => {
        shelf.transaction.oncomplete = resolve;
        shelf.transaction.onabort = reject;
    });
    otherTabs.postMessage(key);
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
 * @param {Change} change
 */
async function changeUntilItHolds(key, change) {
    const changes = [...unsaved.get(key)?.changes ?? [], change];
    let before = await entryOf(key);
    let value = await change(before.value);
    while (value !== before.value || unsaved.has(key)) {
        const outcome = await write({...before, value}).catch(() => null);
        if (outcome === 'written') {
            unsaved.delete(key);
            break;
        }
        if (!outcome) {
            unsaved.set(key, {...before, value, changes});
            break;
        }
        before = outcome;
        value = await changes.reduce((made, each) => made.then(each), Promise.resolve(before.value));
    }
    return value;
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
    queues.set(key, done.then(warnOfUnsaved, () => {}));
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
    /** @type {Entry[]} */
    const stored = await openShelf('readonly')
        .then((shelf) => resultOf(shelf.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`))))
        .catch(() => []);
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
