// A fragment of Markdown without its markup. It may begin or end inside any construct, so no parser can read it.
import type { SourceRange } from "../markdown/model/source";

const MARKUP = new RegExp(
  [
    /\\([!-/:-@[-`{-~])/,
    /(?<=\n)(?:[ \t>]*(?:[-*+]|\d+[.)]|#{1,6}) +(?:\[[ xX]\] )?|[ \t]*>[ \t>]*|[ \t]*\| *)/,
    / ?\|(?=\r|\n|$)/,
    /\]\([^)\s]{0,2000}(?:\)|$)|!?\[(?=[^\]\n]{0,200}\]\()/,
    /(?<![\p{L}\p{N}*_])[*_]+(?=[^\s*_])|(?<=[^\s*_])[*_]+(?![\p{L}\p{N}*_])|\*\*|`+/u,
    // Any other mark: a doubled symbol on each side of some words.
    /(?<![\p{L}\p{N}])(?<open>\p{Sm})\k<open>(?=\S.{0,200}\k<open>{2})/u,
    /(?<close>\p{Sm})\k<close>(?<=(?<![\p{L}\p{N}])\k<close>{2}\S.{0,200}\k<close>{2})/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** Where the markup is. A bullet or a heading's sign at the very start counts only if the fragment `opensLine`. */
export function markupIn(markdown: string, opensLine: boolean): SourceRange[] {
  return Array.from(`${opensLine ? "\n" : " "}${markdown}`.matchAll(MARKUP), ({ 0: found, 1: escaped, index }) => ({
    start: Math.max(0, index - 1),
    end: index - 1 + (escaped ? 1 : found.length),
  }));
}

/** A range of `markdown` without the `markup`. */
export function wordsIn(markdown: string, markup: readonly SourceRange[], { start, end }: SourceRange): string {
  let words = "";
  let copied = start;
  for (const cut of markup.filter((cut) => cut.end > start && cut.start < end)) {
    words += markdown.slice(copied, Math.max(copied, cut.start));
    copied = cut.end;
  }
  return words + markdown.slice(copied, end);
}

export const plain = (markdown: string) =>
  wordsIn(markdown, markupIn(markdown, false), { start: 0, end: markdown.length });

export const collapsed = (words: string) => words.replace(/\s+/g, " ").trim();

/** One line of at most `length` characters. */
export function excerpt(markdown: string, length: number): string {
  const head = markdown.slice(0, length * 4);
  const line = collapsed(plain(head));
  const characters = Array.from(line || head.trim());
  const cut = characters.length > length || markdown.length > head.length;
  return characters.slice(0, length).join("").trimEnd() + (cut ? "…" : "");
}
