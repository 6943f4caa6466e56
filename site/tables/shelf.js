// Where tables are kept between visits. All of it can be fetched or solved again, so a store that
// is full or turned off only makes it last no longer than the page.

/** Each site on an origin has its own. */
const DATABASE = `plywise tables ${new URL('.', location.href).pathname}`;
const [VERSION, SHELF] = [1, 'kept'];
const TAKEN_AT_ONCE = 200;

/** @type {Map<string, Uint8Array>} What is not yet written, or could not be. */
const unwritten = new Map();
/** @type {Promise<IDBDatabase> | null} */
let connecting = null;

function connect() {
    return new Promise((resolve, reject) => {
        const opening = indexedDB.open(DATABASE, VERSION);
        opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
        opening.onerror = reject;
        opening.onsuccess = () => {
            opening.result.onclose = opening.result.onversionchange = () => {
                opening.result.close();
                connecting = null;
            };
            resolve(opening.result);
        };
    });
}

/**
 * Gives undefined if it fails.
 * @param {IDBTransactionMode} mode
 * @param {(shelf: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>}
 */
async function transact(mode, act) {
    try {
        const database = await (connecting ??= connect());
        const transaction = database.transaction(SHELF, mode, {durability: 'relaxed'});
        const request = act(transaction.objectStore(SHELF));
        return await new Promise((resolve, reject) => {
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = reject;
        });
    } catch {
        return undefined;
    }
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function take(key) {
    return unwritten.get(key) ?? transact('readonly', (shelf) => shelf.get(key));
}

/**
 * Says whether it will outlast the page.
 * @param {string} key
 * @param {Uint8Array} bytes
 */
export async function keep(key, bytes) {
    unwritten.set(key, bytes);
    if (await transact('readwrite', (shelf) => shelf.put(bytes, key))) {
        unwritten.delete(key);
    }
    return !unwritten.has(key);
}

/** @param {string} prefix */
function rangeOf(prefix) {
    return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/** @param {string} prefix Of the keys. */
export async function discard(prefix) {
    [...unwritten.keys()].forEach((key) => key.startsWith(prefix) && unwritten.delete(key));
    await transact('readwrite', (shelf) => shelf.delete(rangeOf(prefix)));
}

/**
 * @param {string} prefix
 * @returns {Promise<string[]>}
 */
export async function lastingKeys(prefix) {
    return await transact('readonly', (shelf) => shelf.getAllKeys(rangeOf(prefix))) ?? [];
}

/**
 * Gives keys and their values a few at a time, lest the page freeze. If another tab writes
 * meanwhile, they may be out of step.
 * @param {string} prefix
 * @returns {AsyncGenerator<[string, Uint8Array][]>}
 */
export async function* takeAll(prefix) {
    for (const rest = await lastingKeys(prefix); rest.length;) {
        const some = rest.splice(0, TAKEN_AT_ONCE);
        const range = IDBKeyRange.bound(some[0], some.at(-1));
        const values = await transact('readonly', (shelf) => shelf.getAll(range));
        yield some.map((key, i) => [key, values?.[i]]);
    }
}

/** @param {string} prefix */
export async function keys(prefix) {
    const passing = [...unwritten.keys()].filter((key) => key.startsWith(prefix));
    return [...new Set([...passing, ...await lastingKeys(prefix)])];
}
