// A game against a matchbox machine, with the box that it opens and what it learns.
import {latestOnly, pause} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button} from '../controls.js';
import {fill, html, prefersStillness} from '../dom.js';
import {_, n_} from '../i18n.js';
import {positionAfter} from '../lines.js';
import {attempt} from '../notices.js';
import {ending, lastTurn, seatOf, sideOf, together} from '../words.js';
import {colourWords, drawBox} from './boxes.js';
import {Status} from './status.js';

/**
 * @import {Context} from '../types.js'
 * @import {Change, Machine, Report} from './machine.js'
 */

const DRAW_MILLISECONDS = 500;
const CHANGES_SHOWN = 3;

/**
 * @param {Change} change
 * @param {string[]} labels Of the game's moves.
 */
function changeWords({ply, bead, change, as_played: box}, labels) {
    const fields = {colour: colourWords(box.moves[bead]), move: labels[ply]};
    return change < 0 ?
        n_('It lost {count} {colour} bead, for {move}.', 'It lost {count} {colour} beads, for {move}.',
            -change, fields) :
        n_('It gained {count} {colour} bead, for {move}.', 'It gained {count} {colour} beads, for {move}.',
            change, fields);
}

/** @param {boolean} mirrored */
function mirrorWords(mirrored) {
    return mirrored ? _('The box’s label shows this position turned or mirrored.') : '';
}

export class Contest {
    #note = html('div', {'aria-live': 'polite'});
    #below = html('div', {class: 'below'}, this.#note,
        html('div', {class: 'row centred'}, button(_('New game'), () => this.begin({counts: true}))));
    /** @type {string[]} */
    #moves = [];
    /** @type {string[]} */
    #labels = [];
    /** The machine's. */
    #side = 1;
    /** Whether a person has had a hand in the game. Merely opening the page is no game. */
    #counts = false;
    #game;
    #machine;
    #board;
    #status;
    #nextTurn;
    #onLearnt;

    /**
     * @param {Context} context
     * @param {Machine} machine
     * @param {(report: Report) => void} onLearnt
     */
    constructor({game, signal}, machine, onLearnt) {
        this.#game = game;
        this.#machine = machine;
        this.#onLearnt = onLearnt;
        this.#nextTurn = latestOnly(signal);
        this.#status = new Status(game);
        this.#board = new Board(game, ({move}) => {
            this.#counts = true;
            return this.#go([...this.#moves, move]);
        });
        this.element = html('div', {class: 'stage'}, this.#status.element, this.#board.element, this.#below);
    }

    get flipped() {
        return this.#board.flipped;
    }

    /** Sets out a new game. The board is turned before this returns. */
    begin({counts = false} = {}) {
        const {side, figures} = /** @type {Report} */ (this.#machine.report);
        this.#side = side === 'both' ? figures.games % 2 : sideOf(side);
        this.#counts = counts;
        this.#board.flipped = startsAtTop(this.#game, 1 - this.#side);
        fill(this.#note);
        return this.#go([]);
    }

    /** @param {string[]} moves */
    async #go(moves) {
        const signal = this.#nextTurn();
        const position = await positionAfter(this.#game, {game: this.#game.name, moves}, signal);
        const {turn, winner} = position;
        [this.#moves, this.#labels] = [moves, position.labels];
        this.#board.show(position, {open: turn !== this.#side});
        if (winner) {
            const headings = [0, 1].map((side) => side === this.#side ? _('The machine won') : _('You won'));
            await this.#finish(ending(this.#game, position, headings), signal);
        } else if (turn === this.#side) {
            this.#status.say([_('The machine draws a bead…'), ''], turn);
            attempt(() => this.#draw(signal));
        } else if (moves.length === 0) {
            this.#status.say([_('Your move'), _('Beat the machine, and it learns.')], turn);
        } else {
            const last = lastTurn(position);
            this.#status.say([_('Your move'), last.side === turn ?
                _('You played {moves}, and move again.', last) :
                _('The machine played {moves}.', last)], turn);
        }
    }

    /** @param {AbortSignal} signal */
    async #draw(signal) {
        const [{move, bead, mirrored, box}] =
            await Promise.all([this.#machine.draw(this.#moves, signal), pause(DRAW_MILLISECONDS, signal)]);
        fill(this.#note);
        if (box) {
            const drew = move && _('It drew the {colour} bead.', {colour: colourWords(box.moves[bead])});
            this.#tell([drawBox(this.#game, box, {flipped: this.flipped, bead, style: 'drawn'})],
                [drew || _('The box is empty.'), mirrorWords(mirrored)]);
        }
        if (move) {
            await this.#go([...this.#moves, move]);
        } else {
            await this.#finish([this.#counts ? _('You won') : _('The machine resigns'),
                _('Its box is empty, so it has no move to make.')], signal);
        }
    }

    /**
     * @param {HTMLElement[]} boxes
     * @param {string[]} sentences
     */
    #tell(boxes, sentences) {
        fill(this.#note,
            html('div', {class: 'card opened'}, boxes, html('p', {}, together(...sentences))));
    }

    /**
     * @param {string[]} result In words.
     * @param {AbortSignal} signal
     */
    async #finish(result, signal) {
        const report = this.#counts &&
            await this.#machine.teach('learn', {moves: this.#moves, side: seatOf(this.#side)});
        if (report) {
            this.#onLearnt(report);
        }
        signal.throwIfAborted();
        this.#status.say(result);
        if (report && report.changes) {
            this.#showChanges(report.changes);
        }
    }

    /** @param {Change[]} changes */
    #showChanges(changes) {
        const shown = changes.slice(-CHANGES_SHOWN);
        const boxes = shown.map(({as_played: box, bead, change}) =>
            drawBox(this.#game, box, {flipped: this.flipped, bead, style: change < 0 ? 'removed' : 'drawn'}));
        this.#tell(boxes, changes.length === 0 ? [_('The machine keeps all its beads.')] : [
            ...shown.map((change) => changeWords(change, this.#labels)),
            changes.length > shown.length ? _('Earlier boxes changed likewise.') :
                mirrorWords(shown.length === 1 && shown[0].mirrored),
        ]);
        this.#below.scrollIntoView({block: 'nearest', behavior: prefersStillness() ? 'auto' : 'smooth'});
    }
}
