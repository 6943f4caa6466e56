// scripts/make-site.py writes contents.js, which tells what this version of the site has.

export const PUBLISHED: {
    game: string,
    /** Where the library looks for the table. */
    path: string,
    /** Where its pieces are, from the site's root. */
    folder: string,
    /** Of the pieces. The first and the last are given here, in base 64. */
    sizes: number[],
    head: string,
    tail: string,
}[];

export const CATALOGUES: {path: string, size: number, crc: number}[];
