// Drives the page in Chromium, as a visitor would. tests/cli/test_web_page.py starts the server.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {after, before, describe, it} from 'node:test';
import {chromium} from 'playwright-core';

const SERVER = process.env.PLYWISE_URL;
export const DESKTOP = {viewport: {width: 1100, height: 800}};
export const PHONE = {viewport: {width: 360, height: 720}, hasTouch: true, isMobile: true};

let browser;

function findChromium() {
    // The shell is the same engine without the browser's windows, and opens a page much sooner.
    const onPath = ['chromium-headless-shell', 'chromium'].flatMap(
        (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
    return process.env.CHROMIUM ?? onPath.find(existsSync) ??
        assert.fail('install chromium, or set CHROMIUM to its path');
}

/** Runs the tests that `declare` declares, in one browser. */
export function inChromium(name, declare) {
    describe(name, () => {
        before(async () => {
            browser = await chromium.launch({executablePath: findChromium(), args: ['--disable-gpu']});
        });
        after(() => browser?.close());
        declare();
    });
}

export async function api(route, fields) {
    const response = await fetch(`${SERVER}api/${route}`, {method: 'POST', body: JSON.stringify(fields)});
    assert.equal(response.status, 200);
    return response.json();
}

class Visitor {
    constructor(page) {
        this.page = page;
    }

    /** Loads the page afresh. */
    async open(address) {
        await this.page.goto('about:blank');
        await this.page.goto(new URL(address, SERVER).href);
        await this.sees('main[aria-busy=false]');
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

/** A test of a visit, in which the page must not throw, nor break its content security policy. */
export function visit(name, address, act, {unhurried = false, ...device} = DESKTOP) {
    it(name, async () => {
        const context = await browser.newContext({reducedMotion: 'reduce', ...device});
        const faults = [];
        try {
            if (!unhurried) {
                await context.addInitScript(hurryTimers);
            }
            const page = await context.newPage();
            page.setDefaultTimeout(60000);
            page.on('pageerror', (error) => faults.push(error.message));
            page.on('console', (message) => /Content Security Policy/.test(message.text()) &&
                faults.push(message.text()));
            const visitor = new Visitor(page);
            await visitor.open(address);
            await act(visitor, page);
        } finally {
            await context.close();
        }
        assert.deepEqual(faults, []);
    });
}
