// Nothing is lost: variations, recent games, games from elsewhere, two tabs and a full store.
import assert from 'node:assert/strict';
import {api, inBrowser, visit} from './browser.js';

const PGN = '[White "<b>Ann"]\r\n[Black "Bo"]\r\n[Variant "Dobutsu"]\r\n\r\n' +
    '1. Cxb3 {greedy} Exb3 (1... Lxb3) (1... Lxb3) 2. Lb2 0-1\r\n';
const EXPLORED = '#explore?game=tictactoe&moves=a1,b2,c3,a2';
const TWO_PEOPLE = '#play?game=tictactoe&opponent=human';

const goTo = (visitor, tab) => visitor.page.getByRole('link', {name: tab, exact: true}).click();
const tryMove = (visitor, move) => visitor.page.locator(`.ranking [data-key="${move}"]`).click();

/** Cells are numbered from a1 to c3. */
async function mark(visitor, ply, cell) {
    await visitor.page.locator(`[data-spot="cell:${cell}"]`).press('Enter');
    await visitor.seesPly(ply);
}

/** Pastes text on the page, or drops it there as a file. */
function hand(visitor, kind, text) {
    return visitor.page.evaluate(([type, content]) => {
        const data = new DataTransfer();
        data.items.add(...type === 'drop' ? [new File([content], 'game')] : [content, 'text/plain']);
        const field = type === 'drop' ? 'dataTransfer' : 'clipboardData';
        document.body.dispatchEvent(Object.assign(new Event(type, {bubbles: true}), {[field]: data}));
    }, [kind, text]);
}

inBrowser('a game is kept', () => {
    visit('when another move is tried, through tabs and a reload', `${EXPLORED}&ply=1`, async (visitor) => {
        await tryMove(visitor, 'c1');
        await visitor.sees('.entries', '2. c1');
        await goTo(visitor, 'Puzzles');
        await visitor.isTold('to win in');
        await goTo(visitor, 'Explore');
        await visitor.sees('.line .varied', 'c1');
        await visitor.open(visitor.page.url());
        await visitor.press('Back to the game');
        await visitor.seesPly(1);
        await visitor.sees('.line', 'a1b2c3a2');
        await visitor.press('Remove');
        await visitor.press('Undo');
        await visitor.sees('.line .varied', 'c1');
    }, {unhurried: true});

    visit('through Undo, New game and Back, in the list of recent ones', TWO_PEOPLE, async (visitor) => {
        await mark(visitor, 1, 0);
        await mark(visitor, 2, 1);
        await visitor.press('Undo');
        await visitor.seesPly(1);
        await mark(visitor, 2, 4);
        await visitor.press('New game');
        await visitor.seesPly(0);
        await goTo(visitor, 'Games');
        await visitor.sees('.recent', 'Another person · 2 plies');
        await visitor.open('#games');
        await visitor.press('Remove');
        await visitor.sees('.card', 'is kept here');
        await visitor.press('Undo');
        await visitor.page.locator('.recent a').click();
        await visitor.sees('.line', 'a1b2');
        await goTo(visitor, 'Explore');
        await visitor.sees('.entries', '2. b1');
        await goTo(visitor, 'Play');
        await visitor.isTold('O played b2');
        await mark(visitor, 3, 8);
        await visitor.page.evaluate(() => history.back());
        await visitor.sees('.ranking');
        await visitor.page.evaluate(() => history.back());
        await visitor.seesPly(3);
    }, {unhurried: true});
});

inBrowser('a game outlasts mishaps, and is kept', () => {
    visit('with what each of two tabs does to it', `${TWO_PEOPLE}&moves=a1`, async (first) => {
        const second = await first.secondTab(first.page.url());
        const list = await first.secondTab('#games');
        await mark(first, 2, 1);
        await mark(second, 2, 4);
        await mark(first, 3, 2);
        await list.sees('.recent', '3 plies');
        await list.page.locator('.recent a').click();
        await list.sees('.line', 'a1b1c1');
        await goTo(list, 'Explore');
        await list.sees('.entries', '2. b2');
    }, {firefox: true});

    visit('in a full store, under a warning until it is added', `${TWO_PEOPLE}&moves=a1`, async (visitor) => {
        const other = await visitor.secondTab(visitor.page.url());
        await visitor.fillStorage();
        await mark(visitor, 2, 1);
        await visitor.sees('#notice', 'cannot keep your work');
        assert.match(await visitor.download(), /1\. a1 b1/);
        await mark(other, 2, 4);
        await goTo(other, 'Explore');
        await other.sees('.ranking');
        await goTo(visitor, 'Games');
        await visitor.sees('.recent', '2 plies');
        await visitor.fillStorage(false);
        await visitor.press('Try again');
        await visitor.sees('#notice:empty');
        await other.sees('.entries', '2. b2');
    }, {firefox: true});

    visit('as far as a faulty link goes, and so is the link', `${EXPLORED},zz,b1`, async (visitor, page) => {
        await visitor.sees('#notice', 'move 5 (zz)');
        await visitor.seesPly(4);
        assert.ok(page.url().endsWith(',zz,b1'));
        await tryMove(visitor, 'c2');
        await visitor.seesPly(5);
        await page.goBack();
        assert.ok(page.url().endsWith(',zz,b1'));
        await visitor.open('#play?game=tictactoe&moves=a1,zz');
        await visitor.isTold('The link ends here');
        assert.ok(page.url().endsWith('a1,zz'));
        await visitor.press('Play on');
        await visitor.seesPly(2);
    });
});

inBrowser('a game from elsewhere', () => {
    visit('is pasted, reviewed, varied and saved', '#play?game=tictactoe', async (visitor) => {
        await hand(visitor, 'paste', PGN);
        await visitor.sees('.mistakes', '3. Lb4-b3');
        await visitor.sees('.card', '<b>Ann – Bo · Gote won');
        await visitor.sees('.entries', /^2\. Lb1xb2$/);
        await visitor.press('Cb3xb2');
        await visitor.sees('.comment', 'greedy');
        await tryMove(visitor, 'Ga1-a2');
        await visitor.page.getByRole('checkbox').check();
        await visitor.choose('Form', 'kif');
        const {games: [saved]} = await api('read', {game: 'dobutsu', text: await visitor.download()});
        assert.deepEqual([saved.players, saved.winner], [['<b>Ann', 'Bo'], 'second']);
        assert.match(saved.comments[1], /greedy\n.*wastes 2 plies/);
        assert.ok(['Cb3xb2,Lb1xb2', 'Cb3xb2,Ga1-a2'].every((line) => saved.lines.map(String).includes(line)));
    }, {firefox: true});

    visit('is dropped or uploaded, even among others', '#explore?game=tictactoe', async (visitor, page) => {
        const upload = (buffer) => page.locator('input[type=file]')
            .setInputFiles({name: 'game', mimeType: 'text/plain', buffer});
        await hand(visitor, 'drop', 'a1 b2\n\na1 a1\n\nc3 b3 a2\n');
        await visitor.sees('.found .fault', 'Game 2, from line 3');
        await visitor.press('3. X – O · 3 plies');
        await visitor.sees('.line', 'c3b3a2');
        await goTo(visitor, 'Games');
        await upload(Buffer.alloc(2 ** 20 + 1, ' '));
        await visitor.sees('.found', 'at most 1 MiB');
        await upload(Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1'));
        await visitor.sees('.found', 'Game 1');
        // ▲B2ひよこ in Shift-JIS
        await upload(Buffer.from('81a3423282d082e682b1', 'hex'));
        await visitor.sees('.line', 'Cb3xb2');
        await visitor.choose('Game', {label: 'Tic-tac-toe'});
        await visitor.sees('.line', 'c3b3a2');
        await hand(visitor, 'paste', 'G/gle/-c-/LC-/E-G/-');
        await visitor.isTold('Gote can force a win in 77');
    });
});
