import type { Mark, Node, ResolvedPos } from "prosemirror-model";
import type { Command, EditorState } from "prosemirror-state";
import type { Construct } from "../model/construct";
import { destination } from "../model/links";
import { attribute, endOf, noteEnd } from "../read/tokenizer";
import { showSource } from "./html";

export const link = {
  tokenizer(md) {
    // Addresses are kept as written; the view decides which may be followed.
    md.validateLink = () => true;
    md.normalizeLink = md.normalizeLinkText = (address) => address;
    noteEnd(md, "link");
  },
  marks: {
    link: {
      attrs: { href: {}, title: { default: "" } },
      inclusive: false,
      excludes: "link autolink",
      parseDOM: [
        { tag: "a[data-href]", getAttrs: (dom) => ({ href: dom.dataset.href, title: dom.dataset.title ?? "" }) },
        { tag: "a[href]:not([href^='javascript:' i])", getAttrs: (dom) => ({ href: dom.getAttribute("href") }) },
      ],
      toDOM: ({ attrs }) => [
        "a",
        {
          ...(isWebAddress(attrs.href) && { href: attrs.href, target: "_blank", rel: "noopener noreferrer" }),
          "data-href": attrs.href,
          "data-title": attrs.title || null,
          title: attrs.title || attrs.href,
        },
        0,
      ],
      markdown: {
        kind: "link",
        openers: "[",
        read: {
          link_open(reader, token, type) {
            const closing = reader.takeIf("link_close");
            // A link without words could be neither seen nor deleted.
            if (closing) showSource(reader, endOf(closing), type.schema.marks.html);
            else
              reader.open(
                type.create({ href: attribute(token, "href"), title: attribute(token, "title") }),
                reader.at + 1,
              );
          },
          link_close: (reader, token) => reader.close(endOf(token)),
        },
        delimiters: ({ attrs }) => ["[", `]${destination(attrs.href, attrs.title)}`],
        // The words of such a link were also its label.
        refit: (_, { close, inside }) =>
          /^\](\[\])?$/.test(close.text) ? ["[", `][${inside!.replace(/\n\s*/g, " ")}]`] : undefined,
      },
    },
  },
  editing: () => ({ commands: { unlink } }),
} satisfies Construct;

/** Only these may become a live link: `javascript:` and its like stay text. */
export function isWebAddress(href: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(href);
}

/** The link that the caret is in or beside. */
function linkAt($pos: ResolvedPos): { from: number; to: number; mark: Mark } | undefined {
  const linkOf = (node: Node | null) =>
    node?.marks.find(({ type }) => type.name === "link" || type.name === "autolink");
  const mark = linkOf($pos.nodeAfter) ?? linkOf($pos.nodeBefore);
  if (!mark) return undefined;
  const range = { from: $pos.start(), to: $pos.end(), mark };
  $pos.parent.forEach((child, offset) => {
    const from = $pos.start() + offset;
    if (mark.isInSet(child.marks)) return;
    if (from >= $pos.pos) range.to = Math.min(range.to, from);
    else range.from = from + child.nodeSize;
  });
  return range;
}

const linkRange = ({ selection }: EditorState) => (selection.empty ? linkAt(selection.$from) : selection);

export function setLink(address: string, words?: string): Command {
  return (state, dispatch) => {
    const { marks } = state.schema;
    const href = address.trim();
    const { parent } = state.selection.$from;
    if (!href || (parent.isTextblock ? !parent.type.allowsMarkType(marks.link) : state.selection.empty)) return false;
    const link = marks.link.create({ href });
    const range = linkRange(state);
    dispatch?.(
      range
        ? state.tr.addMark(range.from, range.to, link)
        : state.tr.replaceSelectionWith(state.schema.text(words || href, [link]), false),
    );
    return true;
  };
}

const unlink: Command = (state, dispatch) => {
  const { marks } = state.schema;
  const range = linkRange(state);
  if (!range || ![marks.link, marks.autolink].some((type) => state.doc.rangeHasMark(range.from, range.to, type)))
    return false;
  dispatch?.(state.tr.removeMark(range.from, range.to, marks.link).removeMark(range.from, range.to, marks.autolink));
  return true;
};

/** The address of the link at the selection. */
export function linkAddress({ selection: { $from, empty }, doc }: EditorState): string | null {
  const link = linkAt($from);
  return link && (empty || link.to > $from.pos) ? (link.mark.attrs.href ?? doc.textBetween(link.from, link.to)) : null;
}
