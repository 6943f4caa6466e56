// Play: a game against the computer, or between two people.
import {addressOf, lineInAddress, writeAddress} from '../address.js';
import {ask, asRefusal, latestOnly, pause, Refusal} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button, menu} from '../controls.js';
import {card, fill, html, refill} from '../dom.js';
import {_} from '../i18n.js';
import {KeptGame, passesThrough} from '../kept.js';
import {checkedLine, positionAfter} from '../lines.js';
import {attempt, notify} from '../notices.js';
import {BEST_WITHOUT_TABLE, needsTable, OPPONENTS, opponentWords, USUAL_OPPONENT} from '../opponents.js';
import {moveList} from '../parts/line.js';
import {fetchReview, reviewCard} from '../parts/review.js';
import {rulesInWords} from '../parts/rules.js';
import {savingCard} from '../parts/saving.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {welcomeFiles} from '../records.js';
import {ending, isKnown, lastTurn, seatOf, sideName, sideOf, valueWords} from '../words.js';

/** @import {Context, Position} from '../types.js' */

const HINT_PLAYER = 'search:time=500';
/** Long enough to see one's own move land before the reply. */
const REPLY_MILLISECONDS = 350;

export class Play {
    #undo = button(_('Undo'), () => this.#takeBack());
    #hint = button(_('Hint'), () => this.#suggest());
    #settings = html('div');
    #moves = html('div');
    #review = html('div');
    /** @type {string[]} The moves that are wanted on the board, which lags while a request is on its way. */
    #wanted = [];
    /** @type {Position | null} */
    #position = null;
    /** The link broke off, and the computer is not to play on from there unasked. */
    #paused = false;
    #context;
    #game;
    #kept;
    #side;
    #opponent;
    #rules;
    #saving;
    #board;
    #status;
    #table;
    #nextTurn;
    #nextHint;

    /** @param {Context} context */
    constructor(context) {
        const {game, parameters, signal} = context;
        this.#context = context;
        this.#game = game;
        this.#kept = new KeptGame(game);
        this.#side = parameters.get('side')?.trim().toLowerCase() === 'second' ? 1 : 0;
        this.#opponent = parameters.get('opponent')?.trim().toLowerCase() || USUAL_OPPONENT;
        this.#nextTurn = latestOnly(signal);
        this.#nextHint = latestOnly(signal);
        this.#status = new Status(game);
        this.#rules = card(_('How to play'), html('div', {class: 'prose quiet'}, rulesInWords(game)));
        this.#saving = savingCard(context, () => this.#kept.value);
        this.#board = new Board(game, ({move}) => this.#go([...this.#played, move]));
        this.#board.flipped = startsAtTop(game, this.#side);
        this.#table = new TableCard(context, _('Perfect play and the review of a game need its table.'),
            () => this.#go(this.#wanted));
        this.element = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element,
                html('div', {class: 'row centred'}, this.#undo, this.#hint,
                    game.view && button(_('Flip'), () => this.#board.flip()))),
            html('div', {class: 'panel'}, this.#settings, this.#table.element, this.#review,
                this.#moves, this.#saving, game.rules && this.#rules));
        this.#drawSettings();
        welcomeFiles(context);
    }

    async begin() {
        const {parameters, signal} = this.#context;
        const {line, isWhole} = await checkedLine(lineInAddress(this.#context), signal);
        this.#kept = await KeptGame.find(this.#game, line, {id: parameters.get('kept'), seats: this.#seats});
        this.#paused = !isWhole && line.moves.length > 0;
        const kept = this.#kept.value;
        // The browser's history, or another tab, can hold an address that the game has left behind.
        const isOutrun = isWhole && line.moves.length > 0 && passesThrough(kept, line.moves);
        if (isOutrun && kept.side && kept.opponent) {
            this.#sit(sideOf(kept.side));
            this.#opponent = kept.opponent;
            this.#drawSettings();
        }
        await this.#go(isOutrun ? kept.lines[0] : line.moves);
    }

    /** @returns {Pick<import('../kept.js').Kept, 'side' | 'opponent'>} */
    get #seats() {
        return {side: seatOf(this.#side), opponent: this.#opponent};
    }

    get #played() {
        return this.#position?.played ?? [];
    }

    /** @param {string[]} moves */
    #lineOf(moves) {
        return {game: this.#game.name, start: this.#kept.value.start, moves};
    }

    #drawSettings() {
        const isSolvable = this.#game.table.state !== 'too_big';
        const offered = [...OPPONENTS.keys()].filter((player) => isSolvable || !needsTable(player));
        const opponents = [...new Set([...offered, this.#opponent])]
            .map((player) => [player, opponentWords(player)]);
        const [first, second] = this.#game.sides.map((side) => ({side: _(side)}));
        const seats = [['0', _('{side}, first', first)], ['1', _('{side}, second', second)]];
        refill(this.#settings, card('',
            html('div', {class: 'row fields'},
                this.#opponent !== 'human' && menu(_('You play'), seats, `${this.#side}`, (side) => {
                    this.#sit(Number(side));
                    return this.#beginAnew(this.#kept.value.start);
                }),
                menu(_('Opponent'), opponents, this.#opponent, (player) => this.#changeOpponent(player))),
            button(_('New game'), () => this.#beginAnew(undefined), {class: 'primary', 'data-key': 'new'})));
    }

    /** @param {number} side */
    #sit(side) {
        this.#side = side;
        this.#board.flipped = startsAtTop(this.#game, side);
    }

    /** @param {string | undefined} start */
    async #beginAnew(start) {
        if (this.#kept.id) {
            notify(_('the last game is kept under Games'), {news: true});
        }
        [this.#kept, this.#position] = [new KeptGame(this.#game, start), null];
        this.#board.close();
        await this.#go([]);
        this.#status.bringBoardIntoView();
    }

    /** @param {string} player */
    #changeOpponent(player) {
        const position = this.#position;
        // The computer takes the seat of whoever is not to move.
        if (this.#opponent === 'human' && position && position.played.length > 0 && !position.winner) {
            this.#sit(position.turn);
        }
        this.#opponent = player;
        this.#drawSettings();
        return position?.winner ? this.#beginAnew(this.#kept.value.start) : this.#go(this.#wanted);
    }

    /**
     * @param {string} player
     * @param {string} cause Why the opponent that was asked for cannot play.
     */
    #standIn(player, cause) {
        notify(_('{opponent} cannot play here, so another does: {cause}',
            {opponent: opponentWords(this.#opponent), cause}));
        this.#opponent = player;
        this.#drawSettings();
    }

    /** @param {number} side */
    #isHuman(side) {
        return side === this.#side || this.#opponent === 'human';
    }

    /** The last ply that a person played, to which Undo goes back; -1 if there is none. */
    #lastOwnPly() {
        return this.#position?.movers.map((side) => this.#isHuman(side)).lastIndexOf(true) ?? -1;
    }

    async #takeBack() {
        if (this.#lastOwnPly() >= 0) {
            await this.#go(this.#played.slice(0, this.#lastOwnPly()));
        }
    }

    /**
     * Shows the game after these moves, and sets going what is to come next.
     * @param {string[]} moves
     */
    async #go(moves) {
        const signal = this.#nextTurn();
        this.#wanted = moves;
        const position = await positionAfter(this.#game, this.#lineOf(moves), signal);
        if (position.no_value && this.#table.ready) {
            await this.#table.recheck();
            signal.throwIfAborted();
        }
        if (needsTable(this.#opponent) && this.#game.table.state === 'too_big') {
            this.#standIn(BEST_WITHOUT_TABLE, _('the game is too big to solve from the page'));
        }
        this.#nextHint();
        this.#position = position;
        this.#keep(position);
        const waits = needsTable(this.#opponent) && !this.#table.ready;
        this.#show(position);
        if (position.winner) {
            attempt(() => this.#showReview(signal));
        } else if (this.#isHuman(position.turn)) {
            this.#paused = false;
        } else if (waits) {
            this.#status.say([_('Waiting for the table'), _('This opponent plays from it.')], position.turn,
                [_('Play a search instead'), () => this.#changeOpponent(BEST_WITHOUT_TABLE)]);
        } else if (this.#paused) {
            this.#paused = false;
            this.#status.say([_('The link ends here'), ''], position.turn,
                [_('Play on'), () => this.#go(moves)]);
        } else {
            attempt(() => this.#reply(signal));
        }
    }

    /** @param {Position} position */
    #keep({played, winner}) {
        const {game, start} = this.#lineOf(played);
        if (this.#kept.id || this.#lastOwnPly() >= 0) {
            this.#kept.play(played, {...this.#seats, winner});
        }
        writeAddress('play', {game, ...this.#seats, kept: this.#kept.id, start, moves: played});
    }

    /** @param {Position} position */
    #show(position) {
        const {played, labels = played, turn, winner} = position;
        const open = !winner && this.#isHuman(turn);
        const alone = this.#opponent !== 'human';
        const [mover, {side, moves}] = [sideName(this.#game, turn), lastTurn(position)];
        const last = moves && (side === turn ?
            _('{side} played {moves}, and moves again.', {side: mover, moves}) :
            _('{side} played {moves}.', {side: sideName(this.#game, side), moves}));
        this.#board.show(position, {open});
        this.#undo.setAttribute('aria-disabled', `${this.#lastOwnPly() < 0}`);
        this.#hint.setAttribute('aria-disabled', `${!open}`);
        this.#rules.hidden = winner !== null;
        this.#saving.hidden = !this.#kept.id || played.length === 0;
        fill(this.#review);
        fill(this.#moves, played.length > 0 && card(_('Moves'), moveList(labels, {current: played.length})));
        if (winner) {
            const headings = [0, 1].map((each) => each === this.#side ? _('You won') : _('You lost'));
            this.#status.say(ending(this.#game, position, alone ? headings : undefined),
                winner === 'draw' ? null : sideOf(winner));
        } else if (open && alone) {
            this.#status.say([_('Your move'), last || _('You play {side}.', {side: mover})], turn);
        } else {
            this.#status.say([open ? _('{side} to move', {side: mover}) : _('Thinking…'), last], turn);
        }
    }

    /** @param {AbortSignal} signal */
    async #reply(signal) {
        const played = this.#played;
        const [choice] = await Promise.all([
            ask('move', {...this.#lineOf(played), player: this.#opponent}, signal).catch(asRefusal),
            pause(REPLY_MILLISECONDS, signal),
        ]);
        if (choice instanceof Refusal) {
            await this.#table.recheck();
            signal.throwIfAborted();
            if (!needsTable(this.#opponent) || this.#table.ready) {
                if (OPPONENTS.has(this.#opponent)) {
                    throw choice;
                }
                this.#standIn(USUAL_OPPONENT, choice.message);
            }
            attempt(() => this.#go(played));
        } else if (choice.move) {
            attempt(() => this.#go([...played, choice.move]));
        } else {
            this.#status.say([_('You won'), _('Your opponent resigned.')], this.#side);
        }
    }

    async #suggest() {
        const position = this.#position;
        if (!position || position.winner || !this.#isHuman(position.turn)) {
            return;
        }
        const [best] = position.moves;
        const {move} = isKnown(best) ? best :
            await ask('move', {...this.#lineOf(position.played), player: HINT_PLAYER}, this.#nextHint());
        this.#board.suggest(move);
        this.#status.say([
            _('Try {move}', {move: position.moves.find((each) => each.move === move)?.label}),
            isKnown(best) ? _('With best play: {value}.', {value: valueWords(best)}) :
                _('The best that a short search found.'),
        ], position.turn);
    }

    /** @param {AbortSignal} signal */
    async #showReview(signal) {
        const line = this.#lineOf(this.#played);
        if (this.#table.ready && line.moves.length > 0) {
            fill(this.#review, reviewCard(this.#game, await fetchReview(this.#game, line, {}, signal), {
                go: (ply) => (location.hash = addressOf('explore', {...line, kept: this.#kept.id, ply})),
                again: () => this.#showReview(signal),
            }));
        }
    }
}
