// What the page says is so, it says it where one looks, and no failed request strands it.
import assert from 'node:assert/strict';
import {api, inBrowser, PHONE, visit} from './browser.js';

const LION_THROWN_AWAY = '#play?game=dobutsu&moves=Lb4-a3,Cb2xb3,La3-b4,Cb3xb4%2B';
const PUZZLE = {game: 'tictactoe', start: 'X X.X/O../O..'};

async function retry(visitor, cause) {
    await visitor.sees('#notice', cause);
    await visitor.press('Try again');
    await visitor.sees('#notice:empty');
}

/** Whether all of an element is on the screen, with nothing over its middle. */
async function isInView(visitor, selector) {
    await visitor.sees(selector);
    return visitor.page.locator(selector).first().evaluate((element) => {
        const {top, bottom, left, width} = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight &&
            element.contains(document.elementFromPoint(left + width / 2, (top + bottom) / 2));
    });
}

inBrowser('the page tells', () => {
    visit('which move threw away a game that was lost anyway', LION_THROWN_AWAY, async (visitor) => {
        await visitor.sees('.mistakes', '3. La3-b4From loss in 76 to loss in 2.It allows: Cb3xb4+');
        assert.doesNotMatch((await visitor.texts('.critique'))[0], /0 mistakes/);
        await visitor.choose('You play', '1');
        await visitor.isTold('Your moveSente played');
        await visitor.page.evaluate((hash) => (location.hash = hash), `${LION_THROWN_AWAY}&side=second`);
        await visitor.isTold('You won');
        await visitor.open('#games');
        await visitor.sees('.recent', '4 plies · You lost');
    });

    const twice = 'Lb4-a3,Lb1-c2,La3-b4,Lc2-b1,Lb4-a3,Lb1-c2,La3-b4,Lc2-b1';
    visit('who repeated what', `#play?game=dobutsu&opponent=human&moves=${twice}`, async (visitor) => {
        await visitor.isTold('Gote played Lc2-b1, which brought back the position that stood ' +
            'at the start and after ply 4.');
    });

    visit('of each puzzle once, and why a move fails', `#puzzles?${new URLSearchParams(PUZZLE)}`,
        async (visitor) => {
            const {moves} = await api('position', PUZZLE);
            const [win, slow] = [moves[0], moves.at(-1)];
            await visitor.isTold(/\d moves win\. Find the quickest/);
            await visitor.move(slow, 0);
            await visitor.isTold(/That is too slow: win in 5\. It allows: \w\d/);
            await visitor.open(visitor.page.url());
            await visitor.move(win, 0);
            await visitor.sees('.tally', '1 puzzle solved, 0 without a slip.');
            await visitor.open(visitor.page.url());
            await visitor.move(win, 0);
            await visitor.isTold('Solved once more');
            await visitor.choose('A win in', '1-2');
            await visitor.isTold('Only one move does it');
            await visitor.press('Show the solution');
            await visitor.sees('h2', 'The solution');
            const shown = await api('position', await visitor.line());
            await visitor.move(shown.moves[0], shown.turn);
            await visitor.isTold('Finished, with help');
            await visitor.sees('.tally', '1 puzzle solved');
        });

    visit('on a phone, in view', '#explore?game=tictactoe&moves=a1,b1,b2', async (visitor, page) => {
        await visitor.press('Copy link');
        assert.ok(await isInView(visitor, '#notice p') && await isInView(visitor, '.status'));
        await page.getByRole('textbox').fill('nonsense');
        await visitor.press('Go');
        await visitor.sees('.fault', /\w/);
        assert.ok(await isInView(visitor, '.fault'));
        await visitor.open('#play?game=hexapawn:6x6');
        assert.ok(await isInView(visitor, '[data-key=build]'));
        await visitor.open('#puzzles?game=tictactoe');
        await page.evaluate(() => scrollTo(0, 9999));
        await visitor.press('Next puzzle');
        await visitor.isTold('to win in');
        assert.ok(await isInView(visitor, '.status') && await isInView(visitor, '[data-spot="cell:0"]'));
    }, {...PHONE, unhurried: true});
});

inBrowser('a failed request is offered again', () => {
    visit('for a move, a reply and a change of game', '#play?game=tictactoe', async (visitor) => {
        await visitor.dropNext('position');
        await visitor.refuseNext('move');
        await visitor.click('cell:4');
        await visitor.sees('#notice', /\w/);
        await visitor.choose('Opponent', 'perfect');
        await retry(visitor, 'busy');
        await visitor.seesPly(2);
        await visitor.refuseNext('move', 400, 'no');
        await visitor.move((await api('position', await visitor.line())).moves[0], 0);
        await retry(visitor, 'No.');
        await visitor.seesPly(4);
        await visitor.dropNext('game');
        await visitor.choose('Game', {label: 'Hexapawn'});
        await retry(visitor, /\w/);
        await visitor.isTold('You play White');
    }, {firefox: true});

    visit('for a puzzle’s defence, and not once it is moot', '#puzzles?game=tictactoe', async (visitor) => {
        const line = await visitor.line();
        const {moves: [best], turn} = await api('position', line);
        const release = await visitor.holdNext('position');
        await visitor.move(best, turn);
        await visitor.page.waitForFunction(() => 'release position' in window);
        await visitor.refuseNext('position');
        await release();
        await retry(visitor, 'busy');
        await visitor.isTold('Now win in 1 ply');
        await visitor.refuseNext('puzzle');
        await visitor.press('Next puzzle');
        await visitor.sees('#notice', 'busy');
        await visitor.press('Start again');
        await visitor.sees('#notice:empty');
    });

    visit('and no opponent is waited for in vain', '#play?game=pousse:6&side=second&opponent=Perfect',
        async (visitor) => {
            await visitor.sees('#notice', 'Perfect cannot play here');
            await visitor.open('#play?game=tictactoe&side=second&opponent=nobody');
            await visitor.sees('#notice', 'nobody cannot play here');
            await visitor.seesPly(1);
            await visitor.open('#play?game=hexapawn:6x6&side=second&opponent=strength:50');
            await visitor.isTold('Waiting for the table');
            await visitor.press('Play a search instead');
            await visitor.isTold('Thinking');
        });
});

inBrowser('what was asked for is done', () => {
    visit('though a search is still on', '#explore?game=pousse:6', async (visitor, page) => {
        for (let i = 0; i < 3; i++) {
            await page.keyboard.press('ArrowRight');
        }
        await visitor.seesPly(3);
        await visitor.sees('.card', /favours [XO] by \d+, on a scale|neither side/);
    });

    visit('through a change of size', '#play?game=hexapawn&opponent=human', async (visitor) => {
        await visitor.choose('Size', {label: '4×4'});
        await visitor.sees('[data-spot="cell:15"]');
        await visitor.isTold('White to move');
    });
});

inBrowser('languages', () => {
    visit('are the browser’s, or a choice that is kept', LION_THROWN_AWAY, async (visitor) => {
        await visitor.isTold('あなたの負け');
        await visitor.sees('.mistakes', '3. ▲B4ライオン');
        await visitor.sees('.line', '▲A3ライオン');
        await visitor.sees('footer', 'モデル');
        await visitor.choose('言語', 'lv');
        await visitor.sees('.critique', '74 pusgājieni');
        await visitor.open('#explore?game=tictactoe&moves=a1,a1');
        await visitor.sees('html[lang=lv] #notice', /2\. gājiens/);
        await visitor.choose('Valoda', 'de');
        await visitor.isTold('O am Zug');
    }, {locale: 'ja-JP'});
});
