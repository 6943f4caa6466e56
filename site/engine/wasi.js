// The calls of WASI preview 1 that the library makes: files on a Disk, a clock and random bytes.
// Each returns an errno, or nothing for success.
import {Folder, OwnFile} from './disk.js';

/** @import {Disk, Entry, LentFile} from './disk.js' */
/** @import {Memory} from './memory.js' */
/** @typedef {{path: string, entry: Entry, offset: number, appends: boolean}} Opened */

const [AGAIN, BADF, EXIST, INVAL, NOENT, NOSYS, NOTEMPTY, ROFS] = [6, 8, 20, 28, 44, 52, 55, 69];
const [CREATE, EXCLUSIVE, TRUNCATE, APPEND] = [1, 4, 8, 1];
const [FOLDER, FILE] = [3, 4];
const ROOT = 3;

export class Wasi {
    #memory;
    #disk;
    /** @type {(Opened | null)[]} By their descriptors. The standard streams lead nowhere. */
    #opened;

    /**
     * @param {Memory} memory
     * @param {Disk} disk
     */
    constructor(memory, disk) {
        this.#memory = memory;
        this.#disk = disk;
        this.#opened = [new OwnFile(), new OwnFile(), new OwnFile(), new Folder()]
            .map((entry) => ({path: '', entry, offset: 0, appends: false}));
    }

    /** @param {Opened} opened */
    #number(opened) {
        const free = this.#opened.indexOf(null);
        return free < 0 ? this.#opened.push(opened) - 1 : (this.#opened[free] = opened, free);
    }

    /** @param {number} fd */
    #at(fd) {
        return /** @type {Opened} */ (this.#opened[fd]);
    }

    /** @type {(folder: number, text: number, size: number) => string} */
    #path = (folder, text, size) => `${this.#at(folder).path}/${this.#memory.text(text, size)}`
        .split('/').filter((name) => name && name !== '.').join('/');

    /** @type {(entry: Entry | undefined, out: number) => number | void} */
    #describe = (entry, out) => {
        if (!entry) {
            return NOENT;
        }
        const [kind, time] = [entry instanceof Folder ? FOLDER : FILE, entry.inode * 1e9];
        this.#memory.setLongs(out, 0, entry.inode, kind, 1, entry.size, time, time, time);
    };

    /** @type {(list: number, count: number) => Uint8Array[]} */
    #buffers = (list, count) => Array.from({length: count}, (each, i) => list + 8 * i)
        .map((item) => this.#memory.bytes(this.#memory.word(item), this.#memory.word(item + 4)));

    /** @type {(fd: number) => number} */
    duplicate = (fd) => this.#number(this.#at(fd));

    /** @type {Record<string, (...parameters: any[]) => number | void>} */
    #paths = {
        path_open: (folder, lookup, text, size, how, rights, inherited, flags, out) => {
            const path = this.#path(folder, text, size);
            const old = this.#disk.entries.get(path);
            if (old ? how & EXCLUSIVE : !(how & CREATE)) {
                return old ? EXIST : NOENT;
            }
            const entry = !old || how & TRUNCATE ? new OwnFile() : old;
            this.#disk.entries.set(path, entry);
            this.#memory.setWord(out, this.#number({path, entry, offset: 0, appends: !!(flags & APPEND)}));
        },
        path_filestat_get: (folder, lookup, text, size, out) =>
            this.#describe(this.#disk.entries.get(this.#path(folder, text, size)), out),
        path_create_directory: (folder, text, size) => {
            const path = this.#path(folder, text, size);
            return this.#disk.entries.has(path) ? EXIST : void this.#disk.entries.set(path, new Folder());
        },
        path_unlink_file: (folder, text, size) =>
            this.#disk.entries.delete(this.#path(folder, text, size)) ? 0 : NOENT,
        path_remove_directory: (folder, text, size) =>
            this.#disk.namesIn(this.#path(folder, text, size)).length ? NOTEMPTY :
                this.#paths.path_unlink_file(folder, text, size),
        path_rename: (folder, text, size, newFolder, newText, newSize) => {
            const entry = this.#disk.entries.get(this.#path(folder, text, size));
            if (!entry) {
                return NOENT;
            }
            this.#paths.path_unlink_file(folder, text, size);
            this.#disk.entries.set(this.#path(newFolder, newText, newSize), entry);
        },
        path_readlink: () => INVAL,
        path_link: () => NOSYS,
    };

    /** @type {Record<string, (opened: Opened, ...parameters: any[]) => number | void>} */
    #descriptors = {
        fd_pread: ({entry}, list, count, offset, out) => {
            // A read may be short, so the first buffer with any room will do.
            const buffer = this.#buffers(list, count).find(({length}) => length) ?? new Uint8Array(0);
            const bytes = /** @type {OwnFile | LentFile} */ (entry).read(Number(offset), buffer.length);
            if (!bytes) {
                return AGAIN;
            }
            buffer.set(bytes);
            this.#memory.setWord(out, bytes.length);
        },
        fd_read: (opened, list, count, out) =>
            this.#descriptors.fd_pread(opened, list, count, opened.offset, out) ??
                void (opened.offset += this.#memory.word(out)),
        fd_write: (opened, list, count, out) => {
            if (!(opened.entry instanceof OwnFile)) {
                return ROFS;
            }
            const start = opened.offset = opened.appends ? opened.entry.size : opened.offset;
            for (const buffer of this.#buffers(list, count)) {
                opened.entry.write(opened.offset, buffer);
                opened.offset += buffer.length;
            }
            this.#memory.setWord(out, opened.offset - start);
        },
        fd_seek: (opened, distance, whence, out) => {
            opened.offset = [0, opened.offset, opened.entry.size][whence] + Number(distance);
            this.#memory.setLongs(out, opened.offset);
        },
        fd_filestat_get: ({entry}, out) => this.#describe(entry, out),
        fd_filestat_set_size: ({entry}, size) => entry instanceof OwnFile ? entry.resize(Number(size)) : ROFS,
        fd_fdstat_get: ({entry, appends}, out) =>
            this.#memory.setLongs(out, (entry instanceof Folder ? FOLDER : FILE) | +appends << 16, -1, -1),
        fd_fdstat_set_flags: (opened, flags) => void (opened.appends = !!(flags & APPEND)),
        fd_sync: () => {},
        fd_datasync: () => {},
        // A cookie is an inode, so that files may be removed between calls.
        fd_readdir: ({path}, buffer, size, cookie, out) => {
            const rest = this.#disk.namesIn(path).map((name) => ({
                name: new TextEncoder().encode(name),
                inode: /** @type {Entry} */ (this.#disk.entries.get(`${path}/${name}`)).inode,
            })).filter(({inode}) => inode > cookie).sort((a, b) => a.inode - b.inode);
            const records = rest.flatMap(({name, inode}) =>
                [...new Uint8Array(Uint32Array.of(inode, 0, inode, 0, name.length, 0).buffer), ...name]);
            this.#memory.bytes(buffer, size).set(records.slice(0, size));
            this.#memory.setWord(out, Math.min(size, records.length));
        },
    };

    /** @type {Record<string, (...parameters: any[]) => number | void>} */
    calls = {
        ...this.#paths,
        ...Object.fromEntries(Object.entries(this.#descriptors).map(([name, call]) =>
            [name, (fd, ...rest) => this.#opened[fd] ? call(this.#at(fd), ...rest) : BADF])),
        fd_close: (fd) => this.#opened[fd] ? void (this.#opened[fd] = null) : BADF,
        fd_prestat_get: (fd, out) => fd === ROOT ? this.#memory.setLongs(out, 2 ** 32) : BADF,
        fd_prestat_dir_name: (fd, out) => this.#memory.bytes(out, 1).set(new TextEncoder().encode('/')),
        environ_sizes_get: (count, size) => [count, size].forEach((out) => this.#memory.setWord(out, 0)),
        environ_get: () => {},
        clock_time_get: (clock, precision, out) =>
            this.#memory.setLongs(out, Math.round(1e6 * (clock === 0 ? Date.now() : performance.now()))),
        random_get: (out, size) => void crypto.getRandomValues(this.#memory.bytes(out, size)),
        poll_oneoff: () => NOSYS,
        proc_exit: (status) => {
            throw new Error(`the library ended with status ${status}`);
        },
    };
}
