/** The editor's Markdown: the constructs of `syntax`, read by `read` and written by `write`. */
import { schemaOf } from "./model/schema";
import { parseFile, parseText } from "./read/blocks";
import { CONSTRUCTS } from "./syntax";

export const schema = schemaOf(CONSTRUCTS);
export const { nodes, marks } = schema;

/** Reads a whole file. Throws `TooComplex`. */
export const parse = (text: string) => parseFile(text, schema);

/** Reads text that has no front matter, such as a paste. Throws `TooComplex`. */
export const parseBody = (text: string) => parseText(text, schema);

// The chunk loads while the list is shown. A first run compiles the parser then, and not when a text is opened.
parse(`# a

*a* **a** \`a\` [a](a "a") ![a](a) [a] <b>a</b> \\* &amp;
a

- a
  1. a

> a

| a |
| - |
| a |

~~~a
a
~~~

<p>a</p>

[a]: a
`);
