// Play: a game against the computer, or between two people.
import {addressOf, lineInAddress, writeAddress} from '../address.js';
import {ask, latestOnly, pause} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button, menu} from '../controls.js';
import {card, fill, html} from '../dom.js';
import {attempt} from '../notices.js';
import {checkedLine, moveList} from '../parts/line.js';
import {reviewCard} from '../parts/review.js';
import {rulesInWords} from '../parts/rules.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {ending, isKnown, lastTurn, sideOf, valueWords} from '../words.js';

/** @import {Choice, Context, Position} from '../types.js' */

const OPPONENTS = [
    {player: 'random', words: 'Random moves'},
    {player: 'search:depth=2', words: 'Beginner: looks 2 plies ahead'},
    {player: 'search:depth=5', words: 'Club: looks 5 plies ahead'},
    {player: 'search:time=1000', words: 'Strong: thinks for a second'},
    {player: 'strength:10', words: 'Fallible: knows all, but slips', needsTable: true},
    {player: 'perfect', words: 'Perfect', needsTable: true},
    {player: 'tricky', words: 'Tricky: perfect, and sets traps', needsTable: true},
    {player: 'human', words: 'Another person'},
];
const HINT_PLAYER = 'search:time=500';
/** Long enough to see one's own move land before the reply. */
const REPLY_MILLISECONDS = 350;

export class Play {
    #undo = button('Undo', () => this.#takeBack());
    #hint = button('Hint', () => this.#suggest());
    #moves = html('div');
    #review = html('div');
    #rules;
    /** @type {Position | null} */
    #position = null;
    #game;
    #line;
    #side;
    #opponent;
    #board;
    #status;
    #table;
    #nextTurn;
    #nextHint;

    /** @param {Context} context */
    constructor(context) {
        const {game, parameters, signal} = context;
        this.#game = game;
        this.#line = lineInAddress(context);
        this.#side = sideOf(parameters.get('side') ?? 'first');
        this.#opponent = parameters.get('opponent') ?? OPPONENTS[1].player;
        this.#nextTurn = latestOnly(signal);
        this.#nextHint = latestOnly(signal);
        this.#status = new Status(game);
        this.#rules = card('How to play', html('div', {class: 'prose quiet'}, rulesInWords(game)));
        this.#board = new Board(game, ({move}) => this.#go([...this.#line.moves, move]));
        this.#board.flipped = startsAtTop(game, this.#side);
        this.#table = new TableCard(context, 'Perfect play and the review of a game need its table.',
            () => this.#go(this.#line.moves));
        this.element = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element,
                html('div', {class: 'row centred'}, this.#undo, this.#hint,
                    game.view && button('Flip', () => this.#board.flip()))),
            html('div', {class: 'panel'}, this.#settings(), this.#table.element, this.#review,
                this.#moves, game.rules && this.#rules));
    }

    async begin() {
        this.#line = await checkedLine(this.#line, this.#nextTurn());
        await this.#go(this.#line.moves);
    }

    #settings() {
        const {sides, table} = this.#game;
        const opponents = OPPONENTS.filter(({needsTable}) => !needsTable || table.state !== 'too_big')
            .map(({player, words}) => [player, words]);
        if (!opponents.some(([player]) => player === this.#opponent)) {
            opponents.push([this.#opponent, this.#opponent]);
        }
        const seats = [['0', `${sides[0]}, first`], ['1', `${sides[1]}, second`]];
        return card('',
            html('div', {class: 'row fields'},
                menu('You play', seats, `${this.#side}`, (side) => {
                    this.#side = Number(side);
                    this.#board.flipped = startsAtTop(this.#game, this.#side);
                    return this.#go(this.#line.moves);
                }),
                menu('Opponent', opponents, this.#opponent, (player) => {
                    this.#opponent = player;
                    return this.#go(this.#line.moves);
                })),
            button('New game', () => {
                this.#line.start = undefined;
                return this.#go([]);
            }, {class: 'primary'}));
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
            await this.#go(this.#line.moves.slice(0, this.#lastOwnPly()));
        }
    }

    /**
     * Shows the game after these moves, and sets going what is to come next.
     * @param {string[]} moves
     */
    async #go(moves) {
        const signal = this.#nextTurn();
        /** @type {Position} */
        const position = await ask('position', {...this.#line, moves}, signal);
        if (position.no_value && this.#table.ready) {
            await this.#table.recheck();
            signal.throwIfAborted();
        }
        this.#nextHint();
        this.#line.moves = position.played;
        this.#position = position;
        writeAddress('play', {
            game: this.#game.name, side: this.#side ? 'second' : 'first', opponent: this.#opponent,
            start: this.#line.start, moves: this.#line.moves,
        });
        const needsTable = OPPONENTS.find(({player}) => player === this.#opponent)?.needsTable;
        const waits = Boolean(needsTable) && !this.#table.ready;
        this.#table.element.hidden = !waits && (!position.winner || this.#game.table.state === 'too_big');
        this.#show(position, waits);
        if (position.winner && this.#table.ready) {
            await this.#showReview(signal);
        } else if (!position.winner && !this.#isHuman(position.turn) && !waits) {
            attempt(() => this.#reply(signal));
        }
    }

    /**
     * @param {Position} position
     * @param {boolean} waits Whether the opponent lacks its table.
     */
    #show(position, waits) {
        const {played, turn, winner} = position;
        const {sides} = this.#game;
        const open = !winner && this.#isHuman(turn);
        const alone = this.#opponent !== 'human';
        const {side, moves} = lastTurn(position);
        const last = moves && `${sides[side]} played ${moves}${side === turn ? ', and moves again' : ''}.`;
        this.#board.show(position, {open});
        this.#undo.setAttribute('aria-disabled', `${this.#lastOwnPly() < 0}`);
        this.#hint.setAttribute('aria-disabled', `${!open}`);
        this.#rules.hidden = winner !== null;
        fill(this.#review);
        fill(this.#moves, played.length > 0 && card('Moves', moveList(played, {current: played.length})));
        if (winner) {
            const headings = sides.map((_, each) => each === this.#side ? 'You won' : 'You lost');
            this.#status.say(ending(this.#game, position, alone ? headings : undefined),
                winner === 'draw' ? null : sideOf(winner));
        } else if (open) {
            this.#status.say([alone ? 'Your move' : `${sides[turn]} to move`,
                last || `You play ${sides[turn]}.`], turn);
        } else {
            this.#status.say(waits ? ['Waiting for the table', 'This opponent plays from it.'] :
                ['Thinking…', last], turn);
        }
    }

    /** @param {AbortSignal} signal */
    async #reply(signal) {
        /** @type {[Choice, void]} */
        const [{move}] = await Promise.all([
            ask('move', {...this.#line, player: this.#opponent}, signal),
            pause(REPLY_MILLISECONDS, signal),
        ]);
        if (move) {
            await this.#go([...this.#line.moves, move]);
        } else {
            this.#status.say(['You won', 'Your opponent resigned.'], this.#side);
        }
    }

    async #suggest() {
        const position = this.#position;
        if (!position || position.winner || !this.#isHuman(position.turn)) {
            return;
        }
        const [best] = position.moves;
        const {move} = isKnown(best) ? best :
            await ask('move', {...this.#line, player: HINT_PLAYER}, this.#nextHint());
        this.#board.suggest(move);
        this.#status.say([`Try ${move}`, isKnown(best) ? `With best play it is a ${valueWords(best)}.` :
            'The best that a short search found.'], position.turn);
    }

    /** @param {AbortSignal} signal */
    async #showReview(signal) {
        const review = await ask('review', this.#line, signal);
        fill(this.#review, reviewCard(this.#game, review, null, (ply) => {
            location.hash = addressOf('explore', {...this.#line, ply});
        }));
    }
}
