// Text files that the user uploads, or drops on the page.
import {Refusal} from './api.js';
import {html} from './dom.js';
import {_} from './i18n.js';
import {attempt, notify, withdraw} from './notices.js';

/** A file that will not do, however often it is tried. */
class BadFile extends Error {}

/**
 * @param {File} file In UTF-8, or in UTF-16 with a byte order mark.
 * @param {number} kibibytes The most that it may have.
 */
async function readText(file, kibibytes) {
    if (file.size > kibibytes * 1024) {
        throw new BadFile(_('it is over {count} KiB', {count: kibibytes}));
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const mark = bytes[0] << 8 | bytes[1];
    const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
    const text = new TextDecoder(encoding).decode(bytes);
    if (text.includes('\0')) {
        throw new BadFile(_('it is not a text file'));
    }
    return text;
}

/**
 * A hidden input, whose click asks for a file.
 * @param {(file: File | undefined) => unknown} take
 * @param {string} [accept]
 */
export function filePicker(take, accept) {
    const input = html('input', {type: 'file', accept, hidden: true});
    input.addEventListener('change', () => {
        take(input.files?.[0]);
        input.value = '';
    });
    return input;
}

/**
 * A picker of text files. One that is dropped on the page is taken too.
 * @param {AbortSignal} signal Until this fires.
 * @param {{accept?: string, kibibytes: number}} kind
 * @param {(text: string) => unknown} take May throw a Refusal.
 */
export function fileInput(signal, {accept, kibibytes}, take) {
    const load = (/** @type {File | undefined} */ file) => file && attempt(async () => {
        try {
            withdraw('file');
            await take(await readText(file, kibibytes));
        } catch (error) {
            if (!(error instanceof BadFile || error instanceof Refusal)) {
                throw error;
            }
            notify(_('the file {name} was not loaded: {cause}', {name: file.name, cause: error.message}),
                {topic: 'file'});
        }
    });
    const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
    addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), {signal});
    addEventListener('drop', (event) => {
        if (hasFiles(event)) {
            event.preventDefault();
            load(event.dataTransfer?.files[0]);
        }
    }, {signal});
    return filePicker(load, accept);
}
