// A field for rules, with numbered lines and its faults marked.
import {button} from '../controls.js';
import {html, refill} from '../dom.js';
import {_, sentence} from '../i18n.js';

/** @typedef {{error: string, line?: number | null}} Fault */

export class Sheet {
    #field = html('textarea', {
        'aria-label': _('The rules, as text'), 'aria-describedby': 'faults',
        spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off',
    });
    /** The same lines, unseen, behind the field: they give it its height, numbers and marks. */
    #lines = html('div', {class: 'lines', 'aria-hidden': 'true'});
    #faults = html('div', {class: 'faults', id: 'faults', 'aria-live': 'polite'});
    element = html('div', {class: 'sheet'},
        html('div', {class: 'paper'}, html('div', {}, this.#lines, this.#field)), this.#faults);

    /** @param {(text: string) => unknown} onInput */
    constructor(onInput) {
        this.#field.addEventListener('input', () => {
            this.#drawLines();
            onInput(this.#field.value);
        });
    }

    get text() {
        return this.#field.value;
    }

    /**
     * @param {string} text
     * @param {{readOnly: boolean}} options
     */
    show(text, {readOnly}) {
        this.#field.readOnly = readOnly;
        if (text !== this.text) {
            this.#field.value = text;
            this.mark([]);
        }
        this.#drawLines();
    }

    /** @param {Fault[]} faults A parent's fault comes again with each child, and is listed once. */
    mark(faults) {
        const lines = new Set(faults.map(({line}) => line));
        [...this.#lines.children].forEach((row, i) => row.classList.toggle('faulty', lines.has(i + 1)));
        this.#field.setAttribute('aria-invalid', `${faults.length > 0}`);
        const distinct = new Map(faults.map((fault) => [`${fault.line} ${fault.error}`, fault]));
        refill(this.#faults, [...distinct].map(([key, {error, line}]) => line ?
            button(_('Line {line}: {cause}', {line: `${line}`, cause: error}), () => this.#goTo(line),
                {'data-key': key}) :
            html('p', {}, sentence(error))));
    }

    #drawLines() {
        const texts = this.text.split('\n');
        const rows = [...this.#lines.children];
        rows.slice(texts.length).forEach((row) => row.remove());
        texts.forEach((text, i) => {
            const row = rows[i] ?? this.#lines.appendChild(html('div'));
            if (row.textContent !== text) {
                row.textContent = text;
            }
        });
    }

    /** @param {number} line */
    #goTo(line) {
        const texts = this.text.split('\n');
        const start = texts.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
        this.#field.focus({preventScroll: true});
        this.#field.setSelectionRange(start, start + (texts[line - 1]?.length ?? 0));
        this.#lines.children[line - 1]?.scrollIntoView({block: 'nearest'});
    }
}
