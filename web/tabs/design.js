// Design: write a game as text, and see at once how it plays.
import {writeAddress} from '../address.js';
import {ask, asRefusal, latestOnly, pause, Refusal} from '../api.js';
import {button, menu} from '../controls.js';
import {Draft} from '../design/draft.js';
import {EXAMPLES, OPTIONS} from '../design/examples.js';
import {Sheet} from '../design/sheet.js';
import {Trial} from '../design/trial.js';
import {card, download, fill, html, refill} from '../dom.js';
import {fileInput} from '../files.js';
import {_, sentence} from '../i18n.js';
import {attempt} from '../notices.js';
import {rememberRules} from '../written.js';

/**
 * @import {Context, Game} from '../types.js'
 * @typedef {{name: string, game?: string, rules?: string, error?: string, line?: number | null}} Section
 * @typedef {{sections: Section[], chosen: number}} Sections
 */

const FILE = {kibibytes: 128};
/** After a key, so that half a word is not yet a fault. */
const TYPING_MILLISECONDS = 500;

/** @param {string} text Gives its first heading and its last line, to know it by. */
function gistOf(text) {
    const lines = text.split('\n').map((line) => line.trim()).filter(Boolean);
    const heading = lines.find((line) => line.startsWith('[')) ?? lines[0];
    return [...new Set([heading, lines[lines.length - 1]])].join(' … ').slice(0, 60);
}

function optionsHelp() {
    return html('details', {class: 'card'}, html('summary', {}, _('How to write a game')),
        html('p', {class: 'quiet'}, _('The format is that of Fairy-Stockfish’s variants.ini, with one ' +
            'option on a line. Plywise’s docs/variants.md has them all.')),
        html('dl', {class: 'options'}, OPTIONS.flatMap(([text, words]) =>
            [html('dt', {}, text), html('dd', {}, _(words))])));
}

export class Design {
    element = html('div', {class: 'design'});
    #tools = html('div');
    #choice = html('div', {class: 'row'});
    #trial = html('div');
    #findings = html('div');
    #sheet = new Sheet((text) => attempt(() => this.#typed(text)));
    /** @type {{text: string, section: string | null} | null} Someone's rules, shown in the draft's place. */
    #linked = null;
    /** The rules of the game on trial. */
    #tried = '';
    #context;
    /** @type {Draft} */
    #draft;
    #nextCheck;
    #nextTrial;
    #file;

    /** @param {Context} context */
    constructor(context) {
        const {signal} = context;
        this.#context = context;
        this.#nextCheck = latestOnly(signal);
        this.#nextTrial = latestOnly(signal);
        this.#file = fileInput(signal, FILE, (text) => this.#replace(text.replace(/\r\n?/g, '\n')));
        this.#draft = new Draft(EXAMPLES[0].text, () => attempt(() => this.#show()), signal);
    }

    async begin() {
        const {parameters, signal} = this.#context;
        const [text, section] = [parameters.get('rules'), parameters.get('game')];
        await this.#draft.load();
        if (text) {
            const own = await this.#sectionsOf(this.#draft.text, section, signal);
            const {name, rules} = own.sections[own.chosen];
            if (rules === text) {
                this.#draft.section = name;
            } else {
                this.#linked = {text, section};
            }
        }
        fill(this.element,
            html('div', {class: 'columns halves'},
                html('div', {class: 'cards'}, this.#tools, this.#sheet.element, optionsHelp()),
                html('div', {class: 'cards'}, this.#choice, this.#trial)),
            this.#findings, this.#file);
        await this.#show();
    }

    /**
     * Rules that are refused as a whole come as one section with no name.
     * @param {string} rules
     * @param {string | null} game
     * @param {AbortSignal} signal
     * @returns {Promise<Sections>}
     */
    async #sectionsOf(rules, game, signal) {
        const answer = await ask('sections', {rules, game}, signal).catch(asRefusal);
        return answer instanceof Refusal ? {sections: [{name: '', ...answer.answer}], chosen: 0} : answer;
    }

    async #show() {
        this.#sheet.show((this.#linked ?? this.#draft).text, {readOnly: this.#linked !== null});
        this.#drawTools();
        await this.#check(this.#nextCheck());
    }

    /** @param {string} text */
    async #typed(text) {
        const signal = this.#nextCheck();
        await Promise.all([this.#draft.edit(text), pause(TYPING_MILLISECONDS, signal)]);
        this.#drawTools();
        await this.#check(signal);
    }

    /**
     * @param {string} text
     * @param {string | null} section
     */
    async #replace(text, section = null) {
        this.#linked = null;
        const kept = this.#draft.replace(text, section);
        await Promise.all([this.#show(), kept.then(() => this.#drawTools())]);
    }

    #drawTools() {
        const linked = this.#linked;
        if (linked) {
            const back = () => {
                this.#linked = null;
                return this.#show();
            };
            const edit = () => this.#replace(linked.text, linked.section);
            refill(this.#tools, card(_('These rules came with a link'),
                html('p', {class: 'quiet'},
                    _('If you edit them, your own draft is kept among the earlier ones.')),
                html('div', {class: 'row'},
                    button(_('Edit them'), edit, {'data-key': 'edit'}),
                    button(_('Back to my draft'), back, {'data-key': 'back'}))));
            return;
        }
        const starts = [
            ...EXAMPLES.map(({text, title}) => [text, _(title)]),
            ...this.#draft.earlier.map((text) => [text, _('Earlier draft: {gist}', {gist: gistOf(text)})]),
        ];
        const options = [['', this.#draft.earlier.length > 0 ? _('Examples, drafts…') : _('Examples…')],
            ...starts.map(([, words], i) => [`${i}`, words])];
        refill(this.#tools, html('div', {class: 'row tools'},
            menu(_('Start from'), options, '', (i) => this.#replace(starts[Number(i)][0])),
            button(_('Upload'), () => this.#file.click(), {'data-key': 'upload'}),
            button(_('Download'), () => download('variants.ini', this.#sheet.text),
                {'data-key': 'download'})));
    }

    /** @param {AbortSignal} signal */
    async #check(signal) {
        const {text, section} = this.#linked ?? this.#draft;
        const {sections, chosen} = await this.#sectionsOf(text, section, signal);
        const options = sections.map(({name, error}) =>
            [name, error ? _('{name} (has a fault)', {name}) : name]);
        const faultsOf = (/** @type {Section[]} */ some) =>
            some.flatMap(({error, line}) => error ? [{error, line}] : []);
        this.#sheet.mark(faultsOf([sections[chosen], ...sections]));
        refill(this.#choice, sections.length > 1 &&
            menu(_('Section'), options, sections[chosen].name, (name) => this.#choose(name)));
        await this.#try(sections[chosen]);
        if (!this.#linked) {
            signal.throwIfAborted();
            writeAddress('design', {});
        }
    }

    /** @param {string} name */
    async #choose(name) {
        if (this.#linked) {
            this.#linked.section = name;
        }
        await Promise.all([this.#linked || this.#draft.choose(name), this.#check(this.#nextCheck())]);
    }

    /** @param {Section} section */
    async #try({name, rules}) {
        if (rules === this.#tried) {
            return;
        }
        const signal = this.#nextTrial();
        this.#tried = '';
        this.#trial.setAttribute('aria-busy', 'true');
        fill(this.#findings);
        /** @type {Game | Refusal | null} */
        const game = rules ? await ask('game', {game: name, rules}, signal).catch(asRefusal) : null;
        this.#trial.removeAttribute('aria-busy');
        if (!rules || !game || game instanceof Refusal) {
            fill(this.#trial, card(_('No game yet'), html('p', {class: 'quiet'}, game instanceof Refusal ?
                sentence(game.message) : _('It appears here once its rules are sound.')),
            game instanceof Refusal && button(_('Try again'), () => this.#show())));
            return;
        }
        this.#tried = rules;
        rememberRules(game.name, rules);
        dispatchEvent(new CustomEvent('gamedesigned', {detail: game}));
        const trial = new Trial({...this.#context, game, signal});
        fill(this.#trial, trial.element);
        fill(this.#findings, trial.findings);
        attempt(() => trial.begin());
    }
}
