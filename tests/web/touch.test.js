// The board, under a finger and a mouse.
import assert from 'node:assert/strict';
import {inBrowser, PHONE, visit} from './browser.js';

const PROMOTER = '[p:gardner]\nstartFen = 4k/P4/5/5/K4 w';
const WIDE = '[wide:gardner]\nmaxFile = l\nmaxRank = 5\nstartFen = 11k/12/12/12/K11[PNBRQpnbrq] w\n' +
    'pieceDrops = true';

function together(game, rules = '') {
    return `#play?${new URLSearchParams({game, opponent: 'human', ...rules && {rules}})}`;
}

/** Puts a finger down at the first point, and slides it through the rest. */
async function touch(page, ...points) {
    const session = await page.context().newCDPSession(page);
    for (const [i, [x, y]] of points.entries()) {
        await session.send('Input.dispatchTouchEvent',
            {type: i ? 'touchMove' : 'touchStart', touchPoints: [{x, y}]});
    }
    await session.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
}

async function tap(visitor, ...spots) {
    for (const spot of spots) {
        await visitor.page.touchscreen.tap(...await visitor.pointOf(spot));
    }
}

function smallestSpot(page) {
    return page.locator('[data-spot]').evaluateAll((spots) => Math.min(...spots.flatMap((spot) => {
        const {width, height} = spot.getBoundingClientRect();
        return [width, height];
    })));
}

async function assertInView(page, selector) {
    const {x, y, width, height} = await page.locator(selector).first().boundingBox();
    const screen = page.viewportSize();
    assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, selector);
}

inBrowser('on a phone', () => {
    visit('spots are large enough, and on one screen with the status', together('dobutsu'),
        async (visitor, page) => {
            for (const [address, least] of [
                [`${together('dobutsu')}&moves=b3b2,c1b2`, 44], [together('pousse-icfp:5'), 44],
                [together('hexapawn:7x7'), 44], [together('big', '[big:nocastle]'), 44],
                [together('wide', WIDE), 24],
                [`${together('pousse-icfp:20')}&moves=right15`, 24],
            ]) {
                await page.evaluate((hash) => {
                    document.querySelector('.pane').remove();
                    location.hash = hash;
                }, address);
                await visitor.sees('.spot');
                assert.ok(await smallestSpot(page) >= least, address);
                await assertInView(page, '.status');
                await assertInView(page, '.pane');
            }
            await assertInView(page, '.last');
            await visitor.press('See the whole board');
            await assertInView(page, '.board');
            await tap(visitor, 'push:399:0');
            await page.getByRole('button', {name: 'See the whole board'}).waitFor();
            await assertInView(page, '[data-spot="push:399:0"]');
            await tap(visitor, 'push:399:0');
            await visitor.seesPly(2);
            assert.deepEqual((await visitor.line()).moves, ['right15', 'bottom19']);
        }, {...PHONE, viewport: {width: 360, height: 640}});

    visit('edge squares push, and a corner asks which way', together('pousse-icfp:5'), async (visitor) => {
        await tap(visitor, 'cell:2');
        await visitor.seesPly(1);
        await tap(visitor, 'cell:12', 'cell:24');
        await visitor.press('right4');
        await visitor.seesPly(2);
        assert.deepEqual((await visitor.line()).moves, ['top2', 'right4']);
    }, PHONE);

    visit('a tap may slide, but a swipe is no move', together('dobutsu'), async (visitor, page) => {
        const slide = async (spot, dx, dy) => {
            const [x, y] = await visitor.pointOf(spot);
            await touch(page, [x, y], [x + dx / 2, y + dy / 2], [x + dx, y + dy]);
        };
        await slide('cell:10', 10, 0);
        await slide('cell:8', -30, 0);
        await slide('cell:6', 0, -10);
        await visitor.seesPly(1);
        assert.deepEqual((await visitor.line()).moves, ['Lb4-a3']);
    }, PHONE);

    visit('a double tap makes one move, and quick moves are all made', together('pousse-icfp:5'),
        async (visitor, page) => {
            // The page's clock stands still, so that a slow machine is as quick as a finger.
            await page.clock.install();
            await page.clock.pauseAt(Date.now() + 60000);
            await tap(visitor, 'push:1:4');
            await visitor.seesPly(1);
            await tap(visitor, 'push:1:4', 'push:3:4');
            await visitor.seesPly(2);
            await page.clock.runFor(600);
            await tap(visitor, 'push:3:4');
            await visitor.seesPly(3);
            await page.locator('[data-spot="push:3:4"]').focus();
            for (const ply of [4, 5]) {
                await page.keyboard.press('Enter');
                await visitor.seesPly(ply);
            }
            assert.deepEqual((await visitor.line()).moves, ['top1', 'top3', 'top3', 'top3', 'top3']);
        }, {...PHONE, unhurried: true});
});

inBrowser('choosing, setting up and stepping', () => {
    visit('a promotion is chosen by its square', together('p', PROMOTER), async (visitor, page) => {
        await tap(visitor, 'cell:5', 'cell:0');
        await assertInView(page, 'dialog.choice');
        const choice = await page.locator('dialog.choice').boundingBox();
        const [, y] = await visitor.pointOf('cell:0');
        assert.ok(Math.abs(choice.y + choice.height / 2 - y) < 100);
        await page.keyboard.press('Escape');
        await tap(visitor, 'cell:0');
        await visitor.press('a4a5n');
        await visitor.seesPly(1);
    }, PHONE);

    visit('the editor loses no piece, and tells its faults in view', '#explore?game=dobutsu',
        async (visitor, page) => {
            const drag = async (spot, selector) => {
                const {x, y, width, height} = await page.locator(selector).boundingBox();
                await touch(page, await visitor.pointOf(spot), [x + 2, y + 2],
                    [x + width / 2, y + height / 2]);
            };
            await visitor.press('Set up');
            await drag('cell:7', '[data-tray="1"]');
            await visitor.isTold('S/gle/-c-/---/ELG/c');
            await drag('cell:9', '.status');
            await drag('cell:9', '[data-spot="cell:11"]');
            await drag('hand:1:C', '[data-tray="0"]');
            await visitor.isTold('S/gle/-c-/---/GLE/C');
            await visitor.press('Clear');
            await visitor.isTold(/Not a position yet.*lion/);
            await assertInView(page, '.status');
        }, PHONE);

    visit('the arrow keys step through the game after a click', '#explore?game=tictactoe',
        async (visitor, page) => {
            await page.getByRole('textbox', {name: 'Position'}).focus();
            await page.evaluate(() => scrollTo(0, 0));
            await visitor.click('cell:4');
            await visitor.seesPly(1);
            await page.keyboard.press('ArrowLeft');
            await visitor.seesPly(0);
            await page.keyboard.press('ArrowRight');
            await visitor.seesPly(1);
        });
});
