import { autolink } from "./autolink";
import { bold } from "./bold";
import { code } from "./code";
import { codeBlock } from "./code-block";
import { diagram } from "./diagram";
import { footnote } from "./footnote";
import { hardBreak } from "./hard-break";
import { heading } from "./heading";
import { html } from "./html";
import { italic } from "./italic";
import { link } from "./link";
import { list } from "./list";
import { paragraph } from "./paragraph";
import { picture } from "./picture";
import { quote } from "./quote";
import { rule } from "./rule";
import { strikethrough } from "./strikethrough";
import { table } from "./table";
import { wikiLink } from "./wiki-link";

/** Every construct. The first block is the default one, and earlier marks are drawn around later ones. */
export const CONSTRUCTS = [
  paragraph,
  heading,
  quote,
  list,
  codeBlock,
  diagram,
  rule,
  table,
  picture,
  hardBreak,
  link,
  italic,
  bold,
  strikethrough,
  code,
  autolink,
  html,
  wikiLink,
  footnote,
];
