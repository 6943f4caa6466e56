// The frame of the page: the choice of game, the tabs, and following the address.
import {addressOf, readAddress} from './address.js';
import {ask, latestOnly, Refusal} from './api.js';
import {button, menu} from './controls.js';
import {byId, fill, html, refill} from './dom.js';
import {attempt, notify, withdrawPassing} from './notices.js';
import {showRules} from './parts/rules.js';
import {Design} from './tabs/design.js';
import {Explore} from './tabs/explore.js';
import {Matchboxes} from './tabs/matchboxes.js';
import {Play} from './tabs/play.js';
import {Puzzles} from './tabs/puzzles.js';
import {rememberRules} from './written.js';

/** @import {Family, Game} from './types.js' */

const TABS = [
    {name: 'play', label: 'Play', Tab: Play},
    {name: 'explore', label: 'Explore', Tab: Explore},
    {name: 'puzzles', label: 'Puzzles', Tab: Puzzles},
    {name: 'matchboxes', label: 'Matchboxes', Tab: Matchboxes},
    {name: 'design', label: 'Design', Tab: Design},
];
/** The game that matchboxes were made for, should the visitor not have chosen one. */
const MATCHBOX_GAME = 'hexapawn';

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

/**
 * @param {string} tab
 * @param {string} game
 */
function addressFor(tab, game) {
    return leftAt.get(`${tab} ${game}`) ?? addressOf(tab, {game});
}

/** @param {string} tab */
function linkTo(tab) {
    const {parameters} = readAddress();
    const [start, moves] = ['start', 'moves'].map((name) => parameters.get(name) ?? '');
    if (tab === 'explore' && currentTab().name !== tab && (start || moves)) {
        return addressOf(tab, {game: gameName, start, moves});
    }
    const isBare = tab === 'matchboxes' && !hasChosen;
    return isBare ? `#${tab}` : addressFor(tab, gameName);
}

function drawTabs() {
    refill(byId('tabs'), TABS.map((tab) => html('a', {
        href: linkTo(tab.name), 'aria-current': tab === currentTab() && 'page', 'data-key': tab.name,
    }, tab.label)));
}

/** @param {Game} game */
function drawChooser(game) {
    const family = families.find(({name}) => name === game.name.split(':')[0]) ?? families[0];
    const sizes = family.sizes.includes(game.name) ? family.sizes : [game.name, ...family.sizes];
    /** @param {string} name */
    const open = (name) => {
        hasChosen = true;
        location.hash = addressFor(currentTab().name, name);
    };
    const isSide = game.name.endsWith(`:${game.view?.columns}`) && game.view?.rows === game.view?.columns;
    /** @param {string} name */
    const sizeWords = (name) => (name.split(':')[1] ?? name)
        .replace(/^(\d+)x(\d+)$/, '$1×$2').replace(/^\d+$/, isSide ? '$&×$&' : '$&');
    refill(byId('chooser'),
        menu('Game', families.map((each) => [each.default, each.title]), family.default, open),
        sizes.length > 1 && menu('Size', sizes.map((name) => [name, sizeWords(name)]), game.name, open),
        button('Rules', () => showRules(game), {'data-key': 'rules'}));
}

/**
 * @param {string | null} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
async function openGame(asked, signal) {
    const fallback = currentTab().name === 'matchboxes' ? MATCHBOX_GAME : families[0].default;
    try {
        const rules = readAddress().parameters.get('rules') ?? undefined;
        const game = await ask('game', rules ? {game: asked, rules} : {game: asked ?? fallback}, signal);
        if (rules) {
            rememberRules(game.name, rules);
        }
        return game;
    } catch (error) {
        if (!(error instanceof Refusal) || !asked) {
            throw error;
        }
        notify(error.message);
        return ask('game', {game: fallback}, signal);
    }
}

async function visit() {
    const signal = nextVisit();
    const main = byId('tab');
    const {parameters} = readAddress();
    withdrawPassing();
    main.setAttribute('aria-busy', 'true');
    try {
        if (families.length === 0) {
            families = (await ask('games', {}, signal)).games;
            // A game written as text is named for its rules, and was asked for on the command line.
            hasChosen = parameters.has('game') || families[0].name.includes('@');
        }
        const game = await openGame(parameters.get('game'), signal);
        const {label, Tab} = currentTab();
        const tab = new Tab({game, parameters, signal});
        gameName = game.name;
        document.title = `${game.title} · ${label} · Plywise`;
        drawChooser(game);
        drawTabs();
        fill(main, tab.element);
        await tab.begin();
    } finally {
        if (!signal.aborted) {
            main.setAttribute('aria-busy', 'false');
        }
    }
}

addEventListener('hashchange', () => attempt(visit));
addEventListener('gamedesigned', (event) => {
    const game = /** @type {CustomEvent<Game>} */ (event).detail;
    [gameName, hasChosen] = [game.name, true];
    drawChooser(game);
    drawTabs();
});
addEventListener('addresswritten', () => {
    leftAt.set(`${currentTab().name} ${gameName}`, location.hash);
    drawTabs();
});
attempt(visit);
