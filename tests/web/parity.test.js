// The site's answers are the server's, though its C has 32-bit sizes and another library under it.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join} from 'node:path';
import {setTimeout} from 'node:timers/promises';
import {api, inBrowser, visit} from './browser.js';

const VARIANTS = readFileSync('examples/variants.ini', 'utf8');
const PGN = '[White "Ann"]\n\n1. Cxb3 {greedy} Exb3 (1... Lxb3 2. Gc2 (2. C@a2)) 2. Gc2 0-1\n';

/** A visit that is given `both`, which asks the two hosts, compares, and gives the answer. */
function compared(name, act) {
    visit(name, '#play?game=tictactoe', (visitor) => act(async (route, given) => {
        const ownHost = async (...asked) => (await visitor.request(...asked)).answer;
        const fields = {seed: 7, ...given};
        // On a busy machine, even a small table may have to be asked for.
        for (const ask of route === 'solve' ? [api, ownHost] : []) {
            await ask(route, fields);
            while ((await ask('table', fields)).state !== 'ready') {
                await setTimeout(100);
            }
        }
        const [site, server] = await Promise.all([ownHost(route, fields), api(route, fields, null)]);
        assert.deepEqual(site, server, `${route} ${JSON.stringify({...fields, rules: undefined})}`);
        return server;
    }, visitor.page), {firefox: name.includes('records')});
}

/** Plays a few plies, and reviews them. */
async function play(both, game, players, plies) {
    const moves = [];
    await both('solve', game);
    await both('game', game);
    while (moves.length < plies && !(await both('position', {...game, moves})).winner) {
        const player = players[moves.length % players.length];
        moves.push((await both('move', {...game, moves, player, seed: moves.length})).move);
    }
    assert.ok(moves.every(Boolean));
    await both('review', {...game, moves});
}

/** Runs in the page: the key of each table that it has solved, and its bytes in base 64. */
async function solvedTables() {
    const {keys, take} = await import(new URL('tables/shelf.js', document.querySelector('script').src));
    const encode = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return Promise.all((await keys('solved ')).map(async (key) => [key, encode(await take(key))]));
}

/** Has the program check every value of tables that the page solved. */
async function verify(page, games) {
    const folder = mkdtempSync(join(tmpdir(), 'solved-'));
    try {
        for (const [key, bytes] of await page.evaluate(solvedTables)) {
            writeFileSync(join(folder, basename(key)), bytes, 'base64');
        }
        for (const game of games) {
            const {status, stderr} = spawnSync(process.env.PLYWISE, ['verify', game, '--data', folder]);
            // It would say so if it had to solve the game itself.
            assert.deepEqual([status, `${stderr}`], [0, '']);
        }
    } finally {
        rmSync(folder, {recursive: true});
    }
}

/** In the bytes of Windows' Shift-JIS. */
function shiftJis(text) {
    const decoder = new TextDecoder('shift_jis');
    const pairs = Array.from({length: 0x6f00}, (each, i) => Buffer.of(0x81 + (i >> 8), i & 255));
    const codes = new Map(pairs.map((pair) => [decoder.decode(pair), pair]).reverse());
    return Buffer.concat([...text].map((letter) => codes.get(letter) ?? Buffer.from(letter)));
}

inBrowser('the site answers as the server does', () => {
    compared('for the built-in games', async (both, page) => {
        for (const game of ['dobutsu', 'musketeers', 'hexapawn:5x5', 'pousse:3', 'pousse-icfp:3']) {
            await play(both, {game}, ['search:depth=5', 'perfect', 'strength:10', 'random'], 8);
        }
        for (const game of ['hexapawn:4x4', 'pousse:3']) {
            await both('line', {game});
            await both('puzzle', {game, plies: 5});
            await both('move', {game, player: 'tricky'});
        }
        for (const game of ['pousse:7', 'pousse-icfp:20', 'hexapawn:9x9']) {
            assert.ok((await both('move', {game, player: 'search:depth=3'})).search.nodes);
        }
        await verify(page, ['tictactoe', 'hexapawn:4x4', 'pousse:3']);
    });

    compared('for games written as text', async (both, page) => {
        // One for each kernel, and one for none.
        const games = ['noughts', 'pawn-race', 'petting-zoo', 'give-it-away'];
        for (const game of games) {
            await play(both, {game, rules: VARIANTS}, ['search:depth=3', 'perfect'], 4);
        }
        await verify(page, games.map((game) => `examples/variants.ini:${game}`));
        await both('census', {game: 'noughts', rules: VARIANTS});
        assert.ok((await both('sections', {rules: '[a]\nmaxFile = ?'})).sections);
    });

    compared('for records in any encoding', async (both) => {
        const game = 'dobutsu';
        const {text} = await both('write', {game, record: PGN.replace('Ann', '髙橋①～'), form: 'kif'});
        for (const bytes of [shiftJis(text), Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text)]) {
            const {games} = await both('read', {game, hex: bytes.toString('hex')});
            assert.equal(games[0].players[0], '髙橋①～');
        }
        const western = Buffer.from(PGN.replace('Ann', 'Zoë'), 'latin1').toString('hex');
        assert.equal((await both('read', {game, hex: western})).games[0].players[0], 'Zoë');
        await both('write', {game, record: PGN, form: 'pgn', review: true, language: 'ja'});
    });

    compared('for matchboxes', async (both) => {
        for (const game of ['hexapawn', 'tictactoe']) {
            const fresh = await both('matchbox/new', {game});
            const {machine} = await both('matchbox/train', {game, machine: fresh.machine, games: 50});
            assert.notEqual(machine, fresh.machine);
        }
    });

    compared('for bad requests', async (both) => {
        for (const [route, fields] of [
            ['nothing', {}], ['position', {game: './x.so'}], ['position', {moves: ['b3b1'], language: 'de'}],
            ['move', {player: 'ugi:sh'}], ['move', {seed: '18446744073709551616'}],
            ['move', {player: 'search:depth=4294967297'}], ['probe', {position: 'é'.repeat(99)}],
            ['read', {text: 'x'.repeat(5 << 20)}],
        ]) {
            assert.ok((await both(route, {game: 'dobutsu', ...fields})).error);
        }
    });
});
