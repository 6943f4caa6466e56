// A worker. Its first message is the compiled module, and each later one a Job, pieces or 'solve'.
import {Engine} from './engine.js';

/** @type {Promise<Engine> | undefined} */
let starting;

addEventListener('message', async ({data}) => {
    try {
        const engine = await (starting ??= Engine.start(data));
        if (data === 'solve') {
            postMessage({outcome: engine.solve((progress) => postMessage({progress}))});
        } else if (Array.isArray(data)) {
            engine.lend(data);
        } else if (data.route !== undefined) {
            postMessage({outcome: engine.answer(data)});
        }
    } catch (error) {
        postMessage({failure: `${error}`});
    }
});
