// Comes between the page and its backend, whichever host that is.
import {DESKTOP} from './browser.js';

/** A service worker would answer for the backend's file itself. */
export const MEDDLED = {...DESKTOP, serviceWorkers: 'block'};

const BACKEND = `
    import {request as real} from './backend.js?real';
    export * from './backend.js?real';
    export async function request(route, ...rest) {
        return await window.meddle(route) ?? real(route, ...rest);
    }`;

/**
 * From the next load on, each route is put to `meddle`, which may keep it waiting or answer it.
 */
export async function meddleWith(page, meddle) {
    await page.exposeFunction('meddle', meddle);
    await page.route(/\/backend\.js$/,
        (route) => route.fulfill({contentType: 'text/javascript', body: BACKEND}));
}

/** Holds the first request of a route until it is let go. */
export function gate(route) {
    const held = {};
    const opened = new Promise((resolve) => (held.open = resolve));
    held.reached = new Promise((resolve) => {
        held.meddle = async (asked) => {
            if (asked === route && !held.used) {
                held.used = true;
                resolve();
                await opened;
            }
        };
    });
    return held;
}

/** Another tab of the same browser. */
export async function otherTab(visitor, address) {
    const other = new visitor.constructor(await visitor.page.context().newPage());
    await other.open(address);
    return other;
}

export function upload(page, name, bytes) {
    return page.locator('input[type=file]')
        .setInputFiles({name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes)});
}
