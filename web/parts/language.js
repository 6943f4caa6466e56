// The choice of language: the visitor's own if they have made one, and else the browser's.
import {menu} from '../controls.js';
import {html} from '../dom.js';
import {_, language, LANGUAGES, speak} from '../i18n.js';
import {read, update} from '../store.js';

const KEY = 'language';

export async function takeUpLanguage() {
    const chosen = await read(KEY);
    await speak(chosen ? [chosen] : navigator.languages);
}

/** @param {() => unknown} redraw */
export function languageControls(redraw) {
    const choose = async (/** @type {string} */ code) => {
        try {
            await speak([code]);
            await update(KEY, () => code);
        } finally {
            await redraw();
        }
    };
    return [
        menu(_('Language'), LANGUAGES.map(({code, name}) => [code, name]), language(), choose),
        language() !== 'en' && html('p', {class: 'quiet'},
            _('This language is model-translated, and no native speaker has checked it.')),
    ];
}
