// CRC-32, as zlib has it. A browser's own hashes are not to be had over plain http.

const STEPS = Int32Array.from({length: 256}, (each, byte) =>
    Array(8).fill(0).reduce((crc) => crc >>> 1 ^ (crc & 1 ? 0xedb88320 : 0), byte));

/** @param {...Uint8Array} parts */
export function crc32(...parts) {
    let crc = -1;
    for (const part of parts) {
        for (let i = 0; i < part.length; i++) {
            crc = STEPS[(crc ^ part[i]) & 255] ^ crc >>> 8;
        }
    }
    return ~crc >>> 0;
}
