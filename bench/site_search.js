// usage: node site_search.js BROWSER SITE SERVER REQUESTS
// Times each search of the JSON array REQUESTS on the site and on the server, by turns.
import assert from 'node:assert/strict';
import {launch} from '../tests/web/launch.js';

const ROUNDS = 5;
const [name, site, server, requests] = process.argv.slice(2);

async function timed(ask) {
    const began = performance.now();
    const {search} = await ask();
    return {search, seconds: (performance.now() - began) / 1000};
}

function median(runs) {
    return runs.map(({seconds}) => seconds).sort((a, b) => a - b)[runs.length >> 1];
}

const browser = await launch(name);
try {
    const page = await browser.newPage();
    await page.goto(`${site}#play?game=tictactoe`);
    await page.locator('main[aria-busy=false]').waitFor();
    for (const fields of JSON.parse(requests)) {
        const [native, browsers] = [[], []];
        for (let round = 0; round < ROUNDS; round++) {
            native.push(await timed(async () =>
                (await fetch(`${server}api/move`, {method: 'POST', body: JSON.stringify(fields)})).json()));
            browsers.push(await timed(() => page.evaluate(async (asked) => {
                const {request} = await import(new URL('backend.js', document.querySelector('script').src));
                return (await request('move', asked)).answer;
            }, fields)));
            assert.deepEqual(browsers[round].search, native[round].search, 'the searches differ');
        }
        console.log(native[0].search.nodes, median(native), median(browsers));
    }
} finally {
    await browser.close();
}
