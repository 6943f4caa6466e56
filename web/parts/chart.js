// The frame that the graphs share: rules with labels on the left, and a count along the bottom.
import {svg} from '../dom.js';
import {numeral} from '../i18n.js';

const [WIDTH, HEIGHT] = [400, 170];
const MARGIN = {left: 44, right: 14, top: 12, bottom: 34};

/**
 * A round distance that puts at most six ticks between 0 and `last`.
 * @param {number} last
 */
function tickDistance(last) {
    const power = 10 ** Math.floor(Math.log10(Math.max(last / 5, 1)));
    return [1, 2, 5].map((lead) => lead * power).find((step) => last / step <= 6) ?? 10 * power;
}

export class Chart {
    #last;

    /**
     * @param {string} description For those who cannot see it.
     * @param {{last: number, unit: string}} across From 0 to `last`.
     * @param {[number, string][]} rules Each at a height from 0 to 1, with its label.
     */
    constructor(description, {last, unit}, rules) {
        this.#last = Math.max(last, 1);
        const step = tickDistance(this.#last);
        const ticks = Array.from({length: Math.floor(this.#last / step) + 1}, (_, i) => i * step);
        const floor = this.y(0);
        this.element = svg('svg',
            {class: 'chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': description},
            rules.flatMap(([height, label]) => [
                svg('path', {class: 'rule', d: `M${this.x(0)} ${this.y(height)}H${this.x(this.#last)}`}),
                svg('text', {class: 'left', x: MARGIN.left - 8, y: this.y(height)}, label),
            ]),
            ticks.map((tick) => svg('text', {x: this.x(tick), y: floor + 12}, numeral(tick))),
            svg('text', {x: this.x(this.#last / 2), y: floor + 27}, unit));
    }

    /** @param {number} count */
    x(count) {
        return MARGIN.left + count / this.#last * (WIDTH - MARGIN.left - MARGIN.right);
    }

    /** @param {number} height */
    y(height) {
        return MARGIN.top + (1 - height) * (HEIGHT - MARGIN.top - MARGIN.bottom);
    }

    /**
     * The count that a click on the chart is nearest to.
     * @param {MouseEvent} event
     */
    countAt(event) {
        const {left, width} = this.element.getBoundingClientRect();
        const x = (event.clientX - left) / width * WIDTH;
        const count = Math.round((x - this.x(0)) / (this.x(1) - this.x(0)));
        return Math.min(Math.max(count, 0), this.#last);
    }

    /**
     * @param {number[][]} points Each is a count and a height.
     * @param {string} style
     */
    plot(points, style) {
        const corners = points.map(([count, height]) => `${this.x(count)},${this.y(height)}`);
        this.element.append(svg('polyline', {class: style, points: corners.join(' ')}));
    }

    /**
     * An upright line at a count.
     * @param {number} count
     */
    mark(count) {
        this.element.append(svg('path', {class: 'cursor', d: `M${this.x(count)} ${this.y(0)}V${this.y(1)}`}));
    }
}
