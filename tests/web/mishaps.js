// What can go wrong for a page, alike on the server and on the site, and in any browser.

/**
 * Runs in the page before its scripts. The tab's sessionStorage says what is to go wrong, so that
 * this holds across a reload.
 */
export function prepareMishaps() {
    if (!location.protocol.startsWith('http')) {
        return;
    }
    window.requested = [];
    const takeMishap = (route) => {
        window.requested.push(route);
        const mishap = JSON.parse(sessionStorage.getItem(`next ${route}`));
        sessionStorage.removeItem(`next ${route}`);
        return mishap;
    };
    const release = (route) => new Promise((resolve) => window[`release ${route}`] = resolve);

    const {fetch} = window;
    window.fetch = async (address, options) => {
        const route = /^api\/([^?]*)/.exec(address)?.[1];
        const mishap = route && takeMishap(route);
        if (mishap === 'drop') {
            throw new TypeError('dropped');
        }
        if (mishap === 'hold') {
            await release(route);
        }
        return mishap?.status ? Response.json(mishap.answer, mishap) : fetch(address, options);
    };

    const {postMessage} = Worker.prototype;
    Worker.prototype.postMessage = async function (job) {
        const mishap = job.round === 0 && takeMishap(job.route);
        if (mishap === 'hold') {
            await release(job.route);
        }
        if (!mishap || mishap === 'hold') {
            return postMessage.call(this, job);
        }
        const outcome = {...mishap, wanted: [], tables: []};
        const data = mishap === 'drop' ? {failure: 'dropped'} : {outcome};
        this.dispatchEvent(new MessageEvent('message', {data}));
    };

    // Firefox does not tell its driver of a download.
    const {createObjectURL} = URL;
    URL.createObjectURL = (blob) => createObjectURL(window.offered = blob);

    const {put} = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...entry) {
        const request = put.apply(this, entry);
        if (sessionStorage.getItem('storage is full')) {
            this.transaction.abort();
        }
        return request;
    };
}
