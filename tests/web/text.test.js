// The games of games.ini.
import assert from 'node:assert/strict';
import {inBrowser, PHONE, visit} from './browser.js';

inBrowser('a game written as text', () => {
    visit('is offered first, with its pieces and its rules', '', async (visitor, page) => {
        const offered = await visitor.texts('select[aria-label="Game"] option');
        assert.deepEqual(offered.slice(0, 4), ['promoter', '<i>othello', 'shogi5', 'waiting']);
        assert.ok(!offered.includes('mistyped'));
        await visitor.sees('.board-area use[href$="#king"]');
        await visitor.press('Rules');
        await visitor.sees('dialog li', 'The rook (R) slides forward, back or sideways.');
        const pawn = page.locator('dialog figure', {hasText: 'pawn'});
        assert.equal(await pawn.locator('.stride .moves').count(), 1);
        assert.equal(await pawn.locator('.stride .captures').count(), 2);
    });

    visit('asks what a pawn becomes', '#play?game=promoter&opponent=human', async (visitor) => {
        await visitor.click('cell:3', 'cell:0');
        await visitor.sees('[data-key="a3a4n"] use[href$="#knight"]');
        await visitor.press('a3a4r');
        await visitor.sees('.board-area .piece use[href$="#rook"]');
        assert.deepEqual((await visitor.line()).moves, ['a3a4r']);
    }, PHONE);

    visit('marks where a stone may go', '#play?game=<i>othello&opponent=human', async (visitor, page) => {
        await visitor.sees('.board-area use[href$="#wall"]');
        assert.equal(await page.locator('.dot').count(), 4);
    });

    visit('has a button to pass', '#play?game=waiting&opponent=human&moves=a1a2', async (visitor) => {
        await visitor.press('Pass');
        await visitor.isTold('Black played a pass.');
    });

    visit('is not turned round if it has one rank', '#play?game=one-rank', async (visitor) => {
        const [[left], [right]] = [await visitor.pointOf('cell:0'), await visitor.pointOf('cell:3')];
        assert.ok(left < right);
    });

    visit('is searched if it is too large, and has hands',
        '#explore?game=shogi5&moves=a2a3,a5a3,a1b2', async (visitor) => {
            await visitor.sees('.card', /Searched \d+ plies deep/);
            await visitor.click('hand:1:P', 'cell:12');
            await visitor.seesPly(4);
            assert.equal((await visitor.line()).moves.at(-1), 'P@c3');
        }, PHONE);

    visit('can be set up', '#explore?game=promoter', async (visitor) => {
        await visitor.press('Set up');
        await visitor.drag('cell:3', 'cell:6');
        await visitor.isTold('2k/3/P2/K2 w');
    });
});
