import { replacementBetween } from "../../lib/strings";

/** With more of what both sides share, a narrow page would not show the two together. */
const CONTEXT_CHARACTERS = 50;

/** The whole words of `text` from its first difference from `other` to the last, with a little before and after. */
export function differing(text: string, other: string): [string, string, string] {
  let { start, end } = replacementBetween(text, other);
  const inWord = (at: number) => /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u.test(text.charAt(at));
  while (start > 0 && inWord(start - 1)) start--;
  while (inWord(end)) end++;
  const [from, to] = [Math.max(0, start - CONTEXT_CHARACTERS), end + CONTEXT_CHARACTERS];
  const [lead, tail] = [text.slice(from, start), text.slice(end, to)];
  return [
    from === 0 ? lead : lead.replace(/^(\S{0,20}\s|\p{Surrogate})?/u, "…"),
    text.slice(start, end),
    to >= text.length ? tail : tail.replace(/(\s\S{0,20}|\p{Surrogate})?$/u, "…"),
  ];
}
