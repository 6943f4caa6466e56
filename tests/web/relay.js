// Stands between the browser and the site's host, to count what passes and to spoil it.
import {once} from 'node:events';
import {createServer} from 'node:http';
import {buffer} from 'node:stream/consumers';

const PATH = '/games/plywise/';
const UPSTREAM = process.env.PLYWISE_SITE_URL;

export class Relay {
    /** Every path that was asked for, from the site's root. */
    asked = [];
    isOffline = false;
    /** Given a path and its reply's `status` and `body`, it may give others. */
    spoil = () => {};
    #edition;
    #sockets = new Set();
    #server = createServer((request, reply) => this.#pass(request, reply).catch(() => reply.destroy()))
        .on('connection', (socket) => this.#sockets.add(socket));
    #isRepublished = false;

    /** Runs `act` with a relay to one of the editions that tests/cli/test_web_page.py lays out. */
    static async to(edition, act) {
        const relay = new Relay();
        relay.#edition = edition;
        await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
        try {
            await act(relay);
        } finally {
            relay.#server.close();
            relay.#sockets.forEach((socket) => socket.destroy());
        }
    }

    url(hash = '', host = '127.0.0.1') {
        return `http://${host}:${this.#server.address().port}${PATH}${hash}`;
    }

    /** All that the browser has been sent, headers too. */
    get bytes() {
        return [...this.#sockets].reduce((sum, socket) => sum + socket.bytesWritten, 0);
    }

    get pieces() {
        return this.asked.filter((path) => path.startsWith('tables/'));
    }

    publish(edition) {
        this.#edition = edition;
        this.#isRepublished = true;
    }

    async #pass({url, headers}, response) {
        if (this.isOffline) {
            throw new Error('offline');
        }
        const path = url.replace(PATH, '');
        this.asked.push(path);
        // The editions were made in one second, so their dates cannot tell them apart.
        const since = !this.#isRepublished && headers['if-modified-since'];
        const reply = await fetch(new URL(`../${this.#edition}/${path}`, UPSTREAM),
            {headers: since ? {'if-modified-since': since} : {}});
        const sound = {status: reply.status, body: reply.body ? await buffer(reply.body) : Buffer.of()};
        const {status, body} = {...sound, ...this.spoil(path, sound)};
        response.writeHead(status, {...Object.fromEntries(reply.headers), 'content-length': body.length});
        response.end(body);
    }
}
