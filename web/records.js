// Games that were played elsewhere: pasted, dropped or uploaded, and read by the library.
import {addressOf, revisit} from './address.js';
import {ask, asRefusal} from './api.js';
import {_} from './i18n.js';
import {KeptGame} from './kept.js';
import {beginsWith} from './lines.js';

/**
 * @import {Game, Winner} from './types.js'
 * @import {Source} from './kept.js'
 * @typedef {Source & {start: string, lines: string[][], winner: Winner | null}} Read
 * @typedef {{line: number} & (Read | {error: string})} Found
 * @typedef {{game: Game, games: Found[], cut_short: boolean, start?: string}} Contents With `start`,
 *     it is a position alone.
 */

const FILE_MIB_MAX = 1;
/** Of a record's variations. The rest are not shown, but are saved with it. */
const VARIATIONS_MAX = 500;
/** Where JSON and PGN name their game. The forms that name none are all Dōbutsu shōgi's. */
const [NAMED_GAME, UNNAMED_GAME] = [/(?:"game"\s*:|\[Variant)\s*"([^"]+)"/i, 'dobutsu'];

/** @type {Blob | null} On its way to the tab that reads it. */
let arriving = null;

/**
 * @param {Game} game
 * @param {Blob} file
 */
export function openFile(game, file) {
    arriving = file;
    history.pushState(null, '', addressOf('games', {game: game.name}));
    revisit();
}

export function takeArrivingFile() {
    const file = arriving;
    arriving = null;
    return file;
}

/**
 * Opens what is dropped or pasted anywhere on a tab.
 * @param {import('./types.js').Context} context
 */
export function welcomeFiles({game, signal}) {
    /** @param {DragEvent | ClipboardEvent} event */
    const take = (event) => {
        const data = 'dataTransfer' in event ? event.dataTransfer : event.clipboardData;
        const isTyped = event.target instanceof Element && event.target.closest('input, textarea');
        // A slip of the mouse drags one of the page's own links.
        const text = isTyped || data?.types.includes('text/uri-list') ? '' : data?.getData('text');
        const file = data?.files[0] ?? (text && new Blob([text]));
        if (file) {
            event.preventDefault();
            openFile(game, file);
        }
    };
    addEventListener('dragover', (event) => event.preventDefault(), {signal});
    addEventListener('drop', take, {signal});
    addEventListener('paste', take, {signal});
}

/**
 * @param {Found} found
 * @returns {found is Found & Read}
 */
export function isRead(found) {
    return !('error' in found);
}

/** @param {Contents} contents */
function makesSense({games, start}) {
    return Boolean(start) || games.some(isRead);
}

/**
 * Reads a file's games as games of `game` or, if none is one, of the game that it seems to be for.
 * @param {Game} game
 * @param {Blob} file
 * @param {string | undefined} notation
 * @param {AbortSignal} signal
 * @returns {Promise<Contents>}
 */
export async function readFile(game, file, notation, signal) {
    if (file.size > FILE_MIB_MAX << 20) {
        throw new RangeError(_('a file of games here has at most {size} MiB', {size: FILE_MIB_MAX}));
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    const text = (await file.text()).trim();
    /** @type {(own: Game) => Promise<Contents>} */
    const readAs = async (own) => {
        const contents = {game: own, ...await ask('read', {game: own.name, hex, notation}, signal)};
        const isPosition = text && !makesSense(contents) &&
            (await ask('label', {game: own.name, start: text}, signal).catch(asRefusal)).played;
        return isPosition ? {...contents, start: text} : contents;
    };
    const contents = await readAs(game);
    if (makesSense(contents) || notation) {
        return contents;
    }
    const [, name] = NAMED_GAME.exec(text) ?? [];
    const other = await ask('game', {game: name ?? UNNAMED_GAME}, signal).catch(asRefusal);
    const second = other.sides && other.name !== game.name && await readAs(other);
    return second && (name || makesSense(second)) ? second : contents;
}

/**
 * @param {Game} game
 * @param {Read} read
 * @param {string | undefined} notation
 */
export async function keepRead(game, read, notation) {
    const {winner, record, players, comments, reason, remark} = read;
    const lines = read.lines.slice(0, 1 + VARIATIONS_MAX)
        .filter((line, i, all) => all.findIndex((each) => beginsWith(each, line)) >= i);
    const start = read.start === game.start ? undefined : read.start;
    const known = await KeptGame.find(game, {game: game.name, start, moves: lines[0]}, {id: null});
    if (known.value.source?.record === record) {
        return known.value;
    }
    const kept = new KeptGame(game, start);
    const source = lines[0].length > 0 ? {record, notation, players, comments, reason, remark} : undefined;
    await kept.store({lines, winner, source});
    return kept.value;
}
