// Starts the service worker, which keeps the page's files. Plain http has none, but from localhost.

/** @type {Promise<boolean> | null} */
let installing = null;

async function install() {
    try {
        const {active, installing: worker} = await navigator.serviceWorker.register('service-worker.js');
        return Boolean(active) || await new Promise((resolve) => worker?.addEventListener('statechange', () =>
            ['activated', 'redundant'].includes(worker.state) && resolve(worker.state === 'activated')));
    } catch {
        return Boolean(navigator.serviceWorker?.controller);
    }
}

/**
 * Says whether the page will open offline. It is first called when the page has its files, so that
 * the worker finds them in the browser's cache.
 */
export function keepOffline() {
    return installing ??= install();
}
