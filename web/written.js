// The games written as text that this visit has met. Requests and links carry their rules along.

/** @type {Map<string, string>} */
const texts = new Map();

/**
 * @param {string} game Its full name, which rules that differ only about history share.
 * @param {string} rules
 */
export function rememberRules(game, rules) {
    texts.set(game, rules);
}

/** @param {unknown} game */
export function rulesOf(game) {
    return texts.get(`${game}`);
}
