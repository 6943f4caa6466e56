// Keeps the page's files for use offline. scripts/make-site.py puts VERSION and FILES before this.
//
// All but index.html have the version in their address, so no page can mix two versions. A new
// version is used only once every file of it has come, and has its hash.

/* global VERSION, FILES */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** Other sites on this origin have other roots. */
const PREFIX = `plywise ${ROOT} `;
const CACHE = PREFIX + VERSION;

/**
 * The page has just loaded most files, so the browser's cache is tried first.
 * @param {string} path
 * @param {string} integrity
 */
async function fetchSound(path, integrity) {
    const response = await fetch(path, {integrity, cache: 'force-cache'})
        .catch(() => fetch(path, {integrity, cache: 'reload'}));
    // A host may redirect, and a page cannot be opened from a response that was redirected.
    return new Response(response.body, response);
}

async function install() {
    const responses = await Promise.all(Object.entries(FILES).map(async ([path, integrity]) =>
        ({path, response: await fetchSound(path, integrity)})));
    await caches.delete(CACHE);
    const cache = await caches.open(CACHE);
    await Promise.all(responses.map(({path, response}) => cache.put(path, response))).catch(async (error) => {
        await caches.delete(CACHE);
        throw error;
    });
    await worker.skipWaiting();
}

/** The oldest first. */
async function ownCaches() {
    return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** The version before this one stays, for the pages that have it open. */
async function activate() {
    const others = (await ownCaches()).filter((name) => name !== CACHE);
    await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
    await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
    for (const cacheName of path in FILES ? [CACHE] : await ownCaches()) {
        const kept = await caches.match(ROOT + path, {cacheName, ignoreVary: true});
        if (kept) {
            return kept;
        }
    }
    return fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
    const {request} = event;
    const address = request.url.replace(/[?#].*/, '');
    const path = address.slice(ROOT.length).replace(/^index\.html$/, '') || './';
    // The page asks for a reload of what it has found damaged.
    const isAnew = request.cache === 'reload' && request.mode !== 'navigate';
    if (address.startsWith(ROOT) && (path in FILES || path.startsWith('page/')) && !isAnew) {
        event.respondWith(answer(request, path).catch(() => fetch(request)));
    }
});
