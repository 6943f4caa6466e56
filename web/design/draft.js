// The text that the designer is working on. Whatever takes its place, it is put by first.
import {read, update, watch} from '../store.js';
import {isExample} from './examples.js';

/** @typedef {{version: number, text: string, section: string | null, earlier: string[]}} Kept */

/** A later version takes another key, so that this one never overwrites what it cannot read. */
const [KEY, VERSION] = ['draft 1', 1];
const EARLIER_MAX = 20;

/**
 * @param {string[]} earlier The latest first.
 * @param {string} displaced
 * @param {string} text What is the draft now.
 */
function puttingBy(earlier, displaced, text) {
    return [...new Set([displaced, ...earlier])]
        .filter((each) => each !== text && each.trim() && !isExample(each)).slice(0, EARLIER_MAX);
}

export class Draft {
    text;
    /** @type {string | null} The name of the one that is looked at. */
    section = null;
    /** @type {string[]} */
    earlier = [];
    /** What was kept when this tab last read or wrote. Any other is another tab's work. */
    #seen = '';
    #writes = 0;

    /**
     * @param {string} firstText For a first visit.
     * @param {() => unknown} onOtherTab Called once another tab's change has been taken over.
     * @param {AbortSignal} signal
     */
    constructor(firstText, onOtherTab, signal) {
        this.text = firstText;
        watch(KEY, async () => await this.load() && onOtherTab(), signal);
    }

    /** Tells whether it took over what is kept. It does not if the user has typed meanwhile. */
    async load() {
        const writes = this.#writes;
        /** @type {Kept | undefined} */
        const kept = await read(KEY);
        if (!kept || writes !== this.#writes) {
            return false;
        }
        ({text: this.text, text: this.#seen, section: this.section, earlier: this.earlier} = kept);
        return true;
    }

    /** @param {string} text The draft as it has been edited. */
    edit(text) {
        this.text = text;
        return this.#write('');
    }

    /**
     * @param {string} text Something else altogether.
     * @param {string | null} section
     */
    replace(text, section = null) {
        const displaced = this.text;
        [this.text, this.section] = [text, section];
        return this.#write(displaced);
    }

    /** @param {string} section */
    choose(section) {
        this.section = section;
        return this.#write('');
    }

    /** @param {string} displaced */
    async #write(displaced) {
        const {text, section} = this;
        let seen = '';
        this.#writes++;
        const kept = await update(KEY, (/** @type {Kept | undefined} */ old) => {
            // The store may do this again much later.
            seen ||= this.#seen;
            const unseen = old && old.text !== seen ? old.text : '';
            const earlier = puttingBy(puttingBy(old?.earlier ?? [], unseen, text), displaced, text);
            return {version: VERSION, text, section, earlier};
        });
        [this.#seen, this.earlier] = [kept.text, kept.earlier];
    }
}
