// usage: NODE_PATH=CHECKOUT/lib node pousse_peer.cjs DEPTH
// Drives the search of github.com/zsombor/pousse on 5×5 as a UGI engine, with
// iterative_deepening(DEPTH), which looks DEPTH − 1 plies ahead.
/* global process, console, performance */
'use strict';
const readline = require('node:readline');
const Game = require('game');

const depth = Number(process.argv[2]);
let game = new Game(5);
let played = 0;
let nodes = 0;

/** @param {string} line */
function say(line) {
    process.stdout.write(`${line}\n`);
}

// It counts nodes afresh at each depth, and logs one such line after each.
console.log = (/** @type {string} */ text) => {
    nodes += text.startsWith('game value') ? game.nr_processed_nodes : 0;
};

/** @param {string[]} moves all of the game's so far */
function catchUp(moves) {
    for (const move of moves.slice(played)) {
        game.move(move.slice(0, -1), Number(move.slice(-1)));
    }
    played = moves.length;
    // Its hash sees repetitions that are none. The referee says that the game goes on.
    game.history.loop_encountered = false;
}

function search() {
    const started = performance.now();
    nodes = 0;
    const move = game.iterative_deepening(depth);
    say(`info nodes ${nodes} time ${Math.round(performance.now() - started)}`);
    say(`bestmove ${move.side}${move.ndx}`);
}

/** @type {Record<string, (words: string[]) => void>} */
const commands = {
    ugi: () => say('ugiok'),
    isready: () => say('readyok'),
    uginewgame: () => {
        game = new Game(5);
        played = 0;
    },
    position: (words) => catchUp(words.slice(2)),
    go: search,
    quit: () => process.exit(),
};

readline.createInterface({input: process.stdin}).on('line', (/** @type {string} */ line) => {
    const [command, ...words] = line.trim().split(/\s+/);
    commands[command]?.(words);
});
