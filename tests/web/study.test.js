import assert from 'node:assert/strict';
import {rmSync, writeFileSync} from 'node:fs';
import {api, inBrowser, visit} from './browser.js';

inBrowser('exploring', () => {
    visit('ranks and marks every move in words', '#explore?moves=b3b2,c1b2', async (visitor) => {
        const {moves} = await api('position', await visitor.line());
        assert.deepEqual(await visitor.texts('.ranking li'),
            moves.map(({move, result, plies}) => `${move}${result} in ${plies}`));
        assert.deepEqual((await visitor.texts('.badge')).sort(), moves.map(({plies}) => `L${plies}`).sort());
    });

    visit('steps through the best line, and shares it', '#explore', async (visitor, page) => {
        await visitor.sees('h2', 'Best line: 78 plies');
        await page.keyboard.press('ArrowRight');
        await visitor.sees('h2', 'Best line: 77 plies');
        await visitor.press('To the end');
        await visitor.isTold('Gote won');
        await visitor.press('Back');
        await visitor.isTold('win in 1 ply');
        await visitor.open(page.url());
        await visitor.seesPly(77);
        await visitor.press('Play from here');
        await visitor.isTold('Your move');
        assert.equal((await visitor.line()).moves.length, 77);
    });

    visit('leads from a game to its mistakes', '#play?game=tictactoe&moves=a1,b1,b2,c3,a2,a3,c2',
        async (visitor, page) => {
            await visitor.sees('.chart .mistake');
            await page.locator('.mistakes button', {hasText: '2. b1'}).click();
            await visitor.isTold('A draw with best play');
            await visitor.sees('.ranking .best', 'b2');
        });

    visit('takes a pasted position, or says why not', '#explore', async (visitor, page) => {
        const field = page.getByRole('textbox', {name: 'Position'});
        await field.fill('S/glg/-c-/-C-/ELG/-');
        await field.press('Enter');
        await visitor.sees('.fault', 'three giraffes');
        await field.fill('  rkb/1p1/1P1/BKR w - 1 ');
        await field.press('Enter');
        await visitor.isTold('Sente can force a win in 78');
        await visitor.dropNext('position');
        await visitor.press('New game');
        await visitor.sees('#notice', 'Try again');
        assert.deepEqual(await visitor.texts('.spot.live, .ranking, .line'), []);
    });

    visit('sets up a position', '#explore', async (visitor, page) => {
        const release = await visitor.holdNext('setup');
        await visitor.press('Set up');
        const point = await visitor.pointOf('cell:7');
        await release();
        await visitor.isTold('Sente to move');
        assert.deepEqual(await visitor.pointOf('cell:7'), point);
        await visitor.click('cell:7');
        await visitor.isTold('Not a position yet');
        await visitor.press('Put in hand');
        await visitor.drag('cell:11', 'cell:8');
        await visitor.choose('To move', '1');
        await visitor.isTold('G/gle/-c-/--G/EL-/C');
        await visitor.press('Explore this position');
        await page.waitForURL(/start=G\/gle\/-c-\/--G\/EL-\/C$/);
    });
});

inBrowser('any game', () => {
    visit('is searched if it has no table', '#explore?game=pousse:6', async (visitor) => {
        await visitor.sees('h2', 'Too big to solve');
        await visitor.sees('.card', /Searched \d+ plies deep/);
    });

    visit('has its missing table built', '#explore?game=toy:gated', async (visitor) => {
        writeFileSync(process.env.GATE, '');
        try {
            await visitor.press('Build the table');
            await visitor.sees('progress[value]');
            await visitor.dropNext('table');
            await visitor.press('Try again');
            await visitor.press('<b>1&');
            await visitor.seesPly(1);
        } finally {
            rmSync(process.env.GATE);
        }
        await visitor.sees('.ranking', 'win in 5');
    });

    visit('has its words shown as text', '#explore?game=toy&moves=<b>2%26,<b>1%26', async (visitor, page) => {
        await visitor.isTold('<b>A</b> to move');
        await visitor.press('Rules');
        await visitor.sees('dialog', '<b>The last one wins.</b>');
        assert.equal(await page.locator('b').count(), 0);
        for (const address of ['#explore?game=toy&start=<b>x', '#play?game=<b>x']) {
            await visitor.open(address);
            await visitor.sees('#notice', '<b>x');
            await visitor.seesPly(0);
        }
    });
});

inBrowser('puzzles', () => {
    visit('refuse a wrong move and end with the right ones', '#puzzles', async (visitor) => {
        await visitor.isTold('to win in 3 plies');
        const line = await visitor.line();
        const {moves, turn} = await api('position', line);
        await visitor.move(moves[1], turn);
        await visitor.isTold(`Not ${moves[1].move}`);
        await visitor.move(moves[0], turn);
        await visitor.isTold('Now win in 1 ply');
        const last = await api('position', {...line, moves: await visitor.texts('.line li')});
        await visitor.move(last.moves[0], turn);
        await visitor.isTold('Solved');
        await visitor.choose('A win in', '7-8');
        await visitor.isTold('win in 7 plies');
    });
});
