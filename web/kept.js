// The games that this browser keeps, each with its variations. A change only ever adds a line or
// reorders them, unless the user removes one, so what two tabs do to one game is all kept.
import {addressOf} from './address.js';
import {areSame, beginsWith} from './lines.js';
import {read, readAll, update, watch} from './store.js';
import {rulesOf} from './written.js';

/**
 * @import {Game, Line, Winner} from './types.js'
 *
 * @typedef {object} Source What a game that was played elsewhere came with.
 * @property {string} record Its text.
 * @property {string} [notation]
 * @property {string[]} players
 * @property {string[]} comments After each number of plies.
 * @property {string} reason
 * @property {string} remark
 *
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {string} [rules] Of a game written as text.
 * @property {string} [start]
 * @property {string[][]} lines Each from the start. The first is the game, and the rest vary it.
 * @property {Winner | null} [winner]
 * @property {string} [opponent] This and the next, if it was played here.
 * @property {'first' | 'second'} [side]
 * @property {Source} [source]
 * @property {number} changed When, in milliseconds.
 */

const PREFIX = 'game ';

/** @returns {Promise<Kept[]>} The latest first. */
export async function keptGames() {
    return (await readAll(PREFIX)).sort((a, b) => b.changed - a.changed);
}

/**
 * @param {() => void} listener Hears of other tabs' changes.
 * @param {AbortSignal} signal
 */
export function watchGames(listener, signal) {
    watch(PREFIX, listener, signal);
}

/**
 * @param {Kept} kept
 * @returns {Promise<() => unknown>} What brings it back.
 */
export async function forget(kept) {
    let last = kept;
    await update(PREFIX + kept.id, (stored) => void (last = stored ?? kept));
    return () => update(PREFIX + kept.id, (stored) => stored ?? last);
}

/**
 * @param {string} tab
 * @param {Kept} kept
 */
export function addressOfKept(tab, {id, game, rules, side, opponent, start, lines: [moves]}) {
    return addressOf(tab, {game, ...tab === 'play' && {side, opponent}, kept: id, start, moves, rules});
}

/**
 * @param {Kept} kept
 * @param {string[]} moves
 */
export function passesThrough({lines}, moves) {
    return lines.some((line) => beginsWith(line, moves));
}

/**
 * @param {Kept} kept
 * @param {string[]} moves
 */
function withVariation(kept, moves) {
    if (passesThrough(kept, moves)) {
        return kept;
    }
    const [main, ...rest] = kept.lines;
    const others = rest.filter((line) => !beginsWith(moves, line));
    // What was really played stays as it was.
    const goesOn = beginsWith(moves, main) && (main.length === 0 || !(kept.opponent || kept.source));
    return {...kept, lines: goesOn ? [moves, ...others] : [main, ...others, moves]};
}

export class KeptGame {
    /**
     * A new game, which is stored with its first change.
     * @param {Game} game
     * @param {string} [start]
     */
    constructor({name, title}, start) {
        const [id] = crypto.getRandomValues(new BigUint64Array(1));
        /** @type {Kept} */
        this.value = {
            id: id.toString(36), game: name, title, rules: rulesOf(name), start, lines: [[]], changed: 0,
        };
    }

    /**
     * The game that an address names; or else one that has its very moves, so that a link which is
     * opened twice is listed once; or else a new one.
     * @param {Game} game
     * @param {Line} line
     * @param {{id: string | null, seats?: Pick<Kept, 'side' | 'opponent'>}} wanted With `seats`, only one
     *     that was played here will do, and unless it is named, only one that was played so.
     */
    static async find(game, {start, moves}, {id, seats}) {
        const found = new KeptGame(game, start);
        /** @param {Kept | undefined} kept */
        const fits = (kept) => kept?.game === game.name && kept.rules === found.value.rules &&
            kept.start === start && (!seats || kept.opponent);
        /** @param {Kept} kept */
        const isAlike = ({lines, side, opponent}) => seats ?
            areSame(lines[0], moves) && side === seats.side && opponent === seats.opponent :
            lines.some((line) => areSame(line, moves));
        const named = id ? await read(PREFIX + id) : undefined;
        const alike = fits(named) || moves.length === 0 ? [] : (await keptGames()).filter(isAlike);
        found.value = [named, ...alike].find(fits) ?? found.value;
        return found;
    }

    /** Its name in an address, once it has been stored. */
    get id() {
        return this.value.changed ? this.value.id : undefined;
    }

    /** @param {(kept: Kept) => Kept} edit Is done here at once, and again to what is stored. */
    async #change(edit) {
        const before = this.value;
        const after = edit(before);
        if (after !== before) {
            const changed = Date.now();
            this.value = {...after, changed};
            await update(PREFIX + before.id, (stored) => ({...edit(stored ?? before), changed}));
        }
    }

    /** @param {Partial<Kept>} facts Of a game that is new. */
    store(facts) {
        return this.#change((kept) => ({...kept, ...facts}));
    }

    /** @param {string[]} moves Tried out, beside the game. */
    vary(moves) {
        return this.#change((kept) => withVariation(kept, moves));
    }

    /** @param {string[]} moves */
    dropVariation(moves) {
        return this.#change((kept) =>
            ({...kept, lines: kept.lines.filter((line, i) => i === 0 || !areSame(line, moves))}));
    }

    /**
     * Makes these moves the game. Any that are taken back become a variation.
     * @param {string[]} moves
     * @param {Pick<Kept, 'side' | 'opponent' | 'winner'>} facts
     */
    play(moves, facts) {
        return this.#change((kept) =>
            kept.lines.reduce(withVariation, {...kept, ...facts, lines: [moves]}));
    }

    /**
     * Takes up what other tabs do to it.
     * @param {() => unknown} listener
     * @param {AbortSignal} signal
     */
    follow(listener, signal) {
        const key = PREFIX + this.value.id;
        watch(key, async () => {
            this.value = await read(key) ?? this.value;
            listener();
        }, signal);
    }
}
