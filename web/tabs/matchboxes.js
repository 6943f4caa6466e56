// Matchboxes: play a machine that learns, train it, and look into its boxes.
import {writeAddress} from '../address.js';
import {ask, latestOnly, pause, Refusal} from '../api.js';
import {Board, startsAtTop} from '../board/board.js';
import {button, menu} from '../controls.js';
import {card, download, fill, html, refill} from '../dom.js';
import {sentence} from '../i18n.js';
import {attempt, notify, withdrawPassing} from '../notices.js';
import {drawBox} from '../parts/boxes.js';
import {learningCard} from '../parts/learning.js';
import {Machine} from '../parts/machine.js';
import {Status} from '../parts/status.js';
import {counted, ending, lastTurn, sideOf} from '../words.js';

/**
 * @import {Context, Position} from '../types.js'
 * @import {Change, Report} from '../parts/machine.js'
 */

const TRAINING_GAMES = 100;
const BOXES_OF_A_PAGE = 60;
const FILE_BYTES_MAX = 3 << 20;
const DRAW_MILLISECONDS = 500;
const RULES = [['punish', 'Punish'], ['reward', 'Reward']];
const PUNISHMENT = 'When it loses a game, the last bead that it drew is taken away.';
const REWARD = 'A win earns it more of each bead that it drew, and a loss costs some.';
const OUTGROWN = 'to go on, download it and train it with `plywise learn`';
const TRAINERS = [['random', 'Random moves'], ['search:depth=4', 'Search'], ['perfect', 'Perfect play']];

/** @param {Change} change */
function changeWords({bead, change, box}) {
    const {colour, move} = box.moves[bead];
    return `${change < 0 ? 'lost' : 'gained'} ${counted(Math.abs(change), `${colour} bead`)} (${move})`;
}

export class Matchboxes {
    #opened = html('div', {'aria-live': 'polite'});
    #controls = html('div');
    #learning = html('div');
    #boxes = html('div');
    #file = html('input', {type: 'file', accept: '.json,application/json', hidden: true});
    /** @type {string[]} */
    #moves = [];
    /** The machine's, in the game on the board. */
    #side = 1;
    #trainer = TRAINERS[0][0];
    #game;
    #machine;
    #board;
    #status;
    #nextTurn;

    /** @param {Context} context */
    constructor(context) {
        const {game, signal} = context;
        this.#game = game;
        this.#machine = new Machine(context);
        this.#nextTurn = latestOnly(signal);
        this.#status = new Status(game);
        this.#board = new Board(game, ({move}) => this.#go([...this.#moves, move]));
        this.#file.addEventListener('change', () => attempt(() => this.#upload()));
        this.element = html('div', {class: 'matchboxes'},
            html('div', {class: 'columns'},
                html('div', {class: 'stage'}, this.#status.element, this.#board.element,
                    html('div', {class: 'row centred'}, button('New game', () => this.#newGame()),
                        button('New machine', () => this.#renew({}))),
                    this.#opened),
                html('div', {class: 'panel'}, this.#controls, this.#learning)),
            this.#boxes, this.#file);
        const cells = (game.view?.columns ?? 0) + Number(game.pushes) + (game.view?.hands ? 1.5 : 0);
        this.element.style.setProperty('--box-width', `${Math.min(Math.max(cells * 32, 96), 220)}px`);
    }

    async begin() {
        writeAddress('matchboxes', {game: this.#game.name});
        this.#status.say(['Filling the boxes…', '']);
        try {
            await this.#takeUp(await this.#machine.open());
        } catch (error) {
            if (!(error instanceof Refusal)) {
                throw error;
            }
            fill(this.element, card('No matchboxes for this game', html('p', {}, sentence(error.message))));
        }
    }

    /** @param {Report} report Of a machine that is new to the page. */
    async #takeUp(report) {
        this.#machine.skip = 0;
        this.#drawControls(report);
        await this.#newGame();
    }

    async #newGame() {
        const {side, figures} = /** @type {Report} */ (this.#machine.report);
        this.#side = side === 'both' ? figures.games % 2 : sideOf(side);
        this.#board.flipped = startsAtTop(this.#game, 1 - this.#side);
        this.#showMachine(/** @type {Report} */ (this.#machine.report), []);
        fill(this.#opened);
        await this.#go([]);
    }

    /** @param {Report} report */
    #drawControls({side, rule}) {
        const {name, sides, table} = this.#game;
        const seats = [['first', sides[0]], ['second', sides[1]], ['both', 'Both']];
        const trainers = TRAINERS.filter(([player]) => player !== 'perfect' || table.state === 'ready');
        refill(this.#controls, card('The machine',
            html('p', {class: 'quiet'}, 'It has a box for each position, with beads for its moves, and ' +
                `plays the bead that it draws. ${rule === 'punish' ? PUNISHMENT : REWARD}`),
            html('div', {class: 'row fields'},
                menu('It plays', seats, side, (chosen) => this.#renew({side: chosen})),
                menu('Rule', RULES, rule, (chosen) => this.#renew({rule: chosen})),
                menu('Trained by', trainers, this.#trainer, (chosen) => (this.#trainer = chosen))),
            html('div', {class: 'row even'},
                button(`Train ${TRAINING_GAMES} games`, () => this.#train(), {class: 'primary'}),
                button('Download', () => download(`${name.replace(':', '-')}-machine.json`,
                    this.#machine.report?.machine ?? '')),
                button('Upload', () => this.#file.click()))));
    }

    #mayDiscard() {
        const games = this.#machine.report?.figures.games;
        return !games || confirm(`Give up this machine, and what it learnt in ${counted(games, 'game')}?`);
    }

    /** @param {{side?: string, rule?: string}} changes To the settings of the present machine. */
    async #renew(changes) {
        const {side, rule} = /** @type {Report} */ (this.#machine.report);
        try {
            if (this.#mayDiscard()) {
                await this.#takeUp(await this.#machine.change('new', {side, rule, ...changes, skip: 0}));
            }
        } finally {
            this.#drawControls(/** @type {Report} */ (this.#machine.report));
        }
    }

    async #upload() {
        const [file] = this.#file.files ?? [];
        this.#file.value = '';
        if (!file || !this.#mayDiscard()) {
            return;
        }
        try {
            if (file.size > FILE_BYTES_MAX) {
                throw new Error(`it is over ${FILE_BYTES_MAX >> 20} MiB`);
            }
            await this.#takeUp(await this.#machine.change('show', {machine: await file.text(), skip: 0}));
            withdrawPassing();
        } catch (error) {
            throw new Error(`the file ${file.name} was not loaded: ${/** @type {Error} */ (error).message}`);
        }
    }

    async #train() {
        const before = this.#machine.report?.figures.games ?? 0;
        this.#nextTurn();
        this.#status.say(['Training…', '']);
        try {
            const training = {games: TRAINING_GAMES, opponent: this.#trainer};
            const {figures, cut_short: limit} = await this.#machine.change('train', training);
            const played = counted(figures.games - before, 'game');
            limit && notify(limit === 'size' ? `the machine had room for only ${played}: ${OUTGROWN}` :
                `there was time for only ${played}`);
        } finally {
            await this.#newGame();
        }
    }

    /** @param {string[]} moves */
    async #go(moves) {
        const signal = this.#nextTurn();
        /** @type {Position} */
        const position = await ask('position', {game: this.#game.name, moves}, signal);
        const {turn, winner} = position;
        this.#moves = moves;
        this.#board.show(position, {open: turn !== this.#side});
        if (winner) {
            const headings = [0, 1].map((side) => side === this.#side ? 'The machine won' : 'You won');
            await this.#learn(ending(this.#game, position, headings));
        } else if (turn === this.#side) {
            this.#status.say(['The machine draws a bead…', ''], turn);
            attempt(() => this.#draw(signal));
        } else if (moves.length === 0) {
            this.#status.say(['Your move', 'Beat the machine, and it learns.'], turn);
        } else {
            const last = lastTurn(position);
            this.#status.say(['Your move', last.side === turn ? `You played ${last.moves}, and move again.` :
                `The machine played ${last.moves}.`], turn);
        }
    }

    /** @param {AbortSignal} signal */
    async #draw(signal) {
        const [{move, bead, mirrored, box}] = await Promise.all([
            this.#machine.ask('draw', {moves: this.#moves}, signal), pause(DRAW_MILLISECONDS, signal)]);
        const turned = mirrored ? ' Its label shows this position turned or mirrored.' : '';
        fill(this.#opened, box && this.#note(
            [drawBox(this.#game, box, {flipped: this.#board.flipped, bead, style: 'drawn'})],
            move ? `It drew the ${box.moves[bead].colour} bead.${turned}` : 'The box is empty.'));
        if (move) {
            await this.#go([...this.#moves, move]);
        } else {
            await this.#learn(['You won', 'The machine’s box was empty, so it resigned.']);
        }
    }

    /**
     * @param {HTMLElement[]} boxes
     * @param {string} words
     */
    #note(boxes, words) {
        return html('div', {class: 'card opened'}, boxes, html('p', {}, words));
    }

    /** @param {string[]} result In words. */
    async #learn(result) {
        const signal = this.#nextTurn();
        const side = this.#side ? 'second' : 'first';
        const report = await this.#machine.change('learn', {moves: this.#moves, side});
        const changes = report.changes ?? [];
        const {flipped} = this.#board;
        this.#showMachine(report, changes);
        signal.throwIfAborted();
        this.#status.say(result);
        const shown = changes.slice(-3);
        const earlier = changes.length > shown.length ? ', and likewise in earlier boxes' : '';
        fill(this.#opened, this.#note(
            shown.map(({box, bead, change}) =>
                drawBox(this.#game, box, {flipped, bead, style: change < 0 ? 'removed' : 'drawn'})),
            changes.length ? `The machine ${shown.map(changeWords).join(', ')}${earlier}.` :
                'The machine keeps all its beads.'));
    }

    /** @param {number} skip */
    async #turnPage(skip) {
        this.#machine.skip = skip;
        this.#showMachine(await this.#machine.change('show', {}), []);
    }

    /**
     * @param {Report} report
     * @param {Change[]} changes To point out.
     */
    #showMachine({figures, curve, steps, boxes}, changes) {
        const {flipped} = this.#board;
        const groups = steps.map(({step, boxes: count}) => {
            const drawn = boxes.filter((box) => box.step === step).map((box) => {
                const change = changes.find((each) => each.box.position === box.position);
                return drawBox(this.#game, box, {flipped, bead: change?.bead});
            });
            return drawn.length > 0 && html('section', {class: 'step-group'},
                html('h3', {}, `Step ${step} `, html('small', {}, `· ${counted(count, 'box', 'boxes')}`)),
                html('div', {class: 'boxes'}, drawn));
        });
        fill(this.#learning, learningCard(figures, curve));
        refill(this.#boxes, card('The boxes', this.#pager(steps.reduce((sum, step) => sum + step.boxes, 0)),
            boxes.length ? html('div', {class: 'steps'}, groups) :
                html('p', {class: 'quiet'}, 'This game has too many positions to list: ' +
                    'each box is made when it is first needed.')));
    }

    /** @param {number} total */
    #pager(total) {
        const pages = Array.from({length: Math.ceil(total / BOXES_OF_A_PAGE)}, (_, page) => {
            const skip = page * BOXES_OF_A_PAGE;
            return [`${skip}`, `${skip + 1} to ${Math.min(skip + BOXES_OF_A_PAGE, total)} of ${total}`];
        });
        return pages.length > 1 && html('div', {class: 'row'},
            menu('Showing', pages, `${this.#machine.skip}`, (skip) => this.#turnPage(Number(skip))));
    }
}
