import { autolink } from "./autolink";
import { bold } from "./bold";
import { callout } from "./callout";
import { cjkEmphasis } from "./cjk-emphasis";
import { code } from "./code";
import { codeBlock } from "./code-block";
import { codeTools } from "./code-tools";
import { diagram } from "./diagram";
import { footnote } from "./footnote";
import { frontMatter } from "./front-matter";
import { hardBreak } from "./hard-break";
import { heading } from "./heading";
import { highlight } from "./highlight";
import { html } from "./html";
import { italic } from "./italic";
import { link } from "./link";
import { list } from "./list";
import { math } from "./math";
import { paragraph } from "./paragraph";
import { picture } from "./picture";
import { quote } from "./quote";
import { rule } from "./rule";
import { strikethrough } from "./strikethrough";
import { table } from "./table";
import { template } from "./template";
import { wikiLink } from "./wiki-link";

/** Every construct. The first block is the default one, and earlier marks are drawn around later ones. */
export const CONSTRUCTS = [
  paragraph,
  heading,
  quote,
  list,
  codeBlock,
  codeTools,
  diagram,
  rule,
  table,
  picture,
  hardBreak,
  link,
  italic,
  bold,
  strikethrough,
  highlight,
  cjkEmphasis,
  code,
  autolink,
  html,
  wikiLink,
  math,
  footnote,
  callout,
  template,
  frontMatter,
] as const;
