// The server half's limits, known here so that nothing is sent only to be refused.

/** Of a document's file, and of a picture. */
export const MOST_BYTES = 1024 * 1024;
/** Of a new document, in characters. */
export const LONGEST_TITLE = 200;
