// The puzzles that this browser has met. Each counts once, and not at all if its answer was shown.
import {html} from '../dom.js';
import {n_} from '../i18n.js';
import {read, update, watch} from '../store.js';

/** @typedef {'slipped' | 'shown' | 'solved' | 'flawless'} Standing Only the first can still change. */

export class Tally {
    element = html('p', {class: 'quiet tally'});
    #key;

    /** @param {import('../types.js').Context} context */
    constructor({game, signal}) {
        this.#key = `puzzles ${game.name}`;
        watch(this.#key, () => this.draw(), signal);
    }

    /**
     * @param {string} puzzle Its position.
     * @param {'slipped' | 'shown' | 'solved'} event
     * @returns {Promise<Standing | undefined>} How it stood before.
     */
    async note(puzzle, event) {
        let before;
        await update(this.#key, (standings = {}) => {
            before = standings[puzzle];
            return before && before !== 'slipped' ? standings :
                {...standings, [puzzle]: event === 'solved' && !before ? 'flawless' : event};
        });
        await this.draw();
        return before;
    }

    async draw() {
        const standings = Object.values(await read(this.#key) ?? {});
        const flawless = standings.filter((standing) => standing === 'flawless').length;
        const solved = standings.filter((standing) => standing === 'solved').length + flawless;
        this.element.textContent = solved === 0 ? '' : n_('{count} puzzle solved, {flawless} without a slip.',
            '{count} puzzles solved, {flawless} without a slip.', solved, {flawless});
    }
}
