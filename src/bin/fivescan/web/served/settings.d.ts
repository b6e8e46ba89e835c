// The server makes `settings.js` from the library's lists.

/** The name of each filter, with its values where they are few. */
export const FILTERS: Map<string, string[]>;

export const RULES: string[];

/** The formats that can be read. */
export const FORMATS: string[];
