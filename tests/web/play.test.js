import assert from 'node:assert/strict';
import {api, DESKTOP, inBrowser, PHONE, visit} from './browser.js';

/** Plays well on the board, clicking and dragging by turns, until the game ends. */
async function playToTheEnd(visitor) {
    for (let turns = 0; ; turns++) {
        await visitor.isTold(/Your move|You won|You lost|A draw/);
        const line = await visitor.line();
        const position = await api('position', line);
        if (position.winner) {
            return position;
        }
        const isKnown = position.result && position.result !== 'undecided';
        const {move} = isKnown ? position.moves[0] : await api('move', {...line, player: 'search:depth=3'});
        await visitor.move(position.moves.find((each) => each.move === move), position.turn,
            {byDragging: turns % 2 === 1});
        await visitor.sees(`.line li[data-ply="${line.moves.length + 1}"]`, move);
    }
}

inBrowser('a whole game', () => {
    for (const [game, side, opponent, result] of [
        ['dobutsu', 'second', 'random', 'You won'],
        ['musketeers', 'second', 'random', 'You won'],
        ['pousse:4', 'first', 'random', /You (won|lost)/],
        ['pousse-icfp:5', 'first', 'random', /You (won|lost)/],
        ['hexapawn:3x3', 'first', 'perfect', 'You lost'],
        ['tictactoe', 'first', 'tricky', 'A draw'],
        ['quixo:3', 'first', 'perfect', 'You won'],
        ['toy', 'first', 'perfect', 'You won'],
    ]) {
        // These would be the site's dearest visits, and its own tests have their tables.
        const options = ['musketeers', 'pousse:4'].includes(game) ? {only: 'server'} : {};
        visit(`of ${game}`, `#play?game=${game}&side=${side}&opponent=${opponent}`, async (visitor) => {
            const end = await playToTheEnd(visitor);
            await visitor.isTold(result);
            await visitor.isTold(end.reason);
            if ((await visitor.request('table', {game})).answer.state === 'ready') {
                await visitor.sees('.chart .curve');
            }
        }, options);
    }
});

inBrowser('playing', () => {
    visit('has menus, a hint, undo and the rules', '', async (visitor, page) => {
        await visitor.choose('Game', {label: 'Hexapawn'});
        await visitor.choose('Size', {label: '4×4'});
        await visitor.sees('[data-spot="cell:15"]');
        await visitor.choose('Opponent', 'perfect');
        await page.waitForURL(/perfect/);
        await visitor.press('Hint');
        await visitor.isTold('win in 11');
        await visitor.sees('.suggested path');
        await visitor.click('cell:12', 'cell:8');
        await visitor.seesPly(2);
        await visitor.press('Undo');
        await visitor.seesPly(0);
        await visitor.choose('You play', '1');
        await visitor.isTold('White played');
        await visitor.press('Rules');
        await visitor.sees('dialog[open]', 'pawn');
    }, {...DESKTOP, reducedMotion: 'no-preference', unhurried: true});

    visit('takes drops, and no illegal move', '#play?opponent=human&moves=b3b2,c1b2', async (visitor) => {
        await visitor.drag('cell:10', 'cell:0');
        await visitor.click('hand:1:C', 'cell:6');
        await visitor.drag('hand:0:C', 'cell:6');
        await visitor.seesPly(3);
        await visitor.click('hand:1:C', 'cell:5');
        await visitor.seesPly(4);
        assert.deepEqual((await visitor.line()).moves, ['Cb3xb2', 'Ec1xb2', 'C*a3', 'C*c2']);
    });
});

inBrowser('any device', () => {
    visit('works by keyboard alone', '#play?opponent=human', async (visitor, page) => {
        const focused = () => page.evaluate(() => document.activeElement.getAttribute('aria-label'));
        const type = async (keys) => {
            for (const key of keys.split(' ')) {
                await page.keyboard.press(key);
            }
        };
        await page.getByRole('button', {name: 'Rules'}).focus();
        await type('Tab');
        assert.equal(await focused(), 'a1: giraffe (Gote)');
        await type('ArrowRight ArrowDown ArrowDown Enter ArrowUp');
        assert.equal(await focused(), 'b2: chick (Gote), play Cb3xb2');
        await type('Space');
        await visitor.seesPly(1);
        await type('ArrowUp Enter ArrowDown Enter');
        await visitor.seesPly(2);
        await type('ArrowDown ArrowDown ArrowRight ArrowRight');
        assert.equal(await focused(), 'in hand: 1 chick (Sente), can move');
        await type('Enter ArrowLeft ArrowUp Enter');
        await visitor.sees('.line', 'C*c3');
    });

    visit('works by finger', '#play?opponent=human', async (visitor, page) => {
        await page.touchscreen.tap(...await visitor.pointOf('cell:7'));
        await page.touchscreen.tap(...await visitor.pointOf('cell:4'));
        await visitor.seesPly(1);
        const session = await page.context().newCDPSession(page);
        const [[x, top], [, bottom]] = [await visitor.pointOf('cell:1'), await visitor.pointOf('cell:4')];
        for (const [type, y] of [['touchStart', top], ['touchMove', top + 25], ['touchMove', bottom]]) {
            await session.send('Input.dispatchTouchEvent', {type, touchPoints: [{x, y}]});
        }
        await session.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
        await visitor.sees('.line', 'Lb1xb2');
    }, PHONE);

    visit('draws unknown pieces and offers a pass', '#play?game=toy:row&opponent=human', async (visitor) => {
        await visitor.click('cell:1');
        await visitor.sees('.board .letter', 'A');
        await visitor.press('pass');
        await visitor.seesPly(2);
    });

    visit('fits a phone', '', async (visitor, page) => {
        for (const address of ['#explore?game=dobutsu&moves=b3b2,c1b2', '#play?game=pousse-icfp:20',
            '#puzzles?game=musketeers', '#matchboxes?game=hexapawn']) {
            await visitor.open(address);
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth),
                PHONE.viewport.width, address);
        }
    }, {...PHONE, only: 'server'});
});
