// Words in the visitor's language, from the same gettext catalogues as the program's.

/** Each is named in itself. `form` picks among its catalogue's plurals. */
export const LANGUAGES = [
    {code: 'en', name: 'English', form: (/** @type {number} */ n) => Number(n !== 1)},
    {code: 'de', name: 'Deutsch', form: (/** @type {number} */ n) => Number(n !== 1)},
    {
        code: 'lv', name: 'Latviešu',
        form: (/** @type {number} */ n) => n % 10 === 1 && n % 100 !== 11 ? 0 : n ? 1 : 2,
    },
    {code: 'ja', name: '日本語', form: () => 0},
];
const [ENGLISH] = LANGUAGES;
const CATALOGUE_MAGIC = 0x950412de;

let current = ENGLISH;
/** @type {Map<string, string[]>} The forms of each message. */
let catalogue = new Map();

/** @param {ArrayBuffer} bytes A little-endian .mo file. */
function readCatalogue(bytes) {
    const view = new DataView(bytes);
    const word = (/** @type {number} */ offset) => view.getUint32(offset, true);
    if (word(0) !== CATALOGUE_MAGIC) {
        throw new Error('no catalogue');
    }
    const decoder = new TextDecoder();
    const forms = (/** @type {number} */ entry) =>
        decoder.decode(new Uint8Array(bytes, word(entry + 4), word(entry))).split('\0');
    const [count, originals, translations] = [word(8), word(12), word(16)];
    return new Map(Array.from({length: count},
        (each, i) => [forms(originals + 8 * i)[0], forms(translations + 8 * i)]));
}

export function language() {
    return current.code;
}

/** @param {readonly string[]} wishes Such as "de-AT", the dearest first. The default is English. */
export async function speak(wishes) {
    const [chosen = ENGLISH] = wishes.flatMap((wish) =>
        LANGUAGES.filter(({code}) => code === wish.toLowerCase().split('-')[0]));
    try {
        const address = new URL(`languages/${chosen.code}.mo`, import.meta.url);
        catalogue = chosen === ENGLISH ? new Map() :
            readCatalogue(await (await fetch(address)).arrayBuffer());
    } catch {
        throw new Error(_('the words of {language} could not be fetched', {language: chosen.name}));
    }
    current = chosen;
    document.documentElement.lang = chosen.code;
}

/** @param {number} number */
export function numeral(number) {
    return number.toLocaleString(current.code);
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} fields
 */
function filled(text, fields) {
    return text.replace(/\{(\w+)\}/g, (whole, name) => {
        const value = Object.hasOwn(fields, name) ? fields[name] : whole;
        return typeof value === 'number' ? numeral(value) : `${value}`;
    });
}

/**
 * Translates a message, or what the library gives in English: a title, a side, a piece, a reason.
 * @param {string} text
 * @param {Record<string, unknown>} fields For each {name} in it.
 */
export function _(text, fields = {}) {
    return filled((text && catalogue.get(text)?.[0]) || text, fields);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It fills {count}.
 * @param {Record<string, unknown>} fields
 */
export function n_(one, many, count, fields = {}) {
    const text = catalogue.get(one)?.[current.form(count)] ?? (count === 1 ? one : many);
    return filled(text, {count, ...fields});
}

/**
 * Marks a constant, which is translated where it is shown: the language is chosen later.
 * @param {string} text
 */
export function N_(text) {
    return text;
}

/** @param {string} text A message or a phrase, as the library words them. */
export function sentence(text) {
    const stop = /[.!?。…]$/.test(text) ? '' : current.code === 'ja' ? '。' : '.';
    // A move or a game's name, such as "a1-a2", keeps its case.
    return text.replace(/^\p{Ll}(?=\p{L}*([\s,]|$))/u, (letter) => letter.toUpperCase()) + stop;
}
