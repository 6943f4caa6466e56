// How much of a table may be fetched for work that can make do with less: a best line, a proof
// that counts repetition, a player's look ahead. A position's own values are always fetched.

/** Once a game has fetched this much, such work does with the pieces that are kept. */
const GAME_BYTES = 4e6;
/** What a request may fetch, and how long it may wait for that, while the game has any left. */
const USUAL = {bytes: 200e3, milliseconds: 2000};
const LINE = {bytes: 3e6, milliseconds: 15000};
/** These have theirs whatever the game has left. */
const APART = new Map([
    ['review', {bytes: 500e3, milliseconds: 5000}],
    ['puzzle', {bytes: 200e3, milliseconds: 2000}],
]);

let gameBytesLeft = GAME_BYTES;

export class Ration {
    #left;
    #isApart;

    /**
     * @param {string} route
     * @param {{moves?: string[]}} fields
     */
    constructor(route, {moves}) {
        this.#left = {...APART.get(route) ?? (route === 'line' ? LINE : USUAL)};
        this.#isApart = APART.has(route);
        if (route === 'position' && !moves?.length) {
            gameBytesLeft = GAME_BYTES;
        }
    }

    get isSpent() {
        return Math.min(this.#left.bytes, this.#left.milliseconds, this.#isApart ? 1 : gameBytesLeft) <= 0;
    }

    /** @param {Promise<import('../engine/disk.js').Piece[]>} fetching */
    async charge(fetching) {
        const began = performance.now();
        const bytes = (await fetching).reduce((sum, piece) => sum + piece.bytes.length, 0);
        this.#left.milliseconds -= performance.now() - began;
        this.#left.bytes -= bytes;
        gameBytesLeft -= this.#isApart ? 0 : bytes;
        return fetching;
    }
}
