/** What the marks that stand between two like delimiters have in common. */
import type { MarkSyntax } from "../model/construct";
import type { Convention } from "../model/style";

/** `tag` begins the names of markdown-it's tokens for it. */
export function emphasis(tag: string, openers: string, delimiter: Convention<string>): MarkSyntax {
  return {
    kind: "emphasis",
    openers,
    read: {
      [`${tag}_open`]: (reader, { markup }, type) => reader.open(type.create(), reader.at + markup.length),
      [`${tag}_close`]: (reader, { markup }) => reader.close(reader.at + markup.length),
    },
    delimiters: (_, style) => [style.of(delimiter), style.of(delimiter)],
  };
}

/** This many stars or underscores, whichever are commoner nearby. */
export function starsOrUnderscores(length: number): Convention<string> {
  const opening = (char: string) => new RegExp(`(?<!\\S)[${char}]{${length}}\\p{L}`, "gu");
  return (style) => (style.count(opening("_")) > style.count(opening("*")) ? "_" : "*").repeat(length);
}
