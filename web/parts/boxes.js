// Matchboxes: each has a position on its label, an arrow for each move, and the moves' beads.
import {moveLabel} from '../board/board.js';
import {drawGround, drawMove, drawPieces} from '../board/drawing.js';
import {heading, Layout, shifted, spotsOf, translate} from '../board/layout.js';
import {menu} from '../controls.js';
import {card, html, svg} from '../dom.js';
import {_, n_} from '../i18n.js';

/**
 * @import {Game, Move, View} from '../types.js'
 * @import {Report} from './machine.js'
 * @typedef {Move & {beads: number, colour: string, mark: string, rgb: string}} BoxedMove
 *
 * @typedef {object} Box
 * @property {number} step
 * @property {number} number
 * @property {number} side
 * @property {string} position
 * @property {View | null} view
 * @property {BoxedMove[]} moves
 */

const BOXES_OF_A_PAGE = 60;

/** @param {BoxedMove} move Once the colours run out, they come again with a number. */
export function colourWords({colour}) {
    return colour.replace(/^\D+?(?= \d|$)/, (name) => _(name));
}

/**
 * Gives an element a bead's colour, and an ink that can be read on it.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {BoxedMove} move
 */
function tinted(element, {rgb}) {
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(rgb.slice(at, at + 2), 16));
    element.style.setProperty('--bead', rgb);
    element.style.setProperty('--bead-ink', 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? '#111' : '#fff');
    return element;
}

/**
 * A move's arrow, lettered as its bead is.
 * @param {Layout} layout
 * @param {Box} box
 * @param {BoxedMove} move
 */
function drawBeadMove(layout, box, move) {
    const group = drawMove(layout, move.view, box.side, move.beads ? 'beaded' : 'beaded gone');
    const {source, target} = spotsOf(move.view, box.side);
    if (target) {
        const to = layout.centre(target);
        const from = source && move.view?.kind === 'step' && layout.centre(source);
        const at = from ? shifted(from, heading(from, to), 42) : to;
        group.append(svg('g', {class: 'tag', transform: translate(at)},
            svg('circle', {r: from ? 20 : 28}), svg('text', {}, move.beads ? move.mark : '✕')));
    }
    return tinted(group, move);
}

/**
 * @param {Game} game
 * @param {Box} box
 * @param {boolean} flipped
 */
function drawLabel(game, box, flipped) {
    if (!box.view) {
        return html('pre', {class: 'notation'}, box.position);
    }
    const layout = new Layout(box.view, {flipped, pushes: game.pushes, bare: true});
    const viewBox = layout.viewBox.join(' ');
    return svg('svg', {class: 'board', viewBox, role: 'img', 'aria-label': box.position},
        drawGround(layout, ['', '']), [...drawPieces(layout).values()],
        box.moves.map((move) => drawBeadMove(layout, box, move)));
}

/**
 * @param {BoxedMove} move
 * @param {string} style
 */
function drawBead(move, style) {
    const words = n_('{move}: {count} {colour} bead', '{move}: {count} {colour} beads', move.beads,
        {move: moveLabel(move), colour: colourWords(move)});
    const styles = move.beads ? style : `${style} gone`;
    return tinted(html('li', {class: styles, title: words, 'aria-label': words},
        html('span', {class: 'bead'}, move.beads ? move.mark : '✕'),
        move.beads > 1 && html('small', {}, move.beads)), move);
}

/**
 * @param {Game} game
 * @param {Box} box
 * @param {{flipped: boolean, bead?: number | null, style?: string}} options `style` is for the
 *     one bead that something has just happened to.
 */
export function drawBox(game, box, {flipped, bead = null, style = ''}) {
    const isEmpty = box.moves.every(({beads}) => beads === 0);
    return html('figure', {class: `box ${bead === null ? '' : 'noted'}`},
        html('figcaption', {}, _('Box {name}', {name: `${box.step}.${box.number}`}),
            isEmpty && html('small', {}, ' ', _('empty'))),
        drawLabel(game, box, flipped),
        html('ul', {class: 'beads'}, box.moves.map((move, i) => drawBead(move, i === bead ? style : ''))));
}

/**
 * @param {number} total
 * @param {number} skip
 * @param {(skip: number) => unknown} turnPage
 */
function pager(total, skip, turnPage) {
    const pages = Array.from({length: Math.ceil(total / BOXES_OF_A_PAGE)}, (each, page) => {
        const before = page * BOXES_OF_A_PAGE;
        const last = Math.min(before + BOXES_OF_A_PAGE, total);
        return [`${before}`, _('{first} to {last} of {total}', {first: before + 1, last, total})];
    });
    return pages.length > 1 &&
        html('div', {class: 'row'}, menu(_('Showing'), pages, `${skip}`, (page) => turnPage(Number(page))));
}

/**
 * A page of a machine's boxes, with those that have just changed pointed out.
 * @param {Game} game
 * @param {Report} report
 * @param {{flipped: boolean, skip: number, turnPage: (skip: number) => unknown}} options
 */
export function boxesCard(game, {steps, boxes, changes = []}, {flipped, skip, turnPage}) {
    const groups = steps.map(({step, boxes: count}) => {
        const drawn = boxes.filter((box) => box.step === step).map((box) => {
            const change = changes.find(({as_played: its}) => its.step === step && its.number === box.number);
            return drawBox(game, box, {flipped, bead: change?.bead});
        });
        return drawn.length > 0 && html('section', {class: 'step-group'},
            html('h3', {}, _('Step {step}', {step}),
                html('small', {}, ' · ', n_('{count} box', '{count} boxes', count))),
            html('div', {class: 'boxes'}, drawn));
    });
    return card(_('The boxes'), pager(steps.reduce((sum, step) => sum + step.boxes, 0), skip, turnPage),
        steps.length > 0 ? html('div', {class: 'steps'}, groups) : html('p', {class: 'quiet'},
            _('This game has too many positions to list: each box is made when it is first needed.')));
}
