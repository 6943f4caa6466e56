// Messages that stay in view, wherever the page is scrolled to. There is one for each topic.
import {byId, fill, html} from './dom.js';
import {_, sentence} from './i18n.js';

const NEWS_MILLISECONDS = 6000;

/** @typedef {[label: string, act: () => unknown]} Offer */

/** @type {Map<string, {element: HTMLElement, standing: boolean}>} */
const shown = new Map();
/** @type {Set<() => void>} Each resumes a request that failed. */
const waiting = new Set();

function draw() {
    const notices = byId('notice');
    fill(notices, [...shown.values()].map(({element}) => element));
    // So that what they cover can still be scrolled to.
    document.body.style.paddingBottom = shown.size ? `${notices.offsetHeight + 16}px` : '';
}

/** @param {string} topic */
export function withdraw(topic) {
    if (shown.delete(topic)) {
        draw();
    }
}

/** Takes away all but what is standing, as when the tab that it was about is left. */
export function withdrawPassing() {
    shown.forEach(({standing}, topic) => standing || withdraw(topic));
}

/**
 * @param {string} message
 * @param {{topic?: string, offer?: Offer, standing?: boolean, news?: boolean}} options A standing
 *     notice cannot be closed, for it holds until its cause is gone. News without an offer goes by itself.
 */
export function notify(message, {topic = '', offer, standing = false, news = false} = {}) {
    const control = (/** @type {Offer} */ [label, act]) => html('button', {
        type: 'button',
        click: () => {
            withdraw(topic);
            attempt(act);
        },
    }, label);
    const fades = news && !offer;
    const element = html('div', {class: news ? 'news' : 'trouble'}, html('p', {}, sentence(message)),
        offer && control(offer), !standing && !fades && control([_('Close'), () => {}]));
    shown.set(topic, {element, standing});
    draw();
    if (fades) {
        setTimeout(() => shown.get(topic)?.element === element && withdraw(topic), NEWS_MILLISECONDS);
    }
}

/**
 * Runs what the user asked for. If it fails, tells them and offers to run it again.
 * @param {() => unknown} action
 */
export async function attempt(action) {
    try {
        await action();
    } catch (error) {
        const {name, message, topic} = /** @type {Error & {topic?: string}} */ (error);
        if (name !== 'AbortError') {
            notify(message, {topic, offer: [_('Try again'), action]});
        }
    }
}

function resumeAll() {
    waiting.forEach((resume) => resume());
}

/**
 * Says why a request failed, and waits until the user tries again, the network is back or the
 * answer is no longer wanted.
 * @param {string} cause
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function awaitRetry(cause, signal) {
    return new Promise((resolve) => {
        const resume = () => {
            waiting.delete(resume);
            if (waiting.size === 0) {
                withdraw('failed request');
            }
            resolve();
        };
        waiting.add(resume);
        signal?.addEventListener('abort', resume, {once: true});
        notify(cause, {topic: 'failed request', offer: [_('Try again'), resumeAll], standing: true});
    });
}

addEventListener('online', resumeAll);
