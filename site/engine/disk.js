// A worker's files, in memory: those that the library writes, and those that the page lends it.

/**
 * @typedef {{path: string, stamp: string, starts: number[]}} Listing A file that the page has. It
 *     begins a piece at each of `starts` but the last, which is its size.
 * @typedef {{path: string, number: number}} Want
 * @typedef {Want & {bytes: Uint8Array}} Piece
 */

let lastInode = 0;

export class Entry {
    inode = ++lastInode;
    size = 0;
}

export class Folder extends Entry {}

export class OwnFile extends Entry {
    #bytes = new Uint8Array(0);
    isHandedOver = false;

    /**
     * @param {number} offset
     * @param {number} count
     */
    read(offset, count) {
        return this.#bytes.subarray(offset, Math.min(offset + count, this.size));
    }

    /**
     * @param {number} offset
     * @param {Uint8Array} bytes
     */
    write(offset, bytes) {
        this.resize(Math.max(this.size, offset + bytes.length));
        this.#bytes.set(bytes, offset);
    }

    /** @param {number} size */
    resize(size) {
        if (size > this.#bytes.length) {
            const larger = new Uint8Array(Math.max(size, 2 * this.#bytes.length));
            larger.set(this.#bytes);
            this.#bytes = larger;
        }
        this.#bytes.fill(0, size, this.size);
        this.size = size;
    }
}

export class LentFile extends Entry {
    /** @type {Map<number, Uint8Array>} */
    pieces = new Map();

    /**
     * @param {Listing} listing
     * @param {(want: Want) => void} want
     */
    constructor(listing, want) {
        super();
        this.listing = listing;
        this.want = want;
        this.size = listing.starts[listing.starts.length - 1];
    }

    /**
     * Reads no further than a piece's end. If that piece is not here, asks for it and gives null.
     * @param {number} offset
     * @param {number} count
     */
    read(offset, count) {
        const {path, starts} = this.listing;
        let number = 0;
        for (let step = 2 ** Math.floor(Math.log2(starts.length)); step >= 1; step /= 2) {
            number += starts[number + step] <= offset ? step : 0;
        }
        const piece = offset < this.size ? this.pieces.get(number) : new Uint8Array(0);
        if (!piece) {
            this.want({path, number});
            return null;
        }
        return piece.subarray(offset - starts[number]).subarray(0, count);
    }
}

export class Disk {
    /** @type {Map<string, Entry>} By their paths, which do not begin with a slash. */
    entries = new Map([['', new Folder()]]);
    bytesLent = 0;
    #want;

    /** @param {(want: Want) => void} want Hears of each read that fails for want of a piece. */
    constructor(want) {
        this.#want = want;
    }

    /** @param {Listing[]} listings All that the page has now. A new stamp is a new file. */
    borrow(listings) {
        const stamps = new Map(listings.map(({path, stamp}) => [path, stamp]));
        for (const [path, entry] of this.entries) {
            if (entry instanceof LentFile ? entry.listing.stamp !== stamps.get(path) : stamps.has(path)) {
                this.entries.delete(path);
            }
        }
        for (const listing of listings.filter(({path}) => !this.entries.has(path))) {
            this.entries.set(listing.path, new LentFile(listing, this.#want));
        }
    }

    /** @param {Piece} piece */
    fillIn({path, number, bytes}) {
        const file = this.entries.get(path);
        if (file instanceof LentFile && !file.pieces.has(number)) {
            file.pieces.set(number, bytes);
            this.bytesLent += bytes.length;
        }
    }

    /** @param {string} folder */
    namesIn(folder) {
        return [...this.entries.keys()].filter((path) => path.startsWith(`${folder}/`))
            .map((path) => path.slice(folder.length + 1)).filter((name) => !name.includes('/'));
    }

    /** The tables that have been written since this was last asked. */
    handOverTables() {
        return [...this.entries].flatMap(([path, file]) => {
            if (!(file instanceof OwnFile) || file.isHandedOver || !/\.pwt(\.exact)?$/.test(path)) {
                return [];
            }
            file.isHandedOver = true;
            return [{path, bytes: file.read(0, file.size).slice()}];
        });
    }
}
