declare const VERSION: string;
/** The hash of each file that the page needs offline, by its path from the site's root. */
declare const FILES: Record<string, string>;
