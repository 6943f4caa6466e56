// How much of a table may be fetched for work that can make do with less: a best line, a proof
// that counts repetition, a player's look ahead. A position's own values are always fetched.

/** Once a game has fetched this much, such work does with the pieces that are kept. */
const GAME_BYTES = 4e6;
/** What one request may fetch, while the game has any left. */
const [USUAL_BYTES, LINE_BYTES] = [500e3, 3e6];
/** These have theirs whatever the game has left. */
const BYTES_APART = new Map([['review', 500e3], ['puzzle', 200e3]]);

let gameBytesLeft = GAME_BYTES;

export class Ration {
    #bytesLeft;
    #isApart;

    /**
     * @param {string} route
     * @param {{moves?: string[]}} fields
     */
    constructor(route, {moves}) {
        this.#bytesLeft = BYTES_APART.get(route) ?? (route === 'line' ? LINE_BYTES : USUAL_BYTES);
        this.#isApart = BYTES_APART.has(route);
        if (route === 'position' && !moves?.length) {
            gameBytesLeft = GAME_BYTES;
        }
    }

    get isSpent() {
        return this.#bytesLeft <= 0 || (!this.#isApart && gameBytesLeft <= 0);
    }

    /** @param {number} bytes */
    charge(bytes) {
        this.#bytesLeft -= bytes;
        gameBytesLeft -= this.#isApart ? 0 : bytes;
    }
}
