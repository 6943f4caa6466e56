import assert from 'node:assert/strict';
import {DESKTOP, inBrowser, PHONE, visit} from './browser.js';

const NOUGHTS = '[noughts]\nmaxFile = c\nmaxRank = 3\nimmobile = s\nstartFen = 3/3/3[SSSSSssss] w\n' +
    'pieceDrops = true\nconnectN = 3\n';
const FAMILY = `# a secret\n${NOUGHTS}\n[<b>pairs:noughts]\nconnectN = 2\n`;

function field(visitor) {
    return visitor.page.getByRole('textbox', {name: 'The rules, as text'});
}

function seesText(visitor, text) {
    return visitor.page.waitForFunction(
        (wanted) => document.querySelector('textarea')?.value === wanted, text);
}

inBrowser('a design', () => {
    visit('is solved and measured as it is typed, and played', '#design', async (visitor, page) => {
        await visitor.isTold('trioWhite can force a win in 9 plies');
        await field(visitor).fill(NOUGHTS);
        await visitor.isTold('noughtsA draw');
        await visitor.sees('.figures', 'positions5,478up to symmetry765');
        await visitor.sees('.balance [aria-label="White wins: 0%, Drawn: 100%, Black wins: 0%"]');
        await visitor.sees('.card', 'The first move settles nothing');
        await visitor.press('Play it');
        await visitor.isTold('Your move');
        await visitor.click('cell:4');
        await visitor.seesPly(2);
        await page.reload();
        await visitor.seesPly(2);
        await page.getByRole('link', {name: 'Design'}).click();
        await visitor.isTold('noughtsA draw');
        assert.ok(await field(visitor).isEditable());
        // A rule about history leaves the game's name as it is.
        await field(visitor).fill(`${NOUGHTS}nFoldRule = 2\n`);
        await visitor.sees('#tabs [data-key=play][href*="nFoldRule"]:not([href*="moves="])');
    });

    visit('has examples that are sound and small', '#design', async (visitor) => {
        for (const [i, name] of ['trio', 'race', 'falling', 'little-chess', 'small-zoo'].entries()) {
            await visitor.choose('Start from', `${i}`);
            await visitor.isTold(new RegExp(`^${name}(A draw|\\w+ can force)`));
            assert.deepEqual(await visitor.texts('.faults > *'), []);
        }
    }, {only: 'server'});

    visit('has its faults marked, and gone to', '#design', async (visitor, page) => {
        await field(visitor).fill(`${NOUGHTS}${'\n'.repeat(40)}conectN = 4\n[child:noughts]`);
        await visitor.sees('.faulty', 'conectN = 4');
        assert.equal((await visitor.texts('.faults > *')).length, 1);
        await page.locator('.paper').evaluate((paper) => paper.scrollTo(0, 0));
        await page.getByRole('button', {name: /^Line 48: .*did you mean connectN/}).click();
        const selected = ({value, selectionStart, selectionEnd}) => value.slice(selectionStart, selectionEnd);
        assert.equal(await field(visitor).evaluate(selected), 'conectN = 4');
        const {y} = await page.locator('.faulty').boundingBox();
        assert.ok(y > 0 && y < PHONE.viewport.height);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
        await field(visitor).fill('');
        await visitor.sees('.faults', 'a line like [mine]');
    }, PHONE);

    visit('that is too large to solve can be played', '#design', async (visitor) => {
        await field(visitor).fill('[big:nocastle]');
        await visitor.sees('h2', 'Too big to solve');
        await visitor.click('cell:52', 'cell:36');
        await visitor.isTold('Black to move');
    });
});

inBrowser('a design’s text', () => {
    visit('is uploaded or dropped, and one section shared', '#design', async (visitor, page) => {
        await visitor.upload('mine.ini', Buffer.from(`\ufeff${FAMILY.replaceAll('\n', '\r\n')}`, 'utf16le'));
        await seesText(visitor, FAMILY);
        await visitor.choose('Section', '<b>pairs');
        await visitor.isTold('<b>pairsWhite can force a win in 3 plies');
        await visitor.press('Copy link');
        await visitor.sees('#notice', 'Link copied');
        const link = await page.evaluate(() => navigator.clipboard.readText());
        assert.ok(!link.includes('secret'));
        await page.locator('textarea').evaluate((target) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(['[dropped]'], 'other.ini'));
            target.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
        });
        await seesText(visitor, '[dropped]');
        await visitor.open(link);
        await visitor.press('Hint');
        await visitor.isTold('win in 3');
    }, {...DESKTOP, permissions: ['clipboard-read', 'clipboard-write']});

    visit('outlasts a reload, another tab and a link', '#design', async (visitor) => {
        const other = await visitor.secondTab('#design');
        await field(visitor).fill(FAMILY);
        await seesText(other, FAMILY);
        await other.open(`#design?game=theirs&rules=${encodeURIComponent('[theirs]\nwrong = 1')}`);
        await other.sees('.faults', 'Line 2');
        assert.ok(!await field(other).isEditable());
        await visitor.open('#design');
        await seesText(visitor, FAMILY);
        await other.press('Edit them');
        await seesText(visitor, '[theirs]\nwrong = 1');
        await visitor.choose('Start from', {label: 'Earlier draft: [noughts] … connectN = 2'});
        await seesText(other, FAMILY);
    });
});
