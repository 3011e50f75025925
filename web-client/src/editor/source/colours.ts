/** Markdown's syntax, as classes that `source.css` colours. */
import { defineLanguageFacet, Language, syntaxHighlighting } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";
import { GFM, parser, type MarkdownConfig } from "@lezer/markdown";

/** Without it, front matter would be coloured as a rule and a heading. */
const frontMatter: MarkdownConfig = {
  defineNodes: [{ name: "FrontMatter", block: true, style: tags.meta }],
  parseBlock: [
    {
      name: "FrontMatter",
      before: "HorizontalRule",
      parse(block, line) {
        if (block.lineStart > 0 || line.text.trimEnd() !== "---" || !/^[^\s#][^:]*:/.test(block.peekLine()))
          return false;
        let end = line.text.length;
        while (block.nextLine()) {
          end = block.lineStart + line.text.length;
          if (!/^(---|\.\.\.)\s*$/.test(line.text)) continue;
          block.nextLine();
          break;
        }
        block.addElement(block.elt("FrontMatter", 0, end));
        return true;
      },
    },
  ],
};

const LONGEST_PARAGRAPH = 4000;
const DEEPEST = 32;

/** The parser's time grows with the square of a paragraph's brackets and of a line's depth. Past the limits, text is plain. */
const limits: MarkdownConfig = {
  parseInline: [
    {
      name: "TooLong",
      before: "Escape",
      parse: (inline) => (inline.text.length > LONGEST_PARAGRAPH ? inline.end : -1),
    },
  ],
  parseBlock: [
    {
      name: "TooDeep",
      before: "IndentedCode",
      parse(block) {
        if (block.depth <= DEEPEST) return false;
        block.nextLine();
        return true;
      },
    },
  ],
};

export const colours = [
  new Language(defineLanguageFacet(), parser.configure([GFM, frontMatter, limits])),
  syntaxHighlighting(
    tagHighlighter([
      { tag: tags.heading, class: "pd-md-heading" },
      { tag: tags.strong, class: "pd-md-strong" },
      { tag: tags.emphasis, class: "pd-md-emphasis" },
      { tag: [tags.link, tags.url], class: "pd-md-link" },
      { tag: tags.monospace, class: "pd-md-code" },
      { tag: [tags.meta, tags.comment, tags.quote], class: "pd-md-aside" },
      { tag: [tags.processingInstruction, tags.contentSeparator, tags.atom, tags.escape], class: "pd-md-markup" },
    ]),
  ),
] as const;
