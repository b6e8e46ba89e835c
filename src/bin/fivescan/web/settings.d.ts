// The server makes `settings.js` from the library's list of filters.

/** The name of each filter, with its values where they are few. */
export const FILTERS: Map<string, string[]>;
