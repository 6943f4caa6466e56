// Explore: the value of every move, the best line, and a game's mistakes.
import {addressOf, lineInAddress, writeAddress} from '../address.js';
import {ask, latestOnly} from '../api.js';
import {Board} from '../board/board.js';
import {button} from '../controls.js';
import {card, fill, html, refill} from '../dom.js';
import {attempt, withdrawPassing} from '../notices.js';
import {Editor} from '../parts/editor.js';
import {checkedLine, moveList} from '../parts/line.js';
import {reviewCard} from '../parts/review.js';
import {Status} from '../parts/status.js';
import {TableCard} from '../parts/table.js';
import {ending, isKnown, outlook, plies, sameValue, sideOf, valueChip} from '../words.js';

/**
 * @import {Choice, Context, Line, Move, Position} from '../types.js'
 * @import {Review} from '../parts/review.js'
 */

const KEY = 'On the board, W5 wins and L8 loses in so many plies, D draws and ? is undecided.';
const SEARCH_PLAYER = 'search:time=400';
/** A search's score for a win at once, and the least that it gives for any. */
const [SCORE_WIN, SCORE_PROVEN] = [30000, 20000];

/** @param {number} score */
function scoreWords(score) {
    if (Math.abs(score) > SCORE_PROVEN) {
        return `a ${score > 0 ? 'win' : 'loss'} in ${plies(SCORE_WIN - Math.abs(score))}`;
    }
    return `a score of ${score > 0 ? '+' : ''}${score}`;
}

export class Explore {
    #ranking = html('div');
    #onward = html('div');
    #played = html('div');
    #graph = html('div');
    #notation = html('input', {
        'aria-label': 'Position', spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off',
    });
    #setUp = button('Set up', () => this.#edit());
    #ply = 0;
    /** @type {Position | null} */
    #position = null;
    /** @type {string[]} The best line from the position, once it is known. */
    #best = [];
    /** @type {{of: string, review: Review} | null} */
    #reviewed = null;
    #context;
    #line;
    #board;
    #status;
    #table;
    #nextStep;
    #columns;

    /** @param {Context} context */
    constructor(context) {
        const {game, signal} = context;
        this.#context = context;
        this.#line = lineInAddress(context);
        this.#nextStep = latestOnly(signal);
        this.#status = new Status(game);
        this.#board = new Board(game, ({move}) => this.#extend([move]));
        this.#table = new TableCard(context, 'The exact value of every move comes from its table.',
            () => this.#goTo(this.#ply));
        this.#columns = html('div', {class: 'columns'},
            html('div', {class: 'stage'}, this.#status.element, this.#board.element, this.#stepper()),
            html('div', {class: 'panel'}, this.#table.element, this.#ranking, this.#graph,
                this.#onward, this.#played, this.#positionCard()));
        this.element = html('div', {}, this.#columns);
        addEventListener('keydown', (event) => this.#key(event), {signal});
    }

    async begin() {
        const line = await checkedLine(this.#line, this.#nextStep());
        const ply = Number.parseInt(this.#context.parameters.get('ply') ?? '', 10);
        await this.#go(line, Number.isNaN(ply) ? line.moves.length : ply);
    }

    #stepper() {
        /** @type {(sign: string, words: string, action: () => unknown) => HTMLElement} */
        const step = (sign, words, action) =>
            button(sign, action, {'aria-label': words, title: words, class: 'sign'});
        return html('div', {class: 'row centred'},
            step('«', 'To the start', () => this.#goTo(0)),
            step('‹', 'Back', () => this.#goTo(this.#ply - 1)),
            step('›', 'Forward, then along the best line', () => this.#forward()),
            step('»', 'To the end', () => this.#ply < this.#line.moves.length ?
                this.#goTo(Infinity) : this.#extend(this.#best)),
            this.#context.game.view && button('Flip', () => this.#board.flip()));
    }

    #positionCard() {
        const {game} = this.#context;
        const form = html('form', {class: 'row'}, this.#notation, html('button', {}, 'Go'));
        form.addEventListener('submit', (event) => {
            event.preventDefault();
            attempt(() => this.#startFrom(this.#notation.value));
        });
        return card('Position', form, html('div', {class: 'row'},
            game.editable && this.#setUp,
            button('Copy link', () => this.#copyLink()),
            button('Play from here', () => {
                const side = this.#position?.turn ? 'second' : 'first';
                location.hash = addressOf('play', {...this.#soFar(), side});
            })));
    }

    async #copyLink() {
        if (!navigator.clipboard) {
            throw new Error('this browser will not copy it; the link is in the address bar');
        }
        await navigator.clipboard.writeText(location.href);
        this.#status.say(['Link copied', 'It opens this game at this ply.']);
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const isTaken = event.target instanceof Element && event.target.closest('input, select, dialog');
        if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !this.#columns.isConnected) {
            return;
        }
        if (event.key === 'ArrowLeft') {
            attempt(() => this.#goTo(this.#ply - 1));
        } else if (event.key === 'ArrowRight') {
            attempt(() => this.#forward());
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

    /** @param {string} start */
    async #startFrom(start) {
        await this.#go({game: this.#line.game, start: start.trim(), moves: []}, 0);
        withdrawPassing();
    }

    #soFar() {
        return {...this.#line, moves: this.#line.moves.slice(0, this.#ply)};
    }

    /** @param {number} ply */
    #goTo(ply) {
        return this.#go(this.#line, ply);
    }

    #forward() {
        if (this.#ply < this.#line.moves.length) {
            return this.#goTo(this.#ply + 1);
        }
        const [best] = this.#position?.moves ?? [];
        return this.#extend(isKnown(best) ? [best.move] : this.#best.slice(0, 1));
    }

    /**
     * Plays on from the position. The rest of the game is kept if it agrees.
     * @param {string[]} more
     */
    #extend(more) {
        const moves = [...this.#soFar().moves, ...more];
        const agrees = moves.every((move, i) => move === this.#line.moves[i]);
        return this.#go(agrees ? this.#line : {...this.#line, moves}, moves.length);
    }

    /**
     * @param {Line} line
     * @param {number} wanted The ply to show.
     */
    async #go(line, wanted) {
        const signal = this.#nextStep();
        const ply = Math.min(Math.max(wanted, 0), line.moves.length);
        /** @type {Position} */
        const position = await ask('position', {...line, moves: line.moves.slice(0, ply)}, signal);
        [this.#line, this.#ply, this.#position, this.#best] = [line, ply, position, []];
        writeAddress('explore', {...line, ply: ply < line.moves.length ? ply : undefined});
        this.#show(position);
        attempt(() => Promise.all([this.#showOnward(position, signal), this.#showGraph(signal)]));
        if (position.no_value && this.#table.ready) {
            await this.#table.recheck();
        }
    }

    /** @param {Position} position */
    #show(position) {
        const {game} = this.#context;
        const {moves} = this.#line;
        this.#board.show(position, {marked: true});
        this.#notation.value = position.position;
        if (position.winner) {
            this.#status.say(ending(game, position),
                position.winner === 'draw' ? null : sideOf(position.winner));
        } else {
            const lack = this.#table.ready ? position.no_value : 'Without a table, search gives a guess.';
            this.#status.say([`${game.sides[position.turn]} to move`, outlook(game, position) || `${lack}`],
                position.turn);
        }
        refill(this.#ranking, position.moves.length > 0 &&
            card(position.result ? 'Every move, best first' : 'Every move',
                html('ol', {class: 'ranking'}, position.moves.map((move) => this.#item(position, move))),
                position.result && game.view && html('p', {class: 'quiet'}, KEY)));
        refill(this.#played, moves.length > 0 &&
            card('The game so far', moveList(moves, {current: this.#ply, go: (ply) => this.#goTo(ply)})));
    }

    /**
     * @param {Position} position
     * @param {Move} move
     */
    #item(position, move) {
        const point = () => this.#board.suggest(move.move);
        const unpoint = () => this.#board.suggest(null);
        const isBest = isKnown(move) && sameValue(move, position.moves[0]);
        return html('li', {}, html('button', {
            type: 'button', class: isBest ? 'best' : null, 'data-key': move.move,
            click: () => attempt(() => this.#extend([move.move])),
            pointerenter: point, pointerleave: unpoint, blur: unpoint,
            focus: (event) => /** @type {Element} */ (event.target).matches(':focus-visible') && point(),
        }, html('span', {}, move.move, move.repeats && html('small', {}, ' repeats')),
        move.result && valueChip(move)));
    }

    /**
     * The table's best line or, where it has none, a search's.
     * @param {Position} position
     * @param {AbortSignal} signal
     */
    async #showOnward(position, signal) {
        if (position.winner) {
            fill(this.#onward);
            return;
        }
        let remark = null;
        if (isKnown(position)) {
            this.#best = (await ask('line', this.#soFar(), signal)).line;
        } else {
            /** @type {Choice} */
            const {move, search} = await ask('move', {...this.#soFar(), player: SEARCH_PLAYER}, signal);
            this.#best = search?.line[0] === move ? search.line : [`${move}`];
            remark = search && `Searched ${plies(search.depth)} deep: ${scoreWords(search.score)}.`;
            this.#board.suggest(move);
        }
        const [best, from] = [this.#best, this.#ply];
        /** @param {number} ply */
        const go = (ply) => best === this.#best && this.#extend(best.slice(0, ply - from));
        refill(this.#onward, card(remark ? 'Best guess' : `Best line: ${plies(best.length)}`,
            remark && html('p', {class: 'quiet'}, remark), moveList(best, {first: from + 1, go})));
    }

    /** @param {AbortSignal} signal */
    async #showGraph(signal) {
        const of = JSON.stringify(this.#line);
        if (!this.#table.ready || this.#line.moves.length < 2) {
            fill(this.#graph);
            return;
        }
        if (this.#reviewed?.of !== of) {
            this.#reviewed = {of, review: await ask('review', this.#line, signal)};
        }
        refill(this.#graph,
            reviewCard(this.#context.game, this.#reviewed.review, this.#ply, (ply) => this.#goTo(ply)));
    }
}
