// What only the static site has: its size, its pieces, its life offline, and its updates.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {api, inBrowser, visit} from './browser.js';
import {NEIGHBOUR} from './launch.js';
import {Relay} from './relay.js';

const game = 'dobutsu';
const START = 'Gote can force a win in 78';
const WHOLE = {serviceWorkers: 'allow'};

/** The editions: 'plywise' has both big tables, 'usual' Dōbutsu's, and 'small' hexapawn:4x5's. */
function relayed(name, edition, act, options = {}) {
    visit(name, null, (visitor, page) => Relay.to(edition, (relay) => act(relay, visitor, page)), options);
}

function isKept(page) {
    return page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** Runs in the page, and flips a bit in everything of its tables that is kept. */
async function damageKeptTables() {
    const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open(`plywise tables ${location.pathname}`));
    const shelf = database.transaction('kept', 'readwrite').objectStore('kept');
    for (const key of await done(shelf.getAllKeys())) {
        const bytes = await done(shelf.get(key));
        bytes[50] ^= 1;
        await done(shelf.put(bytes, key));
    }
}

inBrowser('the site sends', () => {
    relayed('at most 1.5 MB by the first value, from one host', 'usual', async (relay, visitor, page) => {
        const hosts = new Set();
        page.context().on('request', (request) => hosts.add(new URL(request.url()).host));
        await visitor.open(relay.url('#play'));
        const {answer} = await visitor.request('position', {game, language: 'ja'});
        assert.deepEqual([answer.result, answer.plies], ['loss', 78]);
        await isKept(page);
        console.log(`# the first value: ${relay.bytes} bytes`);
        assert.ok(relay.bytes <= 1.5e6);
        assert.deepEqual([...hosts], [new URL(relay.url()).host]);
        assert.match(await page.locator('meta[http-equiv]').getAttribute('content'), /^default-src 'self';/);
    }, {...WHOLE, locale: 'ja'});

    relayed('at most 10 MB for a long game in Explore, and its review', 'usual', async (relay, visitor) => {
        const moves = readFileSync('tests/data/dobutsu-2000-plies.txt', 'utf8').split(/\s+/, 100);
        await visitor.open(relay.url('#play'));
        for (let ply = 0; ply <= moves.length; ply++) {
            const line = {game, moves: moves.slice(0, ply)};
            assert.ok((await visitor.request('position', line)).answer.result);
            assert.equal((await visitor.request('line', line)).status, 200);
        }
        assert.equal((await visitor.request('review', {game, moves})).status, 200);
        console.log(`# ${moves.length} plies: ${relay.bytes} bytes`);
        assert.ok(relay.bytes <= 10e6);
    });

    relayed('little for a puzzle or a tricky move', 'usual', async (relay, visitor) => {
        await visitor.open(relay.url('#play'));
        const before = relay.bytes;
        assert.ok((await visitor.request('move', {game, player: 'tricky'})).answer.move);
        assert.ok(relay.bytes - before < 1e6);
        const {answer} = await visitor.request('puzzle', {game, plies: 5, seed: 3});
        const {moves} = await api('position', {game, start: answer.position});
        assert.deepEqual(moves.filter(({result}) => result === 'win').map(({move, plies}) => [move, plies]),
            [[answer.move, 5]]);
        assert.ok(relay.bytes - before < 4e6);
    });
});

inBrowser('a table or a piece', () => {
    const flipped = (body) => Buffer.from(body.map((byte, i) => byte ^ (i === 9)));
    relayed('that is spoilt gives an error and a retry, never a value', 'usual', async (relay, visitor) => {
        relay.spoil = (path) => path.startsWith('tables/') && {status: 404};
        await visitor.open(relay.url('#explore'));
        await visitor.isTold('the host answered 404');
        for (const spoil of [
            (body) => body.subarray(0, -1), flipped, () => Buffer.of(),
            () => Buffer.from('<!doctype html><h1>Not found</h1>'),
        ]) {
            relay.spoil = (path, {body}) => path.startsWith('tables/') && {body: spoil(body)};
            const {answer} = await visitor.request('position', {game});
            assert.match(answer.no_value, /came damaged/);
            assert.ok(!answer.result && answer.moves.length === 4 && !answer.moves[0].result);
            assert.equal((await visitor.request('move', {game, player: 'perfect'})).status, 503);
        }
        relay.spoil = () => {};
        await visitor.press('Try again');
        await visitor.isTold(START);
    });

    relayed('that is damaged in the store is got anew', 'usual', async (relay, visitor, page) => {
        await visitor.open(relay.url('#play'));
        await visitor.request('position', {game});
        await visitor.request('position', {game: 'tictactoe'});
        const pieces = relay.pieces.length;
        await page.evaluate(damageKeptTables);
        await visitor.open(relay.url('#play'));
        assert.equal((await visitor.request('position', {game})).answer.plies, 78);
        assert.equal(relay.pieces.length, 2 * pieces);
        await visitor.open(relay.url('#explore?game=tictactoe'));
        await visitor.isTold('A draw with best play');
    });

    visit('that the library refuses is built again', '#play', async (visitor, page) => {
        await page.evaluate(async () => {
            const {keepSolved} = await import(new URL('tables/lenders.js', document.scripts[0].src));
            await keepSolved([{path: 'tables/tictactoe.pwt', bytes: new Uint8Array(500)}]);
        });
        await visitor.open('#explore?game=tictactoe');
        await visitor.sees('.card', 'must be built again');
        await visitor.press('Build the table');
        await visitor.isTold('A draw with best play');
    });

    relayed('that cannot be kept serves all the same', 'small', async (relay, visitor) => {
        await visitor.open(relay.url('#play?game=tictactoe'));
        await visitor.fillStorage();
        await visitor.open(relay.url('#explore?game=hexapawn:4x5'));
        await visitor.sees('.ranking', /(win|loss) in/);
        await visitor.press('Fetch the rest');
        await visitor.sees('.keeping [role=alert]', 'no room');
        assert.equal((await visitor.request('position', {game: 'hexapawn:4x4'})).answer.plies, 11);
        await visitor.fillStorage(false);
        await visitor.page.locator('.keeping button', {hasText: 'Try again'}).click();
        await visitor.sees('.keeping', 'The whole table is kept');
    });

    relayed('is kept on plain http from another machine too', 'usual', async (relay, visitor, page) => {
        await visitor.open(relay.url('#play', NEIGHBOUR));
        assert.equal(await page.evaluate(() => isSecureContext), false);
        await visitor.request('position', {game});
        const pieces = relay.pieces.length;
        await visitor.open(relay.url('#play', NEIGHBOUR));
        assert.equal((await visitor.request('position', {game})).answer.plies, 78);
        assert.equal(relay.pieces.length, pieces);
    }, WHOLE);
});

inBrowser('the site', () => {
    relayed('works offline after a visit, and with all of a table after a press', 'small',
        async (relay, visitor, page) => {
            await visitor.open(relay.url('#play?game=hexapawn:4x5'));
            await visitor.press('Fetch the rest for offline use');
            await visitor.sees('.keeping', 'works offline');
            assert.equal(new Set(relay.pieces).size, relay.pieces.length);
            relay.isOffline = true;
            await visitor.open(relay.url('#explore?game=hexapawn:4x5'));
            await visitor.sees('h2', `Best line: ${(await api('line', {game: 'hexapawn:4x5'})).line.length}`);
            await visitor.open(relay.url('index.html?from=home#explore?game=tictactoe'));
            await visitor.isTold('A draw with best play');
            assert.equal((await visitor.request('game', {game, language: 'lv'})).status, 200);
            const icon = await page.evaluate(async () => {
                const {icons} = await (await fetch(document.querySelector('link[rel=manifest]').href)).json();
                return (await createImageBitmap(await (await fetch(icons.at(-1).src)).blob())).width;
            });
            assert.equal(icon, 512);
        }, {...WHOLE, firefox: true});

    relayed('plays on offline where it has no pieces', 'usual', async (relay, visitor, page) => {
        await visitor.open(relay.url('#play?game=tictactoe'));
        await isKept(page);
        relay.isOffline = true;
        await visitor.open(relay.url('#play?game=dobutsu&opponent=search:depth=2'));
        await visitor.click('cell:7', 'cell:4');
        await visitor.seesPly(2);
        await visitor.open(relay.url('#explore?game=dobutsu'));
        await visitor.isTold('are you offline?');
    }, WHOLE);

    relayed('is updated whole or not at all', 'usual', async (relay, visitor, page) => {
        const version = (tab) => tab.page.locator('script').getAttribute('src');
        const update = () => page.evaluate(async () => {
            const {installing} = await (await navigator.serviceWorker.ready).update();
            return new Promise((resolve) => installing.onstatechange = () =>
                /activated|redundant/.test(installing.state) && resolve(installing.state));
        });
        await visitor.open(relay.url('#play?game=tictactoe'));
        await isKept(page);
        const old = await version(visitor);
        await page.evaluate(() => caches.open(`plywise ${location.origin}/games/other/ 1`));

        relay.publish('small');
        relay.spoil = (path) => path.endsWith('engine.bin') && {body: Buffer.from('half an upload')};
        assert.equal(await update(), 'redundant');
        assert.equal(await version(await visitor.secondTab(relay.url('#play?game=tictactoe'))), old);
        relay.spoil = () => {};
        assert.equal(await update(), 'activated');
        assert.notEqual(await version(await visitor.secondTab(relay.url('#play?game=tictactoe'))), old);
        // The old page still gets the old files, which the host no longer has.
        assert.equal((await visitor.request('games', {language: 'de'})).status, 200);

        relay.publish('plywise');
        assert.equal(await update(), 'activated');
        const names = await page.evaluate(() => caches.keys());
        assert.deepEqual(names.map((name) => name.split('/').at(-2)), ['other', 'plywise', 'plywise']);
    }, WHOLE);

    relayed('offers a retry if its module comes damaged', 'usual', async (relay, visitor) => {
        relay.spoil = (path, {body}) => path.endsWith('engine.bin') && {status: 200, body: body.subarray(9)};
        await visitor.load(relay.url('#explore?game=tictactoe'));
        await visitor.sees('#notice', 'came damaged');
        relay.spoil = () => {};
        await visitor.press('Try again');
        await visitor.isTold('A draw with best play');
    });

    relayed('searches Musketeers if it lacks the table, and says so', 'usual', async (relay, visitor) => {
        await visitor.open(relay.url('#explore?game=musketeers'));
        await visitor.sees('.card', /^Too big.*published without the table/);
        await visitor.sees('.card', /Searched \d+ plies deep/);
    });
});

inBrowser('long work', () => {
    visit('holds up neither a position nor the page, and ends when it is not wanted', '#play?game=tictactoe',
        async (visitor, page) => {
            const order = await page.evaluate(async () => {
                const {request} = await import(new URL('backend.js', document.querySelector('script').src));
                const [events, unwanted] = [[], new AbortController()];
                const search = {game: 'pousse:8', player: 'search:time=2000'};
                const searches = [0, 1].map(() => request('move', search, unwanted.signal)
                    .then(() => events.push('searched'), () => events.push('stopped')));
                while (window.requested.filter((route) => route === 'move').length < 2) {
                    await new Promise(requestAnimationFrame);
                }
                events.push((await request('position', {game: 'pousse:8'})).status);
                unwanted.abort();
                await Promise.all(searches);
                return events;
            });
            assert.deepEqual(order, [200, 'stopped', 'stopped']);
        });

    visit('such as a solve has progress and Cancel, and its result is kept', '#explore?game=pousse:4',
        async (visitor) => {
            await visitor.press('Build the table');
            await visitor.sees('progress[value]');
            await assert.rejects(visitor.request('solve', {game: 'hexapawn:6x6'}), /one at a time/);
            await visitor.press('Cancel');
            await visitor.press('Build the table');
            await visitor.page.locator('.status', {hasText: 'win in 19'}).waitFor({timeout: 300000});
            await visitor.open('#explore?game=pousse:4');
            const {answer} = await visitor.request('position', {game: 'pousse:4'});
            assert.deepEqual([answer.plies, answer.counts_repetition], [19, true]);
        });
});
