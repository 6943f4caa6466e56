// Matchboxes: play a machine that learns, train it, and look into its boxes.
import {writeAddress} from '../address.js';
import {asRefusal, Refusal} from '../api.js';
import {button, menu} from '../controls.js';
import {card, download, fill, html, refill} from '../dom.js';
import {fileInput} from '../files.js';
import {_, N_, n_, sentence} from '../i18n.js';
import {attempt, notify, withdraw} from '../notices.js';
import {boxesCard} from '../parts/boxes.js';
import {Contest} from '../parts/contest.js';
import {learningCard} from '../parts/learning.js';
import {Machine} from '../parts/machine.js';
import {TableCard} from '../parts/table.js';
import {together} from '../words.js';

/**
 * @import {Context} from '../types.js'
 * @import {Report} from '../parts/machine.js'
 */

const TRAINING_GAMES = 100;
const FILE = {accept: '.json,application/json', kibibytes: 3 * 1024};
const TRAINERS = [
    ['random', N_('Random moves')], ['search:depth=4', N_('Search')], ['perfect', N_('Perfect play')],
];

/** @param {Report | null} old Null if it cannot be read. */
function mayDiscard(old) {
    if (!old) {
        return confirm(_('Give up the machine that cannot be read? Download it first to keep it.'));
    }
    const {games} = old.figures;
    return games === 0 || confirm(n_('Give up this machine, and what it learnt in {count} game?',
        'Give up this machine, and what it learnt in {count} games?', games));
}

/**
 * @param {'time' | 'size'} limit
 * @param {number} games
 */
function cutShortWords(limit, games) {
    return limit === 'time' ?
        n_('there was time for only {count} game', 'there was time for only {count} games', games) :
        n_('the machine had room for only {count} game: to go on, download it and use `plywise learn`',
            'the machine had room for only {count} games: to go on, download it and use `plywise learn`',
            games);
}

export class Matchboxes {
    element = html('div', {class: 'matchboxes'});
    #controls = html('div');
    #learning = html('div');
    #boxes = html('div');
    #train = button(n_('Train {count} game', 'Train {count} games', TRAINING_GAMES), () => this.#trainIt(),
        {class: 'primary', 'data-key': 'train'});
    #trainer = TRAINERS[0][0];
    #game;
    /** @type {Machine} */
    #machine;
    #contest;
    #columns;
    #file;

    /** @param {Context} context */
    constructor(context) {
        const {game} = context;
        this.#game = game;
        this.#machine = new Machine(context, () => attempt(() => this.#takeUp(this.#machine.look())));
        this.#contest = new Contest(context, this.#machine, (report) => this.#show(report));
        this.#file = fileInput(context.signal, FILE, (machine) => this.#replace('show', {machine}));
        // A table is not worth urging here, but one that is there can turn out to be damaged.
        const table = ['ready', 'damaged'].includes(game.table.state) && new TableCard(context,
            _('Training by perfect play needs its table.'), () => this.#takeUp(this.#machine.look())).element;
        this.#columns = html('div', {class: 'columns'}, this.#contest.element,
            html('div', {class: 'panel'}, table, this.#controls, this.#learning));
        const cells = (game.view?.columns ?? 0) + Number(game.pushes) + (game.view?.hands ? 1.5 : 0);
        this.element.style.setProperty('--box-width', `${Math.min(Math.max(cells * 32, 96), 220)}px`);
        fill(this.element, html('p', {class: 'quiet', role: 'status'}, _('Filling the boxes…')));
    }

    async begin() {
        writeAddress('matchboxes', {game: this.#game.name});
        await this.#takeUp(this.#machine.open());
    }

    /**
     * A game that is under way goes on, unless the machine has changed sides.
     * @param {Promise<Report>} coming
     */
    async #takeUp(coming) {
        const side = this.#columns.isConnected && this.#machine.report?.side;
        const report = await coming.catch(asRefusal);
        if (report instanceof Refusal) {
            await this.#showRefusal(report);
        } else if (report.side === side) {
            this.#show(report);
        } else {
            await this.#newGame(report);
        }
    }

    /** @param {Refusal} refusal */
    async #showRefusal({message}) {
        const cause = [html('p', {}, sentence(message)), button(_('Try again'), () => this.begin())];
        fill(this.element, this.#file, await this.#machine.file() === undefined ?
            card(_('No matchboxes for this game'), cause) :
            card(_('The machine that this browser kept cannot be read'), cause,
                html('p', {class: 'quiet'}, _('It stays as it is until you put another in its place.')),
                html('div', {class: 'row'}, this.#fileButtons({}))));
    }

    /** @param {Report} report */
    async #newGame(report) {
        if (!this.#columns.isConnected) {
            fill(this.element, this.#columns, this.#boxes, this.#file);
        }
        const begun = this.#contest.begin();
        this.#show(report);
        await begun;
    }

    /** @param {Report} report */
    #show(report) {
        const turnPage = async (/** @type {number} */ before) => {
            this.#machine.skip = before;
            await this.#takeUp(this.#machine.look());
        };
        this.#drawControls(report);
        fill(this.#learning, learningCard(this.#game, report));
        const [{flipped}, {skip}] = [this.#contest, this.#machine];
        refill(this.#boxes, boxesCard(this.#game, report, {flipped, skip, turnPage}));
    }

    /** @param {{side?: string, rule?: string}} settings For a new machine. */
    #fileButtons(settings) {
        const save = async () => download(`${this.#game.name.replace(':', '-')}-machine.json`,
            await this.#machine.file() ?? this.#machine.report?.machine ?? '');
        return [
            button(_('Download'), save, {'data-key': 'download'}),
            button(_('Upload'), () => this.#file.click(), {'data-key': 'upload'}),
            button(_('New machine'), () => this.#replace('new', settings), {'data-key': 'new'}),
        ];
    }

    /** @param {Report} report */
    #drawControls({side, rule}) {
        const {sides, table} = this.#game;
        const seats = [['first', _(sides[0])], ['second', _(sides[1])], ['both', _('Both')]];
        const rules = [['punish', _('Punish')], ['reward', _('Reward')]];
        const trainers = TRAINERS.filter(([player]) => player !== 'perfect' || table.state === 'ready')
            .map(([player, words]) => [player, _(words)]);
        const lesson = rule === 'punish' ?
            _('When it loses a game, the last bead that it drew is taken away.') :
            _('A win earns it more of each bead that it drew, and a loss costs some.');
        refill(this.#controls, card(_('The machine'),
            html('p', {class: 'quiet'}, together(_('It has a box for each position, with beads for its ' +
                'moves, and plays the bead that it draws.'), lesson)),
            html('div', {class: 'row fields'},
                menu(_('It plays'), seats, side, (chosen) => this.#replace('new', {side: chosen, rule})),
                menu(_('Rule'), rules, rule, (chosen) => this.#replace('new', {side, rule: chosen})),
                menu(_('Trained by'), trainers, this.#trainer, (chosen) => {
                    this.#trainer = chosen;
                    this.#drawControls(/** @type {Report} */ (this.#machine.report));
                })),
            this.#trainer === 'perfect' && html('p', {class: 'caution'}, _('Perfect play is a poor ' +
                'trainer: it keeps to a few lines, and the machine learns only those.')),
            html('div', {class: 'row even'}, this.#train),
            html('div', {class: 'row even'}, this.#fileButtons({side, rule}))));
    }

    /**
     * @param {'new' | 'show'} route
     * @param {object} fields
     */
    async #replace(route, fields) {
        try {
            if (await this.#machine.replace(route, fields, mayDiscard)) {
                await this.#newGame(/** @type {Report} */ (this.#machine.report));
            }
        } finally {
            // The menus go back to what is so.
            if (this.#machine.report) {
                this.#drawControls(this.#machine.report);
            }
        }
    }

    async #trainIt() {
        if (this.#train.hasAttribute('aria-disabled')) {
            return;
        }
        const before = this.#machine.report?.figures.games ?? 0;
        const label = this.#train.textContent;
        withdraw('training');
        this.#train.setAttribute('aria-disabled', 'true');
        this.#train.textContent = _('Training…');
        const report = await this.#machine.teach('train', {games: TRAINING_GAMES, opponent: this.#trainer})
            .finally(() => {
                this.#train.removeAttribute('aria-disabled');
                this.#train.textContent = label;
            });
        if (report.cut_short) {
            notify(cutShortWords(report.cut_short, report.figures.games - before), {topic: 'training'});
        }
        this.#show(report);
    }
}
