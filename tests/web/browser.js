// Drives the page as a visitor would. tests/cli/test_web_page.py starts its host, which is the server
// or the static site, and chooses the browser.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {after, before, describe, it} from 'node:test';
import {launch} from './launch.js';
import {prepareMishaps} from './mishaps.js';

/** There is a server even if the page comes from the site. */
const {PLYWISE_URL: SERVER, PLYWISE_SITE_URL: SITE, PLYWISE_BROWSER: BROWSER = 'chromium'} = process.env;
export const HOST = SITE ? 'site' : 'server';
/** Only a server can have these. */
const PLUG_IN = /game=(kalah|quixo|toy)\b/;
export const DESKTOP = {viewport: {width: 1100, height: 800}};
export const PHONE = {viewport: {width: 360, height: 720}, hasTouch: true, isMobile: true};

const spareTabs = [];
let browser, suitesLeft = 0;

/** Runs the visits that `declare` declares. All suites share one browser. */
export function inBrowser(name, declare) {
    suitesLeft++;
    describe(name, () => {
        before(async () => browser ??= await launch(BROWSER));
        after(async () => {
            if (--suitesLeft === 0) {
                await browser?.close();
                browser = undefined;
                spareTabs.length = 0;
            }
        });
        declare();
    });
}

/** Asks the server, whichever host the page has. A `status` of null allows any. */
export async function api(route, fields, status = 200) {
    const response = await fetch(`${SERVER}api/${route}`, {method: 'POST', body: JSON.stringify(fields)});
    assert.equal(response.status, status ?? response.status);
    return response.json();
}

class Visitor {
    constructor(page) {
        this.page = page;
    }

    /** Loads the page afresh, and does not wait for it to be ready. */
    async load(address) {
        await this.page.goto('about:blank');
        await this.page.goto(new URL(address, SITE || SERVER).href);
    }

    async open(address) {
        await this.load(address);
        await this.sees('main[aria-busy=false]');
    }

    /** Opens another tab of the same browser, and gives its visitor. */
    async secondTab(address) {
        const second = new Visitor(await this.page.context().newPage());
        await second.open(address);
        return second;
    }

    /** Asks the page's own host, and gives the status and the answer. */
    request(route, fields) {
        return this.page.evaluate(async (asked) => {
            const {request} = await import(new URL('backend.js', document.querySelector('script').src));
            return request(...asked);
        }, [route, fields]);
    }

    upload(name, bytes) {
        return this.page.locator('input[type=file]')
            .setInputFiles({name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes)});
    }

    /** Presses a button, and gives the text of the file that it offers. */
    async download(name = 'Download') {
        if (BROWSER === 'chromium') {
            const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(name)]);
            return readFileSync(await file.path(), 'utf8');
        }
        await this.page.evaluate(() => delete window.offered);
        await this.press(name);
        await this.page.waitForFunction(() => 'offered' in window);
        return this.page.evaluate(() => window.offered.text());
    }

    /** The routes that this tab has asked for since it was loaded. */
    requested() {
        return this.page.evaluate(() => window.requested);
    }

    #foretell(key, value) {
        return this.page.evaluate((entry) => sessionStorage.setItem(...entry), [key, value]);
    }

    /** This tab's next request of a route gets no answer, even if it comes after a reload. */
    dropNext(route) {
        return this.#foretell(`next ${route}`, '"drop"');
    }

    refuseNext(route, status = 503, error = 'the server is busy') {
        return this.#foretell(`next ${route}`, JSON.stringify({status, answer: {error}}));
    }

    /** Holds it back. The result lets it go, once it is made; its `reached` only waits for that. */
    async holdNext(route) {
        await this.#foretell(`next ${route}`, '"hold"');
        const key = `release ${route}`;
        const reached = () => this.page.waitForFunction((name) => name in window, key);
        const letGo = () => this.page.evaluate((name) => (window[name](), delete window[name]), key);
        return Object.assign(() => reached().then(letGo), {reached});
    }

    /** Makes every write of this tab to IndexedDB fail, or with false, work again. */
    fillStorage(isFull = true) {
        return this.#foretell('storage is full', isFull ? 'yes' : '');
    }

    /** Waits until an element is there, with this text in it. */
    sees(selector, hasText) {
        return this.page.locator(selector, {hasText}).first().waitFor({state: 'attached'});
    }

    isTold(words) {
        return this.sees('.status', words);
    }

    seesPly(ply) {
        return this.sees(`.board-area[data-plies="${ply}"]`);
    }

    texts(selector) {
        return this.page.locator(selector).allTextContents();
    }

    press(name) {
        return this.page.getByRole('button', {name, exact: true}).first().click();
    }

    choose(label, value) {
        return this.page.locator(`select[aria-label="${label}"]`).selectOption(value);
    }

    async pointOf(spot) {
        const box = await this.page.locator(`[data-spot="${spot}"]`).boundingBox();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }

    async click(...spots) {
        for (const spot of spots) {
            await this.page.mouse.click(...await this.pointOf(spot));
        }
    }

    async drag(from, to) {
        const {mouse} = this.page;
        await mouse.move(...await this.pointOf(from));
        await mouse.down();
        await mouse.move(...await this.pointOf(to), {steps: 2});
        await mouse.up();
    }

    /** Makes one of the API's moves on the board. */
    async move({move, view}, turn, {byDragging = false} = {}) {
        if (view?.to === null || !view) {
            return this.press(move);
        }
        const target = view.kind === 'push' ? `push:${view.to}:${view.direction}` : `cell:${view.to}`;
        if (view.kind !== 'drop' && view.from === null) {
            return this.click(target);
        }
        const source = view.kind === 'drop' ? `hand:${turn}:${view.symbol.toUpperCase()}` :
            `cell:${view.from}`;
        return byDragging ? this.drag(source, target) : this.click(source, target);
    }

    /** The game that the address holds. */
    async line() {
        const fields = new URLSearchParams(await this.page.evaluate(() => location.hash.split('?')[1]));
        return {
            game: fields.get('game'), start: fields.get('start'),
            moves: fields.get('moves')?.split(',') ?? [],
        };
    }
}

/** Runs in the page, whose pauses before a reply are there for a person's eyes. */
function hurryTimers() {
    const {setTimeout} = window;
    window.setTimeout = (act, milliseconds = 0) => setTimeout(act, milliseconds / 20);
}

/** A tab in a browser of its own, and the faults of all its tabs. */
async function newTab({unhurried, ...device}) {
    // Few tests are about the service worker, which would fetch every file in each.
    const context = await browser.newContext(
        {...DESKTOP, reducedMotion: 'reduce', serviceWorkers: 'block', ...device});
    const faults = [];
    context.setDefaultTimeout(Number(process.env.PLYWISE_PATIENCE ?? 60) * 1000);
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('console', (message) => /Content.Security.Policy/.test(message.text()) &&
        faults.push(message.text()));
    await context.addInitScript(prepareMishaps);
    if (!unhurried) {
        await context.addInitScript(hurryTimers);
    }
    return {page: await context.newPage(), faults};
}

/** Leaves nothing of a visit but the browser's cache, which halves the cost of the next. */
async function wipe(page) {
    await Promise.all(page.context().pages().map((other) => other === page || other.close()));
    await page.removeAllListeners('dialog');
    await page.evaluate(() => sessionStorage.clear());
    await page.goto('about:blank');
    const session = await page.context().newCDPSession(page);
    await session.send('Storage.clearDataForOrigin',
        {origin: new URL(SITE || SERVER).origin, storageTypes: 'indexeddb,local_storage'});
    await session.detach();
}

/**
 * A test of a visit, in which no tab may throw or break its content security policy. Beside
 * Playwright's, the options are: `only` on the 'server' or the 'site'; in `firefox` too; `unhurried`.
 * Visits that have an address, and no options but the first two, take turns in one tab.
 */
export function visit(name, address, act, options = {}) {
    const {only = PLUG_IN.test(address) ? 'server' : HOST, firefox, ...settings} = options;
    if (only !== HOST || (BROWSER === 'firefox' && !firefox)) {
        return;
    }
    const isPlain = BROWSER === 'chromium' && address !== null && Object.keys(settings).length === 0;
    it(name, async () => {
        const tab = isPlain && spareTabs.pop() || await newTab(settings);
        try {
            const visitor = new Visitor(tab.page);
            if (address !== null) {
                await visitor.open(address);
            }
            await act(visitor, tab.page);
            assert.deepEqual(tab.faults, []);
            if (isPlain) {
                await wipe(tab.page);
                spareTabs.push(tab);
            }
        } finally {
            if (!spareTabs.includes(tab)) {
                await tab.page.context().close();
            }
        }
    });
}
