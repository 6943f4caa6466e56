// Puzzles: find the only move that wins, and then finish the job against the best defence.
import {lineInAddress, writeAddress} from '../address.js';
import {ask, latestOnly, pause, Refusal} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button, menu} from '../controls.js';
import {card, fill, html} from '../dom.js';
import {sentence} from '../i18n.js';
import {attempt, notify} from '../notices.js';
import {checkedLine, moveList} from '../parts/line.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {counted, ending, lastTurn, plies, sameValue, sideOf, valueWords} from '../words.js';

/** @import {Context, Move, Position} from '../types.js' */

/** Each value is the least and the most plies. */
const LENGTHS = [
    ['1-2', '1 or 2 plies'], ['3-4', '3 or 4 plies'], ['5-6', '5 or 6 plies'], ['7-8', '7 or 8 plies'],
    ['9-14', '9 to 14 plies'], ['15-999', '15 plies or more'],
];
const REPLY_MILLISECONDS = 450;

/**
 * Where nothing may be repeated, a slower win cannot put the end off for ever, and so will do.
 * @param {Move} move
 * @param {Position} position
 */
function isRight(move, position) {
    return position.counts_repetition ? move.result === 'win' : sameValue(move, position);
}

export class Puzzles {
    #hint = button('Show the move', () => this.#reveal());
    #progress = html('div');
    #tally = html('p', {class: 'quiet'});
    /** @type {Position | null} */
    #position = null;
    /** The side that is to win. */
    #side = 0;
    #flawless = true;
    #solved = {all: 0, flawless: 0};
    #game;
    #line;
    #length;
    #board;
    #status;
    #table;
    #nextStep;

    /** @param {Context} context */
    constructor(context) {
        const {game, parameters, signal} = context;
        this.#game = game;
        this.#line = lineInAddress(context);
        this.#length = (LENGTHS.find(([range]) => range === parameters.get('plies')) ?? LENGTHS[1])[0];
        this.#nextStep = latestOnly(signal);
        this.#status = new Status(game);
        this.#board = new Board(game, (move) => this.#judge(move));
        this.#table = new TableCard(context, 'Puzzles are drawn from the game’s table.',
            () => this.begin());
        const settings = card('Puzzles',
            html('p', {}, 'Find the one move that wins, then finish the game as fast as can be.'),
            html('div', {class: 'row'},
                menu('A win in', LENGTHS, this.#length, (range) => {
                    this.#length = range;
                    return this.#fetch();
                }),
                button('Next puzzle', () => this.#fetch(), {class: 'primary'})),
            this.#tally);
        this.element = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element,
                html('div', {class: 'row centred'}, this.#hint,
                    button('Start again', () => this.#line.start && this.#go([])))),
            html('div', {class: 'panel'}, this.#table.element, settings, this.#progress));
    }

    async begin() {
        this.#line = await checkedLine({...this.#line, moves: []}, this.#nextStep());
        if (this.#table.ready && this.#line.start) {
            await this.#go([]);
        } else {
            await this.#fetch();
        }
    }

    /** @param {string[]} words Why there is no puzzle. */
    async #showNone(words) {
        this.#position = null;
        this.#board.show(await ask('position', {game: this.#game.name}, this.#nextStep()), {open: false});
        this.#hint.setAttribute('aria-disabled', 'true');
        this.#status.say(words);
        fill(this.#progress);
    }

    async #fetch() {
        if (!this.#table.ready) {
            await this.#showNone(['No puzzles without the table', 'They are drawn from it.']);
            return;
        }
        const [least, most] = this.#length.split('-');
        try {
            const puzzle = await ask('puzzle', {game: this.#game.name, least, most}, this.#nextStep());
            this.#line.start = puzzle.position;
        } catch (error) {
            if (!(error instanceof Refusal)) {
                throw error;
            }
            this.#line.start = undefined;
            await this.#table.recheck();
            await this.#showNone(['No puzzle', sentence(error.message)]);
            return;
        }
        this.#flawless = true;
        await this.#go([]);
    }

    /** @param {string[]} moves */
    async #go(moves) {
        const signal = this.#nextStep();
        /** @type {Position} */
        const position = await ask('position', {...this.#line, moves}, signal);
        if (moves.length === 0) {
            if (position.result !== 'win' || position.winner) {
                notify('the position in the link is no puzzle, so here is another');
                await this.#fetch();
                return;
            }
            this.#side = position.turn;
            this.#board.flipped = startsAtTop(this.#game, position.turn);
        }
        this.#line.moves = moves;
        this.#position = position;
        writeAddress('puzzles', {game: this.#game.name, plies: this.#length, start: this.#line.start});
        this.#show(position);
        if (!position.winner && position.turn !== this.#side) {
            attempt(async () => {
                await pause(REPLY_MILLISECONDS, signal);
                await this.#go([...moves, position.moves[0].move]);
            });
        }
    }

    /** @param {Position} position */
    #show(position) {
        const {played, turn, winner} = position;
        const open = !winner && turn === this.#side;
        const last = lastTurn(position);
        const solver = this.#game.sides[this.#side];
        this.#board.show(position, {open});
        this.#hint.setAttribute('aria-disabled', `${!open}`);
        fill(this.#progress, played.length > 0 && card('Moves', moveList(played, {current: played.length})));
        if (winner && (winner === 'draw' || sideOf(winner) !== this.#side)) {
            this.#status.say(ending(this.#game, position));
        } else if (winner) {
            this.#solved.all++;
            this.#solved.flawless += Number(this.#flawless);
            this.#flawless = false;
            this.#tally.textContent = `${counted(this.#solved.all, 'puzzle')} solved, ` +
                `${this.#solved.flawless} without a slip or help.`;
            this.#status.say(['✓ Solved', sentence(position.reason ?? '')], this.#side);
        } else if (played.length === 0) {
            const right = position.moves.filter((move) => isRight(move, position)).length;
            this.#status.say([`${solver} to win in ${plies(position.plies)}`,
                right === 1 ? 'Only one move does it.' : `${right} moves win.`], turn);
        } else if (open) {
            this.#status.say([`Now win in ${plies(position.plies)}`, last.side === turn ?
                `${played.at(-1)} is right, and you move again.` : `The reply was ${last.moves}.`], turn);
        } else if (last.side === turn) {
            this.#status.say(['The defence moves again…', `It played ${last.moves}.`], turn);
        } else {
            this.#status.say([`✓ ${played.at(-1)} is right`, 'The defence answers…'], this.#side);
        }
    }

    /** @param {Move} move */
    async #judge(move) {
        const position = /** @type {Position} */ (this.#position);
        if (isRight(move, position)) {
            await this.#go([...this.#line.moves, move.move]);
            return;
        }
        const worth = move.result === 'undecided' ? 'That forces nothing' : `That is a ${valueWords(move)}`;
        this.#flawless = false;
        this.#board.show(position);
        this.#status.say([`✕ Not ${move.move}`,
            `${worth}. Look for the win in ${plies(position.plies)}.`], position.turn);
    }

    #reveal() {
        const position = this.#position;
        if (position && !position.winner && position.turn === this.#side) {
            const [{move}] = position.moves;
            this.#flawless = false;
            this.#board.suggest(move);
            this.#status.say([`Play ${move}`, `It wins in ${plies(position.plies)}.`], position.turn);
        }
    }
}
