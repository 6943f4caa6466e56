// A list of moves.
import {button} from '../controls.js';
import {html} from '../dom.js';

/**
 * Numbered moves in a box that scrolls to the current one.
 * @param {string[]} moves
 * @param {{first?: number, current?: number, own?: number, go?: (ply: number) => unknown}} options
 *     The plies are counted from `first`; those after `own` are a variation; with `go` each is a button.
 */
export function moveList(moves, {first = 1, current, own = Infinity, go} = {}) {
    const list = html('ol', {class: 'line', tabindex: go ? null : 0}, moves.map((move, i) => {
        const ply = first + i;
        const item = go ? button(move, () => go(ply), {'data-key': ply}) : html('span', {}, move);
        return html('li', {
            'data-ply': ply, 'aria-current': ply === current && 'step', class: ply > own && 'varied',
        }, item);
    }));
    requestAnimationFrame(() => {
        const item = list.querySelector('[aria-current]');
        list.scrollTop = item instanceof HTMLElement ? item.offsetTop - list.clientHeight / 2 : 0;
    });
    return list;
}
