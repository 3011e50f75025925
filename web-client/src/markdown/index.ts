/** The editor's Markdown: the constructs of `syntax`, read by `read` and written by `write`. */
import { schemaOf } from "./model/schema";
import { parseFile, parseText } from "./read/blocks";
import { Tokenizer } from "./read/tokenizer";
import { CONSTRUCTS } from "./syntax";

export const schema = schemaOf(CONSTRUCTS);
export const { nodes, marks } = schema;

// Made while the chunk loads, so that opening a text does not wait for it.
Tokenizer.of(schema);

/** Reads a whole file. Throws `TooComplex`. */
export const parse = (text: string) => parseFile(text, schema);

/** Reads text that has no front matter, such as a paste. Throws `TooComplex`. */
export const parseBody = (text: string) => parseText(text, schema);
