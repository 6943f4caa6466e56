// The frame of the page: the choice of game, the tabs, and following the address.
import {addressOf, holdAddress, readAddress} from './address.js';
import {ask, asRefusal, latestOnly, Refusal} from './api.js';
import {byId, fill, html, refill} from './dom.js';
import {_, N_} from './i18n.js';
import {attempt, notify, withdrawPassing} from './notices.js';
import {chooser} from './parts/chooser.js';
import {languageControls, takeUpLanguage} from './parts/language.js';
import {Design} from './tabs/design.js';
import {Explore} from './tabs/explore.js';
import {Games} from './tabs/games.js';
import {Matchboxes} from './tabs/matchboxes.js';
import {Play} from './tabs/play.js';
import {Puzzles} from './tabs/puzzles.js';
import {rememberRules, rulesOf} from './written.js';

/** @import {Family, Game} from './types.js' */

const TABS = [
    {name: 'play', label: N_('Play'), Tab: Play},
    {name: 'explore', label: N_('Explore'), Tab: Explore},
    {name: 'games', label: N_('Games'), Tab: Games},
    {name: 'puzzles', label: N_('Puzzles'), Tab: Puzzles},
    {name: 'matchboxes', label: N_('Matchboxes'), Tab: Matchboxes},
    {name: 'design', label: N_('Design'), Tab: Design},
];
/** The game that matchboxes were made for, should the visitor not have chosen one. */
const MATCHBOX_GAME = 'hexapawn';
/** What goes along from one game to the next. */
const SETTINGS = ['side', 'opponent', 'plies'];

const nextVisit = latestOnly(new AbortController().signal);
/** @type {Map<string, string>} Where each tab of each game was left. */
const leftAt = new Map();
/** @type {Family[]} */
let families = [];
let gameName = '';
let hasChosen = false;

function currentTab() {
    return TABS.find(({name}) => name === readAddress().tab) ?? TABS[0];
}

/** @param {string} tab Gives its key in `leftAt`. */
function place(tab, game = gameName) {
    return JSON.stringify([tab, game, rulesOf(game)]);
}

/**
 * @param {string[]} names
 * @param {string} [address]
 */
function fieldsOf(names, address) {
    const {parameters} = readAddress(address);
    return Object.fromEntries(names.map((name) => [name, parameters.get(name) ?? '']));
}

/** @param {string} tab */
function linkTo(tab) {
    const [from, left] = [currentTab().name, leftAt.get(place(tab))];
    const onBoard = fieldsOf(['kept', 'start', 'moves'], leftAt.get(place(from)) ?? '');
    // Explore takes up a game that is being played; a puzzle, only if it has no game of its own.
    const isBusy = left && Object.values(fieldsOf(['start', 'moves'], left)).some(Boolean);
    if (tab === 'explore' && (from === 'play' || !isBusy) && (onBoard.start || onBoard.moves)) {
        return addressOf(tab, {game: gameName, ...onBoard});
    }
    return tab === 'matchboxes' && !hasChosen ? `#${tab}` : left ?? addressOf(tab, {game: gameName});
}

function drawTabs() {
    refill(byId('tabs'), TABS.map((tab) => html('a', {
        href: linkTo(tab.name), 'aria-current': tab === currentTab() && 'page', 'data-key': tab.name,
    }, _(tab.label))));
}

/** @param {string} game */
function changeGame(game) {
    const tab = currentTab().name === 'design' ? 'play' : currentTab().name;
    const left = leftAt.get(place(tab, game));
    hasChosen = true;
    location.hash = left && fieldsOf(['moves'], left).moves ? left :
        addressOf(tab, {game, ...fieldsOf(SETTINGS)});
}

/** @param {Game} game */
function drawFrame(game) {
    gameName = game.name;
    document.title = `${_(game.title)} · ${_(currentTab().label)} · Plywise`;
    byId('tabs').setAttribute('aria-label', _('Things to do'));
    refill(byId('chooser'), chooser(families, game, changeGame));
    refill(byId('footer'), languageControls(visit));
    drawTabs();
    const current = /** @type {HTMLElement} */ (byId('tabs').querySelector('[aria-current]'));
    byId('tabs').scrollLeft = current.offsetLeft + (current.offsetWidth - innerWidth) / 2;
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
async function openGame(parameters, signal) {
    const [name, rules] = ['game', 'rules'].map((field) => parameters.get(field) || undefined);
    const usual = {game: currentTab().name === 'matchboxes' ? MATCHBOX_GAME : families[0].default};
    if (!name && !rules) {
        return ask('game', usual, signal);
    }
    const game = await ask('game', {game: name, ...rules && {rules}}, signal).catch(asRefusal);
    if (!(game instanceof Refusal)) {
        if (rules) {
            rememberRules(game.name, rules);
        }
        return game;
    }
    // Design shows what is wrong with rules itself.
    if (!rules || currentTab().name !== 'design') {
        const mend = () => (location.hash = addressOf('design', {game: name, rules}));
        holdAddress();
        notify(game.message, {offer: rules ? [_('Show the text'), mend] : [_('Try again'), visit]});
        ['start', 'moves', 'kept'].forEach((field) => parameters.delete(field));
    }
    return ask('game', usual, signal);
}

async function visit() {
    const signal = nextVisit();
    const main = byId('tab');
    const {parameters} = readAddress();
    withdrawPassing();
    main.setAttribute('aria-busy', 'true');
    main.inert = true;
    try {
        if (families.length === 0) {
            families = (await ask('games', {}, signal)).games;
            // A game written as text is named for its rules, and was asked for on the command line.
            hasChosen = parameters.has('game') || parameters.has('rules') || families[0].name.includes('@');
        }
        const game = await openGame(parameters, signal);
        const tab = new (currentTab().Tab)({game, parameters, signal});
        drawFrame(game);
        fill(main, tab.element);
        main.inert = false;
        await tab.begin();
    } finally {
        if (!signal.aborted) {
            main.setAttribute('aria-busy', 'false');
        }
    }
}

/** If its words cannot be had, the page begins in English. */
async function begin() {
    try {
        await takeUpLanguage();
    } finally {
        attempt(visit);
    }
}

addEventListener('hashchange', () => attempt(visit));
addEventListener('addresswritten', (event) => {
    leftAt.set(place(currentTab().name), /** @type {CustomEvent} */ (event).detail);
    drawTabs();
});
addEventListener('gamedesigned', (event) => {
    hasChosen = true;
    drawFrame(/** @type {CustomEvent} */ (event).detail);
});
attempt(begin);
