// Pieces: a drawing from pieces.svg where the piece's name has one, and else a lettered disc.
import {svg} from '../dom.js';
import {_} from '../i18n.js';
import {vectorOf} from './layout.js';

/** @import {Piece} from '../types.js' */

/** These stand on a tile that points at the opponent. */
const ANIMALS = ['lion', 'giraffe', 'elephant', 'chick', 'rooster'];
const FIGURES = [
    'king', 'queen', 'rook', 'bishop', 'knight', 'pawn', 'musketeer', 'enemy', 'cross', 'nought', 'wall',
];
const NAMES_OF_LETTERS = new Map([['X', 'cross'], ['O', 'nought']]);

/** @param {Piece | null} piece */
export function isWall(piece) {
    return piece?.name === 'wall';
}

/** @param {Piece} piece Whether it is drawn on a tile, with all its moves. */
export function isAnimal(piece) {
    return ANIMALS.includes(piece.name?.toLowerCase() ?? '');
}

/** @param {string} name */
function picture(name) {
    return svg('use', {href: new URL(`../pieces.svg#${name}`, import.meta.url).href});
}

/**
 * A small arrowhead at the rim for each way that the piece steps, with a shaft if it slides.
 * @param {{direction: number, slides: boolean}} step
 * @param {number} reach
 * @param {number} cornerReach
 */
function stepMark({direction, slides}, reach, cornerReach) {
    const {x, y} = vectorOf(direction);
    const away = x && y ? cornerReach : reach;
    const transform = `translate(${x * away} ${y * away}) rotate(${direction * 45})`;
    const d = slides ? 'M0-7 5.5 0H2V6H-2V0H-5.5Z' : 'M0-4 4.6 3H-4.6Z';
    return svg('path', {class: 'step', d, transform});
}

/**
 * A piece, centred on the origin and nearly a cell wide.
 * @param {Piece} piece
 * @param {boolean} flipped
 */
export function drawPiece(piece, flipped) {
    const name = piece.name?.toLowerCase() ?? NAMES_OF_LETTERS.get(piece.symbol) ?? '';
    const steps = piece.steps.map((direction) => ({
        direction: flipped ? (direction + 4) % 8 : direction, slides: piece.slides.includes(direction),
    }));
    const group = svg('g', {class: `piece side-${piece.side}`});
    if (isAnimal(piece)) {
        const transform = (piece.side === 1) !== flipped ? 'rotate(180)' : null;
        group.append(svg('g', {transform}, picture('tile'), picture(name)),
            ...steps.map((step) => stepMark(step, 36, 32)));
    } else if (FIGURES.includes(name)) {
        group.append(picture(name));
    } else {
        group.append(picture('disc'), svg('text', {class: 'letter'}, name !== 'stone' && piece.symbol),
            ...steps.map((step) => stepMark(step, 30, 21)));
    }
    return group;
}

/**
 * A piece as a picture of its own, for menus and the rules.
 * @param {Piece} piece
 * @param {boolean} upright Even if it faces the other way on the board.
 */
export function pieceIcon(piece, upright = false) {
    return svg('svg', {class: 'icon', viewBox: '-50 -50 100 100', 'aria-hidden': 'true'},
        drawPiece(piece, upright && piece.side === 1));
}

/**
 * @param {Piece} piece
 * @param {string[]} sides
 */
export function pieceWords(piece, sides) {
    const name = piece.name ? _(piece.name) : piece.symbol;
    return isWall(piece) ? _('wall') : `${name} (${_(sides[piece.side])})`;
}
