// Extra turns, in Kalah, and values that count repetition.
import assert from 'node:assert/strict';
import {api, inBrowser, visit} from './browser.js';

const game = 'kalah:3x3';

inBrowser('extra turns', () => {
    visit('keep the move with the player, and Undo takes back one',
        `#play?game=${game}&opponent=perfect`, async (visitor) => {
            await visitor.press('a');
            await visitor.isTold('Your moveSouth played a, and moves again.');
            await visitor.press('Undo');
            await visitor.seesPly(0);
        });

    visit('let the computer move twice, and Undo takes back both',
        `#play?game=${game}&opponent=search:depth=1&start=S+2+1+1+5+/+1+2+1+5`, async (visitor) => {
            await visitor.press('b');
            await visitor.isTold(/Your moveNorth played \w, then \w/);
            await visitor.press('Undo');
            await visitor.seesPly(0);
        });

    visit('are valued and reviewed for whoever moves', `#explore?game=${game}`, async (visitor) => {
        const {line} = await api('line', {game});
        const {movers} = await api('position', {game, moves: line});
        const ply = movers.findIndex((side, i) => side === 0 && movers[i - 1] === 0);
        await visitor.open(`#explore?game=${game}&moves=${line.slice(0, ply)}`);
        await visitor.isTold(`South to moveSouth can force a win in ${18 - ply} plies.`);
        await visitor.sees('.card', `Best line: ${18 - ply} plies`);
        const worst = (await api('position', {game, moves: line.slice(0, ply)})).moves.at(-1);
        assert.notEqual(worst.result, 'win');
        await visitor.page.locator(`.ranking [data-key="${worst.move}"]`).click();
        await visitor.sees('.mistakes', `${ply + 1}. ${worst.move}From win in ${18 - ply} to`);
    });

    visit('are played out in a puzzle', `#puzzles?game=${game}&start=start`, async (visitor) => {
        const {line} = await api('line', {game});
        const {movers} = await api('position', {game, moves: line});
        for (const [ply, move] of line.entries()) {
            if (movers[ply] === 0) {
                await visitor.seesPly(ply);
                await visitor.isTold(movers[ply - 1] === 0 ? 'is right, and you move again.' :
                    ply ? 'The reply was' : 'South to win in 18 plies');
                await visitor.press(move);
            }
        }
        await visitor.isTold('Solved');
    });

    visit('are not put down to the matchbox machine', `#matchboxes?game=${game}`, async (visitor) => {
        await visitor.press('a');
        await visitor.isTold('You played a, and move again.');
        await visitor.press('b');
        await visitor.isTold('The machine played');
    });
});

inBrowser('a move that allows a repetition', () => {
    const moves = 'Lb4-a3,Lb1-c2,La3-b4,Lc2-b1,Lb4-a3,Ga1-a2,La3-b4,Lb1-c2,Gc4-c3,Lc2-b1,Gc3-c4';
    visit('is worth what it leads to', `#explore?game=dobutsu&moves=${moves}`, async (visitor, page) => {
        await visitor.sees('.ranking [data-key="Lb1-c2"]', 'draw');
        await page.locator('.ranking [data-key="Lb1-c2"]').click();
        await visitor.isTold('A draw with best play');
    });
});
