/**
 * `[[note#Heading|words]]` and `![[picture.png]]`. The document holds their source, so they are typed and saved like
 * any text. A mark tells the words from the markup, which the stylesheet hides.
 */
import type { Mark, MarkType, Node } from "prosemirror-model";
import type { Transaction } from "prosemirror-state";
import type { Construct, Drawing } from "../model/construct";
import { ATOM, flatText, isLink, isVerbatim } from "../model/schema";

const SYNTAX = `(!?\\[\\[)(?! *[|\\]])([^[\\]|\`\\n${ATOM}]{1,1000})(\\|[^[\\]\`\\n${ATOM}]{0,1000})?\\]\\]`;
const HERE = new RegExp(SYNTAX, "y");
const ANYWHERE = new RegExp(SYNTAX, "g");
const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;

export const wikiLink = {
  // After the rules for links and pictures, so that `[[1]](address)` stays a link. No link holds another.
  tokenizer: (md) =>
    md.inline.ruler.after("image", "wiki_link", (state, silent) => {
      HERE.lastIndex = state.pos;
      if (silent || state.linkLevel > 0 || !HERE.test(state.src) || HERE.lastIndex > state.posMax) return false;
      state.push("wiki_link", "", 0).content = state.src.slice(state.pos, HERE.lastIndex);
      state.pos = HERE.lastIndex;
      return true;
    }),
  ruleOpeners: { wiki_link: "![" },
  marks: {
    wikiLink: {
      attrs: { address: {}, part: {}, width: { default: null } },
      inclusive: false,
      code: true,
      toDOM: (mark) => draw(mark, {}),
      markdown: {
        kind: "notation",
        isAddress: true,
        openers: "![",
        read: {
          wiki_link(reader, token, type) {
            for (const { text, mark } of partsOf(token.content, type)) {
              reader.open(mark, reader.at);
              reader.show(text, reader.at + text.length);
              reader.close(reader.at);
            }
          },
        },
        delimiters: () => ["", ""],
      },
    },
  },
  markViews: { wikiLink: draw },
  normalise,
} satisfies Construct;

/** The markup before the words, the words or the picture's name, and the markup after. */
function partsOf(source: string, type: MarkType): { text: string; mark: Mark }[] {
  HERE.lastIndex = 0;
  const [, opener = "", written = "", tail = ""] = HERE.exec(source)!;
  const address = written.trim();
  const isPicture = opener === "![[" && PICTURE.test(address);
  const showsTail = !isPicture && /[^|\s]/.test(tail);
  const from = showsTail ? opener.length + written.length + 1 : opener.length;
  const to = showsTail ? source.length - 2 : from + written.length;
  const markup = type.create({ address, part: "markup" });
  const width = /\|(\d+)(?:x\d+)?(?:\||$)/.exec(tail)?.[1];
  const shown = type.create(isPicture ? { address, part: "picture", width } : { address, part: "words" });
  return [
    { text: source.slice(0, from), mark: markup },
    { text: source.slice(from, to), mark: shown },
    { text: source.slice(to), mark: markup },
  ];
}

/** Where the text of a block, which begins at `start`, has the form of a wiki link. */
export function wikiLinksIn(block: Node, start: number): { from: number; to: number; source: string }[] {
  return Array.from(flatText(block).matchAll(ANYWHERE), ({ 0: source, index }) => ({
    from: start + index,
    to: start + index + source.length,
    source,
  }));
}

function draw({ attrs }: Mark, drawing: Drawing, pending?: Promise<unknown>[]) {
  const dom = Object.assign(document.createElement("span"), { className: `pd-wiki-${attrs.part}`, spellcheck: false });
  if (attrs.part !== "picture" || !drawing.embedUrl) return { dom, contentDOM: dom };
  const contentDOM = dom.appendChild(document.createElement("span"));
  const drawn = drawing.embedUrl(attrs.address).then(async (src) => {
    if (!src) return;
    const image = Object.assign(document.createElement("img"), { src, alt: attrs.address });
    if (attrs.width) image.width = Number(attrs.width);
    await image.decode();
    dom.append(image);
  });
  // Without the picture its name is shown.
  const settled = drawn.catch(() => {});
  pending?.push(settled);
  return {
    dom,
    contentDOM,
    ignoreMutation: ({ type, target }: { type: string; target: unknown }) => type !== "selection" && target === dom,
  };
}

/** Marks what an edit made a wiki link, and unmarks what no longer is one. */
function normalise(tr: Transaction, block: Node, pos: number, around: { from: number; to: number }): void {
  const type = block.type.schema.marks.wikiLink;
  if (!block.isTextblock || !block.type.allowsMarkType(type)) return;
  if (!block.children.some((child) => child.text?.includes("[") || type.isInSet(child.marks))) return;
  const edit = { from: around.from + 1, to: around.to - 1 };
  const isEdited = (from: number, to: number) => edit.from < to && edit.to > from;
  const isMarked = (from: number, to: number) => tr.doc.rangeHasMark(from, to, type);
  const unmark = (from: number, to: number) => from < to && isMarked(from, to) && tr.removeMark(from, to, type);

  let end = pos + 1;
  for (const found of wikiLinksIn(tr.doc.nodeAt(pos)!, pos + 1)) {
    const { to } = found;
    let { from, source } = found;
    // What the file has escaped stays plain text, until its brackets are typed anew.
    if (source[0] === "!" && isMarked(from, to) && !isMarked(from, from + 1) && !isEdited(from, from + 1))
      [from, source] = [from + 1, source.slice(1)];
    const inner = { from: from + source.indexOf("[") + 2, to: to - 2 };
    const isTyped =
      isEdited(from, inner.from) || isEdited(inner.to, to) || (edit.from <= inner.from && edit.to >= inner.to);
    if (!isTyped && !isMarked(from, to)) continue;
    if (around.from <= to && around.to >= from && !markLink(tr, from, source, type)) continue;
    unmark(end, from);
    end = to;
  }
  unmark(end, pos + block.nodeSize - 1);
}

/** False where other markup rules it out. Formatting inside the brackets would end the link, so it goes around them. */
function markLink(tr: Transaction, from: number, source: string, type: MarkType): boolean {
  const to = from + source.length;
  const marks = tr.doc.slice(from, to).content.content.flatMap((child) => type.removeFromSet(child.marks));
  if (marks.some((mark) => isLink(mark) || isVerbatim(mark))) return false;
  const parts = partsOf(source, type);
  const formatting = type.removeFromSet(tr.doc.nodeAt(from + parts[0]!.text.length)!.marks);
  for (const mark of marks) if (!mark.isInSet(formatting)) tr.removeMark(from, to, mark);
  for (const mark of formatting) tr.addMark(from, to, mark);
  let at = from;
  for (const { text, mark } of parts) tr.addMark(at, (at += text.length), mark);
  return true;
}
