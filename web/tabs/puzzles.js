// Puzzles: find the only move that wins, and then finish the job against the best defence.
import {addressOf, holdAddress, lineInAddress, writeAddress} from '../address.js';
import {ask, asRefusal, latestOnly, pause, Refusal} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button, menu} from '../controls.js';
import {card, fill, html} from '../dom.js';
import {_, n_, sentence} from '../i18n.js';
import {checkedLine, labelsOf, positionAfter} from '../lines.js';
import {attempt, notify} from '../notices.js';
import {moveList} from '../parts/line.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {Tally} from '../parts/tally.js';
import {ending, lastTurn, sameValue, sideName, sideOf, together, valueWords} from '../words.js';

/** @import {Context, Move, Position} from '../types.js' */

/** Each is the least and the most plies. */
const LENGTHS = ['1-2', '3-4', '5-6', '7-8', '9-14', '15-999'];
const REPLY_MILLISECONDS = 450;
const REFUTATION_PLIES = 3;

/** @param {string} range */
function lengthWords(range) {
    const [least, most] = range.split('-');
    return range === LENGTHS.at(-1) ? _('{least} plies or more', {least}) :
        _('{least} to {most} plies', {least, most});
}

/**
 * Where nothing may be repeated, a slower win cannot put the end off for ever, and so will do.
 * @param {Move} move
 * @param {Position} position
 */
function isRight(move, position) {
    return position.counts_repetition ? move.result === 'win' : sameValue(move, position);
}

/** @param {Position} position A link may bring one that has more than one answer. */
function task(position) {
    const wins = position.moves.filter(({result}) => result === 'win');
    if (wins.length === 1) {
        return position.moves.length === 1 ? _('There is only one move.') : _('Only one move does it.');
    }
    return together(n_('{count} move wins.', '{count} moves win.', wins.length),
        !wins.every((move) => isRight(move, position)) && _('Find the quickest.'));
}

export class Puzzles {
    #hint = button(_('Show the move'), () => this.#reveal());
    #progress = html('div');
    /** @type {Position | null} */
    #position = null;
    /** @type {string | undefined} As it was given. */
    #start;
    /** The puzzle's position as the game writes it, and the side that is to win. */
    #puzzle = {position: '', turn: 0};
    #context;
    #game;
    #length;
    #tally;
    #board;
    #status;
    #table;
    #nextStep;

    /** @param {Context} context */
    constructor(context) {
        const {game, parameters, signal} = context;
        this.#context = context;
        this.#game = game;
        this.#length = LENGTHS.find((range) => range === parameters.get('plies')) ?? LENGTHS[1];
        this.#nextStep = latestOnly(signal);
        this.#tally = new Tally(context);
        this.#status = new Status(game);
        this.#board = new Board(game, (move) => this.#judge(move));
        this.#table = new TableCard(context, _('Puzzles are drawn from the game’s table.'),
            () => this.begin());
        const lengths = LENGTHS.map((range) => [range, lengthWords(range)]);
        const settings = card(_('Puzzles'),
            html('p', {}, _('Find the one move that wins, then finish the game as fast as can be.')),
            html('div', {class: 'row'},
                menu(_('A win in'), lengths, this.#length, (range) => {
                    this.#length = range;
                    return this.#fetch();
                }),
                button(_('Show the solution'), () => this.#solve())),
            this.#tally.element);
        this.element = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element,
                html('div', {class: 'row centred'}, this.#hint,
                    button(_('Start again'), () => this.#position && this.#go([])),
                    button(_('Next puzzle'), () => this.#fetch(), {class: 'primary'}))),
            html('div', {class: 'panel'}, this.#table.element, this.#progress, settings));
    }

    async begin() {
        const {line} = await checkedLine({...lineInAddress(this.#context), moves: []}, this.#nextStep());
        this.#start = line.start;
        await this.#tally.draw();
        await (this.#table.ready && this.#start ? this.#go([]) : this.#fetch());
    }

    /** @param {string[]} moves */
    #lineOf(moves) {
        return {game: this.#game.name, start: this.#start, moves};
    }

    /**
     * @param {string[]} words Why there is no puzzle.
     * @param {() => unknown} again
     */
    async #showNone(words, again) {
        const start = await ask('position', {game: this.#game.name}, this.#nextStep());
        this.#position = null;
        this.#board.show(start, {open: false});
        this.#hint.setAttribute('aria-disabled', 'true');
        this.#status.say(words, null, this.#table.ready && [_('Try again'), again]);
        fill(this.#progress);
    }

    async #fetch() {
        const [least, most] = this.#length.split('-');
        const again = () => this.#fetch();
        if (!this.#table.ready) {
            await this.#showNone([_('No puzzles without the table'), _('They are drawn from it.')], again);
            return;
        }
        this.#status.say([_('Looking for a puzzle…'), '']);
        this.#status.bringBoardIntoView();
        const found = await ask('puzzle', {game: this.#game.name, least, most}, this.#nextStep())
            .catch(asRefusal);
        if (found instanceof Refusal) {
            await this.#table.recheck();
            await this.#showNone([_('No puzzle'), sentence(found.message)], again);
        } else {
            [this.#start, this.#position] = [found.position, null];
            this.#board.close();
            await this.#go([]);
        }
    }

    /** @param {string[]} moves */
    async #go(moves) {
        const signal = this.#nextStep();
        const position = await positionAfter(this.#game, this.#lineOf(moves), signal);
        if (position.no_value) {
            await this.#table.recheck();
            await this.#showNone([_('No puzzle'), sentence(position.no_value)], () => this.#go(moves));
            return;
        }
        if (moves.length === 0) {
            if (position.result !== 'win' || position.winner || position.proven === false) {
                notify(_('the position in the link is no puzzle, so here is another'));
                holdAddress();
                await this.#fetch();
                return;
            }
            this.#puzzle = position;
            this.#board.flipped = startsAtTop(this.#game, position.turn);
        }
        this.#position = position;
        writeAddress('puzzles', {game: this.#game.name, plies: this.#length, start: this.#start});
        await this.#show(position);
        if (!position.winner && position.turn !== this.#puzzle.turn) {
            attempt(async () => {
                await pause(REPLY_MILLISECONDS, signal);
                attempt(() => this.#go([...moves, position.moves[0].move]));
            });
        }
    }

    /**
     * @param {string} heading
     * @param {string[]} moves Each leads to Explore.
     * @param {string[]} labels
     */
    #showLine(heading, moves, labels) {
        fill(this.#progress, card(heading, moveList(labels, {
            go: (ply) => (location.hash = addressOf('explore', {...this.#lineOf(moves), ply})),
        })));
    }

    /** @param {Position} position */
    async #show(position) {
        const {played, labels = played, turn, winner} = position;
        const solver = this.#puzzle.turn;
        const open = !winner && turn === solver;
        const [last, move, count] = [lastTurn(position), labels.at(-1), position.plies ?? 0];
        this.#board.show(position, {open});
        this.#hint.setAttribute('aria-disabled', `${!open}`);
        fill(this.#progress,
            played.length > 0 && card(_('Moves'), moveList(labels, {current: played.length})));
        if (winner && (winner === 'draw' || sideOf(winner) !== solver)) {
            this.#status.say(ending(this.#game, position));
        } else if (winner) {
            this.#showLine(_('The solution'), played, labels);
            const before = await this.#tally.note(this.#puzzle.position, 'solved');
            const heading = before === 'shown' ? _('Finished, with help') :
                before && before !== 'slipped' ? _('✓ Solved once more') : _('✓ Solved');
            this.#status.say([heading, ending(this.#game, position)[1]], solver);
        } else if (played.length === 0) {
            this.#status.say([n_('{side} to win in {count} ply', '{side} to win in {count} plies', count,
                {side: sideName(this.#game, solver)}), task(position)], turn);
        } else if (open) {
            const remark = last.side === turn ? _('{move} is right, and you move again.', {move}) :
                _('The reply was {moves}.', last);
            this.#status.say([n_('Now win in {count} ply', 'Now win in {count} plies', count), remark], turn);
        } else if (last.side === turn) {
            this.#status.say([_('The defence moves again…'), _('It played {moves}.', last)], turn);
        } else {
            this.#status.say([_('✓ {move} is right', {move}), _('The defence answers…')], solver);
        }
    }

    /**
     * These moves, and then the best ones.
     * @param {string[]} moves
     */
    async #bestAfter(moves) {
        const signal = this.#nextStep();
        const whole = [...moves, ...(await ask('line', this.#lineOf(moves), signal)).line];
        return {moves: whole, labels: (await labelsOf(this.#game, this.#lineOf(whole), [], signal)).played};
    }

    /** @param {Move} move */
    async #judge(move) {
        const position = /** @type {Position} */ (this.#position);
        const tried = [...position.played, move.move];
        if (isRight(move, position)) {
            await this.#go(tried);
            return;
        }
        const value = valueWords(move);
        const worth = move.result === 'undecided' ? _('That forces nothing.') :
            move.result === 'win' ? _('That is too slow: {value}.', {value}) :
                _('That lets the win go: {value}.', {value});
        const heading = _('✕ Not {move}', {move: move.label});
        this.#board.show(position);
        this.#status.say([heading, worth], position.turn);
        await this.#tally.note(this.#puzzle.position, 'slipped');
        attempt(async () => {
            const {moves, labels} = await this.#bestAfter(tried);
            const reply = labels.slice(tried.length, tried.length + REFUTATION_PLIES).join(' ');
            const why = reply && _('It allows: {moves}', {moves: reply});
            this.#status.say([heading, together(worth, why)], position.turn);
            this.#showLine(_('Why {move} fails', {move: move.label}), moves, labels);
        });
    }

    async #reveal() {
        const position = this.#position;
        if (position && !position.winner && position.turn === this.#puzzle.turn) {
            const [best] = position.moves;
            this.#nextStep();
            this.#board.suggest(best.move);
            this.#status.say([_('Play {move}', {move: best.label}),
                _('With best play: {value}.', {value: valueWords(best)})], position.turn);
            await this.#tally.note(this.#puzzle.position, 'shown');
        }
    }

    async #solve() {
        if (this.#position) {
            await this.#tally.note(this.#puzzle.position, 'shown');
            await this.#go([]);
            const {moves, labels} = await this.#bestAfter([]);
            this.#board.suggest(moves[0]);
            this.#showLine(_('The solution'), moves, labels);
            this.#progress.scrollIntoView({block: 'nearest'});
        }
    }
}
