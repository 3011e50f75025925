// The server's limits, known here so that nothing is sent only to be refused.

/** Of a document's file, and of a picture. */
export const MAX_FILE_BYTES = 1024 * 1024;
export const MAX_WORD_BYTES = 50 * 1024 * 1024;
/** Of a new document, in characters. */
export const MAX_TITLE_LENGTH = 200;
/** Of a search, in characters. */
export const MAX_QUERY_LENGTH = 500;
/** Of the words that a comment is on, in characters. */
export const MAX_PASSAGE_LENGTH = 5000;
export const COMMENT_BYTES = 4096;
/** How far into a text its title is looked for. */
export const TITLE_WINDOW = 4096;
