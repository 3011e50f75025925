/** Seeded texts made of bits of markup. */
import type { Random } from "../support/random";

const SCRAPS = [
  ...["\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "  ", "\t", "    ", "word", "a", "é", "🌱", "\u00a0", "\0"],
  ...["- ", "* ", "1. ", "> ", "# ", "- [ ] ", "```", "---", "===", "|", "| a | b |\n|-|-|\n", "[a]: /b\n", "[^1]: "],
  ...["*", "**", "_", "~~", "`", "[", "]", "[a]", "](b)", "![", "\\"],
  ...["&amp;", "&#32;", "&#x1F331;", "<b>", "<div>", "<!--", "-->", "<a:b>"],
  ...["$", "$$", "$a$", "\\(", "\\)", "\\[", "\\]", "==", "{{", "}}", "%%", ":::", "> [!NOTE]", "：", "字"],
];

export const scraps = (random: Random, most: number, more: string[] = []) =>
  Array.from({ length: random.below(most) }, () => random.pick([...SCRAPS, ...more])).join("");
