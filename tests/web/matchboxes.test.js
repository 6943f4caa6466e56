import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {api, DESKTOP, inBrowser, PHONE, visit} from './browser.js';

const game = 'hexapawn:3x3';
const TRAIN = 'Train 100 games';
/** What the page of Plywise 0.1.0 kept under this key after one press of Train. */
const RELEASED = readFileSync(new URL('../data/release-page-machine.json', import.meta.url), 'utf8');
const RELEASED_KEY = `plywise machine ${game}`;
const PNG = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13];

function seesGames(visitor, games) {
    return visitor.sees('.figures', new RegExp(`^played${games}lost`));
}

inBrowser('a matchbox machine', () => {
    visit('loses the bead of the move that it played, in sight', '#matchboxes', async (visitor, page) => {
        assert.equal(await page.locator('.boxes .box').count(), 19);
        assert.equal(await page.locator('.boxes .bead').count(), 47);
        const file = JSON.parse(await visitor.download());
        file.boxes[0].beads = {'b3-a2': 0, 'b3-b2': 0, 'c3-c2': 2};
        await visitor.upload('rigged.json', JSON.stringify(file));
        await visitor.sees('.figures', 'beads46');
        await page.evaluate(() => scrollTo(0, 0));
        await visitor.click('cell:8', 'cell:5');
        await visitor.isTold('The machine played a3-a2.');
        await visitor.click('cell:5', 'cell:1');
        await visitor.sees('.opened', /lost 1 \w+ bead, for a3-a2.*mirrored/);
        const {y, height} = await page.locator('.opened .removed').boundingBox();
        assert.ok(y + height < 600);
        assert.equal(await page.locator('.boxes .noted').count(), 1);
    }, {...PHONE, viewport: {width: 360, height: 600}});

    visit('trains, is kept, and goes out and in as a file', '#matchboxes', async (visitor, page) => {
        page.on('dialog', (dialog) => dialog.accept());
        await visitor.choose('Trained by', 'perfect');
        await visitor.sees('.caution', 'poor trainer');
        await visitor.press(TRAIN);
        await seesGames(visitor, 100);
        await visitor.open('#matchboxes');
        await seesGames(visitor, 100);
        const file = `\ufeff${(await visitor.download()).replaceAll('\n', '\r\n')}`;
        for (const encoding of ['utf8', 'utf16le']) {
            await visitor.press('New machine');
            await seesGames(visitor, 0);
            await visitor.upload('mine.json', Buffer.from(file, encoding));
            await seesGames(visitor, 100);
        }
        for (const [bytes, cause] of [[file.slice(0, 100), 'cut short'], [PNG, 'it is not a text file']]) {
            await visitor.upload('mine.json', bytes);
            await visitor.sees('#notice', new RegExp(`mine.json was not loaded.*${cause}`));
        }
        await visitor.press(TRAIN);
        await seesGames(visitor, 200);
    });

    visit('that has given up gets no tick, nor a game per reload', '#matchboxes', async (visitor, page) => {
        const {machine} = await api('matchbox/new', {game, side: 'first'});
        await visitor.upload('white.json',
            (await api('matchbox/train', {game, machine, games: 900})).machine);
        await visitor.isTold('The machine resigns');
        await visitor.open('#matchboxes');
        await visitor.isTold('The machine resigns');
        await seesGames(visitor, 900);
        await visitor.sees('.caution', 'Best play beats White');
        await visitor.sees('.caution', 'first box is empty');
        assert.equal(await page.locator('.verdict').count(), 0);
    });

    visit('has a curve without its chances of old', '#matchboxes', async (visitor, page) => {
        const {machine: listed} = await api('matchbox/new', {game});
        const machine = listed.replace('"listed": true', '"listed": false');
        await visitor.upload('unlisted.json', (await api('matchbox/train', {game, machine})).machine);
        await visitor.sees('.legend', /Share of its games lost.*Loses to the best/);
        const corners = await page.locator('.chart .curve').first().getAttribute('points');
        assert.ok(corners.split(' ').length > 50);
    });
});

inBrowser('training is not lost', () => {
    visit('to another tab', '#matchboxes', async (visitor) => {
        const release = await visitor.holdNext('matchbox/train');
        const other = await visitor.secondTab('#matchboxes');
        await visitor.press(TRAIN);
        await release.reached();
        await other.press(TRAIN);
        await seesGames(other, 200);
        await release();
        await visitor.press(TRAIN);
        await seesGames(visitor, 300);
        await seesGames(other, 300);
    });

    visit('by leaving the tab, or the page', '#matchboxes', async (visitor, page) => {
        const release = await visitor.holdNext('matchbox/train');
        await visitor.open(`#matchboxes?game=${game}`);
        await visitor.press(TRAIN);
        await release.reached();
        await page.getByRole('link', {name: 'Explore'}).click();
        await visitor.sees('.ranking');
        await release();
        await page.getByRole('link', {name: 'Matchboxes'}).click();
        await seesGames(visitor, 100);

        await visitor.holdNext('matchbox/train');
        await visitor.press(TRAIN);
        await release.reached();
        await page.reload();
        await seesGames(visitor, 200);
    });

    visit('to a busy server, nor is the first release’s', '#matchboxes', async (visitor, page) => {
        await page.evaluate(([key, file]) => localStorage.setItem(key, file), [RELEASED_KEY, RELEASED]);
        await visitor.refuseNext('matchbox/show');
        await page.reload();
        await visitor.press('Try again');
        await visitor.sees('.figures', 'played100lost13beads34');
        assert.equal(await visitor.download(), RELEASED);
        await visitor.press(TRAIN);
        await seesGames(visitor, 200);
    });

    visit('if it cannot be read', '#matchboxes', async (visitor, page) => {
        const newer = RELEASED.replace('"version": 1', '"version": 9');
        await page.evaluate(([key, file]) => localStorage.setItem(key, file), [RELEASED_KEY, newer]);
        await visitor.open('#matchboxes');
        await visitor.sees('.card', /cannot be read.*needs a newer Plywise/);
        const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
        await visitor.press('New machine');
        await asked;
        assert.equal(await visitor.download(), newer);
        page.once('dialog', (dialog) => dialog.accept());
        await visitor.press('New machine');
        await seesGames(visitor, 0);
    });

    // Chromium's own quota, which it heeds only if nothing has been written yet.
    visit('unannounced, if the storage is full', '#matchboxes', async (visitor, page) => {
        const session = await page.context().newCDPSession(page);
        const {origin} = new URL(page.url());
        await session.send('Storage.overrideQuotaForOrigin', {origin, quotaSize: 1});
        await visitor.press(TRAIN);
        await seesGames(visitor, 100);
        await visitor.sees('#notice', 'cannot keep your work');
        assert.equal(JSON.parse(await visitor.download()).score.games, 100);
        await session.send('Storage.overrideQuotaForOrigin', {origin});
        await visitor.press('Try again');
        await seesGames(await visitor.secondTab('#matchboxes'), 100);
    }, {...DESKTOP, only: 'server'});
});
