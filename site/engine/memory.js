// The module's memory. Its buffer is replaced whenever it grows, so no view of it is kept.

export class Memory {
    /** The module's own takes this one's place, once it has started. */
    source = new WebAssembly.Memory({initial: 0});

    /**
     * @param {number} address
     * @param {number} [size]
     */
    bytes(address, size) {
        return new Uint8Array(this.source.buffer, address, size);
    }

    /**
     * @param {number} address
     * @param {number} size By default, up to a NUL.
     */
    text(address, size = this.bytes(address).indexOf(0)) {
        return new TextDecoder().decode(this.bytes(address, size));
    }

    /** @param {number} address */
    word(address) {
        return new DataView(this.source.buffer).getUint32(address, true);
    }

    /**
     * @param {number} address
     * @param {number} value
     */
    setWord(address, value) {
        new DataView(this.source.buffer).setUint32(address, value, true);
    }

    /**
     * @param {number} address
     * @param {...number} values Each takes 64 bits.
     */
    setLongs(address, ...values) {
        const view = new DataView(this.source.buffer, address);
        values.forEach((value, i) => view.setBigInt64(8 * i, BigInt(value), true));
    }
}
