/** Raw HTML, as a block or inline, is held and edited as its source, and drawn without anything that could run or load. */
import type { MarkType, Node } from "prosemirror-model";
import { Selection, type Command } from "prosemirror-state";
import { withoutHandlers } from "../../lib/html";
import { drawLater, element, lazily } from "../edit/figures";
import type { Construct, Drawn, Figure, InlineReader } from "../model/construct";
import { isParagraph, isRaw } from "../model/schema";
import { verbatimSource } from "../read/spelling";
import { writeRaw } from "../write/text-blocks";
import { drawPicture } from "./picture";

export const html = {
  nodes: {
    htmlBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      parseDOM: [{ tag: "pre.pd-html", priority: 60, preserveWhitespace: "full" }],
      toDOM: () => ["pre", { class: "pd-html", spellcheck: "false" }, 0],
      markdown: {
        kind: "raw",
        read: {
          html_block: (reader, token, type) =>
            reader.leaf(type.create(null, type.schema.text(token.content.replace(/\n$/, ""))), token),
        },
        textblocks: verbatimSource,
        write: writeRaw,
      },
    },
  },
  marks: {
    html: {
      inclusive: false,
      code: true,
      parseDOM: [{ tag: "span.pd-html" }],
      toDOM: () => ["span", { class: "pd-html", spellcheck: "false" }, 0],
      markdown: {
        kind: "raw",
        openers: "<",
        read: {
          html_inline(reader, { content }, type) {
            const end = reader.at + content.length;
            // A cell has no other way to break a line.
            if (reader.inCell && /^<br\s*\/?>$/i.test(content)) reader.showNode(type.schema.node("hardBreak"), end);
            else showSource(reader, end, type);
          },
        },
        delimiters: () => ["", ""],
      },
    },
  },
  editing: () => ({ commands: { details }, keys: { Backspace: stopAtSource(-1), Delete: stopAtSource(1) } }),
  figureOf: (block) => (block.type.name === "htmlBlock" ? drawBlock : undefined),
  drawOn: drawTags,
  transformPasted: keepScripts,
  normalise(tr, node, pos) {
    if (isRaw(node) && !/\S/.test(node.textContent)) tr.setNodeMarkup(pos, node.type.schema.nodes.paragraph);
  },
} satisfies Construct;

export function showSource(reader: InlineReader, to: number, html: MarkType): void {
  reader.open(html.create(), reader.at);
  reader.show(reader.text.slice(reader.at, to).replaceAll("\n", " "), to);
  reader.close(to);
}

/** Markdown has no superscript or subscript, and without them 10³ would be 103: their tags stay. */
function keepScripts(html: DocumentFragment): void {
  const source = (textContent: string) => element("span", { className: "pd-html", textContent });
  for (const script of html.querySelectorAll<HTMLElement>("sup, sub, span[style*=vertical-align]")) {
    const tag = script.matches("span") ? /^su[pb]/.exec(script.style.verticalAlign)?.[0] : script.localName;
    if (tag && script.textContent!.trim())
      script.replaceWith(source(`<${tag}>`), ...script.childNodes, source(`</${tag}>`));
  }
}

/** Joining words to HTML or a formula, whose source may be hidden, would spoil both. The caret crosses over instead. */
function stopAtSource(side: -1 | 1): Command {
  return (state, dispatch) => {
    const { $head, empty } = state.selection;
    if (!empty || !$head.parent.isTextblock || !$head.parent.content.size) return false;
    if ($head.pos !== (side < 0 ? $head.start() : $head.end())) return false;
    const $edge = state.doc.resolve(side < 0 ? $head.before() : $head.after());
    const neighbour = side < 0 ? $edge.nodeBefore : $edge.nodeAfter;
    if (!neighbour?.isTextblock || !neighbour.content.size || !(isRaw(neighbour) || isRaw($head.parent))) return false;
    dispatch?.(state.tr.setSelection(Selection.near($edge, side)).scrollIntoView());
    return true;
  };
}

/** Puts the caret's paragraph between the tags of a part that folds. */
const details: Command = (state, dispatch) => {
  const { $from } = state.selection;
  if (!isParagraph($from.parent)) return false;
  const source = (text: string) => state.schema.node("htmlBlock", null, state.schema.text(text));
  const tr = state.tr.insert($from.after(), source("</details>"));
  tr.insert($from.before(), source("<details>\n<summary></summary>"));
  dispatch?.(
    tr.setSelection(Selection.near(tr.doc.resolve($from.start() + "<details>\n<summary>".length))).scrollIntoView(),
  );
  return true;
};

// Drawing

/** Tags that format the words between them. Any other stays source, as the `<String>` of `Vec<String>` must. */
const PAIRED = /^<(\/?)(kbd|sub|sup|mark|b|strong|i|em|u|s|small|code)>$/i;
const TAG = /<!--[^]*?-->|<(?:[^>"']|"[^"]*"|'[^']*')*>/g;
const BLOCKS = "p div center h1 h2 h3 h4 h5 h6 blockquote pre hr ul ol li dl dt dd details summary figure figcaption";
const TABLES = "table caption thead tbody tfoot tr th td";
const INLINES = "a img br span kbd sub sup mark b strong i em u s del ins small code";
const ALLOWED = {
  ALLOWED_TAGS: [BLOCKS, TABLES, INLINES].join(" ").split(" "),
  ALLOWED_ATTR: "align alt colspan rowspan start open title width href src".split(" "),
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};
/** Longer HTML stays source. */
const MAX_DRAWN = 100_000;

const purify = lazily(async () => (await import("dompurify")).default);

/** HTML that shows nothing, such as a comment or a lone tag, leaves the figure empty, and so its source in sight. */
function drawing(tag: "div" | "span"): Figure {
  return (source, context) => {
    const figure = element(tag, { className: "pd-drawn-html" });
    if (source.length > MAX_DRAWN) return figure;
    return drawLater(figure, purify, context, ({ sanitize }) => {
      // It belongs to a document that loads nothing, until it is put into ours.
      const clean = sanitize(withoutHandlers(source), { ...ALLOWED, RETURN_DOM_FRAGMENT: true });
      if (!clean || (!clean.textContent!.trim() && !clean.querySelector("img, hr"))) return;
      for (const link of clean.querySelectorAll("a[href]")) {
        link.setAttribute("data-href", link.getAttribute("href")!);
        link.removeAttribute("href");
      }
      for (const image of clean.querySelectorAll("img")) {
        const [src, alt, width] = ["src", "alt", "width"].map((name) => image.getAttribute(name) ?? "");
        const picture = drawPicture(context.view.state.schema.node("picture", { src, alt }), context);
        if (width) picture.querySelector("img")?.setAttribute("width", width);
        image.replaceWith(picture);
      }
      figure.append(...clean.childNodes);
    });
  };
}

const drawBlock = drawing("div");
const drawImage = drawing("span");
const drawBreak: Figure = () => element("br");
const drawNothing: Figure = () => element("span");

export const hasPairedTags = (block: Node) => drawTags(block).some(({ attrs }) => attrs);

function drawTags(block: Node): Drawn[] {
  const drawn: Drawn[] = [];
  const open = new Map<string, Drawn>();
  block.forEach(({ text = "", marks }, offset) => {
    for (const { 0: tag, index } of block.type.schema.marks.html.isInSet(marks) ? text.matchAll(TAG) : []) {
      const range = { from: offset + index, to: offset + index + tag.length };
      const [, closes, name] = PAIRED.exec(tag.toLowerCase()) ?? [];
      const opening = open.get(name!);
      if (/^<(br|img)[\s/>]/i.test(tag)) drawn.push({ ...range, figure: /^<br/i.test(tag) ? drawBreak : drawImage });
      else if (name && !closes) open.set(name, range);
      else if (opening && open.delete(name!) && opening.to < range.from) {
        drawn.push({ ...opening, figure: drawNothing }, { ...range, figure: drawNothing });
        drawn.push({ from: opening.to, to: range.from, attrs: { nodeName: name } });
      }
    }
  });
  return drawn;
}
