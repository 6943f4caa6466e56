// Explore: the value of every move, the best line, variations, and a game's mistakes.
import {addressOf, lineInAddress, writeAddress} from '../address.js';
import {latestOnly} from '../api.js';
import {Board} from '../board/board.js';
import {button} from '../controls.js';
import {fill, html, refill} from '../dom.js';
import {_, sentence} from '../i18n.js';
import {KeptGame} from '../kept.js';
import {areSame, beginsWith, checkedLine, labelsOf, positionAfter, shared} from '../lines.js';
import {attempt, withdrawPassing} from '../notices.js';
import {findOnward, onwardCard, rankingCard} from '../parts/analysis.js';
import {Editor} from '../parts/editor.js';
import {copyLink, PositionCard} from '../parts/position.js';
import {fetchReview, reviewCard} from '../parts/review.js';
import {savingCard} from '../parts/saving.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {gameCard, variationsCard} from '../parts/variations.js';
import {welcomeFiles} from '../records.js';
import {ending, isKnown, outlook, seatOf, sideName, sideOf} from '../words.js';

/**
 * @import {Context, Position} from '../types.js'
 * @import {Review} from '../parts/review.js'
 */

export class Explore {
    #ranking = html('div');
    #onward = html('div');
    #lines = html('div', {class: 'cards'});
    #graph = html('div');
    #setUp = button(_('Set up'), () => this.#edit());
    #playOn = button(_('Play from here'), () => this.#playFromHere());
    #wayBack = html('div', {class: 'row centred', hidden: true},
        button(_('Back to the game'), () => this.#backToGame()));
    /** @type {string[]} The line that is looked at, of which `#ply` moves are wanted on the board. */
    #moves = [];
    #ply = 0;
    /** @type {Position | null} On the board, which lags while a request is on its way. */
    #position = null;
    /** @type {{moves: string[], isWhole?: boolean}} The best line from `#ply`, as far as it is known. */
    #best = {moves: []};
    /** Steps forward that were asked for before the way was known. */
    #owed = 0;
    /** @type {{of: string, review: Promise<Review>} | null} */
    #reviewed = null;
    #context;
    #kept;
    #board;
    #status;
    #table;
    #notation;
    #saving;
    #columns;
    #nextStep;
    #nextReview;
    #nextGame;

    /** @param {Context} context */
    constructor(context) {
        const {game, signal} = context;
        this.#context = context;
        this.#kept = new KeptGame(game);
        this.#nextStep = latestOnly(signal);
        this.#nextReview = latestOnly(signal);
        this.#nextGame = latestOnly(signal);
        this.#status = new Status(game);
        this.#board = new Board(game, ({move}) => this.#playOnBoard([move]));
        this.#table = new TableCard(context, _('The exact value of every move comes from its table.'),
            () => this.#askAgain());
        this.#saving = savingCard(context, () => this.#kept.value);
        this.#notation = new PositionCard(context, (start) => this.#startFrom(start), [
            game.editable && this.#setUp,
            button(_('Copy link'), () => copyLink(addressOf('explore', this.#fields()))),
            this.#playOn,
            button(_('New game'), () => this.#startFrom(undefined)),
        ]);
        this.#columns = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element, this.#stepper(),
                this.#wayBack),
            html('div', {class: 'panel'}, this.#table.element, this.#ranking, this.#lines, this.#graph,
                this.#onward, this.#notation.element, this.#saving));
        this.element = html('div', {}, this.#columns);
        addEventListener('keydown', (event) => this.#key(event), {signal});
        welcomeFiles(context);
    }

    async begin() {
        const {game, parameters, signal} = this.#context;
        const {line} = await checkedLine(lineInAddress(this.#context), signal);
        const ply = Number.parseInt(parameters.get('ply') ?? '', 10);
        this.#takeUp(await KeptGame.find(game, line, {id: parameters.get('kept')}));
        await this.#go(line.moves, Number.isNaN(ply) ? Infinity : ply);
    }

    /** @param {KeptGame} kept */
    #takeUp(kept) {
        const signal = this.#nextGame();
        this.#kept = kept;
        // Whoever brings a game from elsewhere has come for its review.
        (kept.value.source ? this.#table.element : this.#lines).after(this.#graph);
        kept.follow(() => attempt(() => this.#showLines(signal)), signal);
    }

    /** @param {string | undefined} start */
    async #startFrom(start) {
        // Until the new position has come, nothing may offer the old game's moves.
        this.#position = null;
        this.#board.close();
        [this.#ranking, this.#lines, this.#graph, this.#onward].forEach((part) => fill(part));
        withdrawPassing();
        this.#takeUp(new KeptGame(this.#context.game, start));
        if (start) {
            this.#kept.store({});
        }
        await this.#go([], 0);
        this.#status.bringBoardIntoView();
    }

    #stepper() {
        /** @type {(sign: string, words: string, action: () => unknown) => HTMLElement} */
        const step = (sign, words, action) =>
            button(sign, action, {'aria-label': words, title: words, class: 'sign'});
        return html('div', {class: 'row centred'},
            step('«', _('To the start'), () => this.#goTo(0)),
            step('‹', _('Back'), () => this.#goTo(this.#ply - 1)),
            step('›', _('Forward, then along the best line'), () => this.#forward(1)),
            step('»', _('To the end'), () => this.#forward(Infinity)),
            this.#context.game.view && button(_('Flip'), () => this.#board.flip()));
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const isTaken = event.defaultPrevented ||
            (event.target instanceof Element && event.target.closest('input:not([type]), select, dialog'));
        if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !this.#columns.isConnected) {
            return;
        }
        if (event.key === 'ArrowLeft') {
            attempt(() => this.#goTo(this.#ply - 1));
        } else if (event.key === 'ArrowRight') {
            attempt(() => this.#forward(1));
        }
    }

    #edit() {
        if (!this.#position) {
            return;
        }
        const editor = new Editor(this.#context, this.#position, this.#board.flipped, async (text) => {
            await (text && this.#startFrom(text));
            fill(this.element, this.#columns);
            this.#setUp.focus({preventScroll: true});
        });
        fill(this.element, editor.element);
        scrollTo(0, 0);
        editor.focus();
    }

    /** @param {string[]} moves */
    #lineOf(moves) {
        return {game: this.#context.game.name, start: this.#kept.value.start, moves};
    }

    /** @param {string} [kept] The game's name in this browser, which means nothing in another. */
    #fields(kept) {
        const {game, start, moves} = this.#lineOf(this.#moves);
        return {game, kept, start, moves, ply: this.#ply < moves.length ? this.#ply : undefined};
    }

    /** @param {number} ply */
    #goTo(ply) {
        return this.#go(this.#moves, ply);
    }

    #playFromHere() {
        const {played = [], turn = 0} = this.#position ?? {};
        location.hash = addressOf('play', {...this.#lineOf(played), side: seatOf(turn)});
    }

    #backToGame() {
        const [main] = this.#kept.value.lines;
        return this.#go(main, Math.min(shared(main, this.#moves), this.#ply));
    }

    #askAgain() {
        this.#reviewed = null;
        return this.#goTo(this.#ply);
    }

    /** @param {number} steps Infinity for the game's end, or from there for the best line's. */
    #forward(steps) {
        if (this.#ply < this.#moves.length) {
            return this.#goTo(this.#ply + steps);
        }
        this.#owed += steps;
        return this.#takeOwedSteps();
    }

    async #takeOwedSteps() {
        const toEnd = this.#owed === Infinity;
        const more = toEnd && !this.#best.isWhole ? [] : this.#best.moves.slice(0, this.#owed);
        if (more.length > 0) {
            const owed = toEnd ? 0 : this.#owed - more.length;
            await this.#follow([...this.#moves.slice(0, this.#ply), ...more], owed);
        }
    }

    /** @param {string[]} more */
    #playOnBoard(more) {
        return this.#follow([...this.#position?.played ?? [], ...more]);
    }

    /**
     * Goes to the end of these moves, on a line that has them if there is one.
     * @param {string[]} moves
     * @param {number} owed
     */
    #follow(moves, owed = 0) {
        const line = [this.#moves, ...this.#kept.value.lines].find((each) => beginsWith(each, moves));
        return this.#go(line ?? moves, moves.length, owed);
    }

    /**
     * @param {string[]} moves
     * @param {number} wanted The ply to show.
     * @param {number} owed
     */
    async #go(moves, wanted, owed = 0) {
        const {game} = this.#context;
        const signal = this.#nextStep();
        const ply = Math.min(Math.max(wanted, 0), moves.length);
        const line = this.#lineOf(moves.slice(0, ply));
        [this.#moves, this.#ply, this.#best, this.#owed] = [moves, ply, {moves: []}, owed];
        this.#kept.vary(moves);
        writeAddress('explore', this.#fields(this.#kept.id));
        const position = await positionAfter(game, line, signal);
        if (position.no_value && this.#table.ready) {
            await this.#table.recheck();
            signal.throwIfAborted();
        }
        this.#show(position);
        attempt(() => Promise.all([
            this.#showLines(signal), this.#showOnward(position, signal), this.#showGraph(position, signal),
        ]));
    }

    /** @param {Position} position */
    #show(position) {
        const {game} = this.#context;
        const {turn, winner, no_value: lack} = position;
        this.#position = position;
        this.#board.show(position, {marked: true});
        this.#notation.show(position.position);
        this.#playOn.disabled = winner !== null;
        this.#saving.hidden = this.#kept.value.lines[0].length === 0;
        const heading = _('{side} to move', {side: sideName(game, turn)});
        if (winner) {
            this.#status.say(ending(game, position), winner === 'draw' ? null : sideOf(winner));
        } else if (lack && this.#table.ready) {
            this.#status.say([heading, sentence(lack)], turn, [_('Try again'), () => this.#askAgain()]);
        } else {
            const remark = outlook(game, position) || _('Without a table, search gives a guess.');
            this.#status.say([heading, remark], turn);
        }
        refill(this.#ranking, rankingCard(game, position,
            {play: (move) => this.#playOnBoard([move]), point: (move) => this.#board.suggest(move)}));
    }

    /** @param {AbortSignal} signal */
    async #showLines(signal) {
        const {game} = this.#context;
        const lines = [this.#moves, ...this.#kept.value.lines];
        const labelled = (await labelsOf(game, this.#lineOf([]), lines, signal)).lines;
        /** @param {string[]} moves */
        const labels = (moves) => labelled[lines.indexOf(moves)] ?? moves;
        /** @type {import('../parts/variations.js').Viewing} */
        const viewing = {moves: this.#moves, ply: this.#ply, go: (moves, ply) => this.#go(moves, ply)};
        this.#wayBack.hidden = beginsWith(this.#kept.value.lines[0], this.#moves);
        refill(this.#lines,
            gameCard(game, this.#kept, viewing, labels), variationsCard(this.#kept, viewing, labels));
    }

    /**
     * @param {Position} position
     * @param {AbortSignal} signal
     */
    async #showOnward(position, signal) {
        if (position.winner) {
            fill(this.#onward);
            return;
        }
        this.#best = {moves: isKnown(position) ? [position.moves[0].move] : []};
        await this.#takeOwedSteps();
        const line = this.#lineOf(position.played);
        const onward = await findOnward(this.#context.game, line, position, signal);
        this.#best = {moves: onward.moves, isWhole: true};
        if (onward.isGuess) {
            this.#board.suggest(onward.moves[0]);
        }
        refill(this.#onward,
            onwardCard(onward, line.moves.length, (more) => this.#follow([...line.moves, ...more])));
        await this.#takeOwedSteps();
    }

    /**
     * @param {Position} position
     * @param {AbortSignal} signal
     */
    async #showGraph(position, signal) {
        const {game} = this.#context;
        const {lines: [main], source} = this.#kept.value;
        const line = this.#lineOf(this.#moves);
        const of = JSON.stringify(line);
        if (this.#moves.length < 2 || !this.#table.ready || position.no_value) {
            fill(this.#graph);
            return;
        }
        if (this.#reviewed?.of !== of) {
            const own = areSame(main, this.#moves) && source;
            this.#reviewed = {of, review: fetchReview(game, line, own || {}, this.#nextReview())};
        }
        const review = await this.#reviewed.review;
        signal.throwIfAborted();
        const go = (/** @type {number} */ ply) => {
            this.#status.bringBoardIntoView();
            return this.#goTo(ply);
        };
        refill(this.#graph,
            reviewCard(game, review, {current: this.#ply, go, again: () => this.#askAgain()}));
    }
}
