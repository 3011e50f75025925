/** An address between angle brackets, which is a mark, and a bare one, which is only drawn as a link. */
import type { StateInline } from "markdown-it";
import type { Construct } from "../model/construct";
import { afterRule } from "../read/tokenizer";

export const autolink = {
  tokenizer(md) {
    // markdown-it gives it the three tokens of a link.
    afterRule(md, "autolink", (tokens) => {
      tokens.at(-3)!.type = "autolink_open";
      tokens.at(-1)!.type = "autolink_close";
    });
    md.inline.ruler.before("emphasis", "address", underscoresInAddress);
  },
  ruleOpeners: { address: "_" },
  marks: {
    autolink: {
      inclusive: false,
      parseDOM: [{ tag: "span.pd-autolink" }],
      toDOM: () => ["span", { class: "pd-autolink" }, 0],
      markdown: {
        kind: "notation",
        isAddress: true,
        openers: "<",
        read: {
          autolink_open: (reader, _, type) => reader.open(type.create(), reader.at + 1),
          autolink_close: (reader) => reader.close(reader.at + 1),
        },
        delimiters: () => ["<", ">"],
        refit: (text) => (AUTOLINK.test(text) ? undefined : ["", ""]),
      },
    },
  },
  decorate: (text) =>
    Array.from(text.matchAll(BARE), ({ 0: found, index }) => {
      const address = trimAddress(found);
      return { from: index, text: address, attrs: { class: "pd-autolink", "data-href": address } };
    }),
  normalise(tr, node, pos) {
    const type = node.type.schema.marks.autolink;
    if (type.isInSet(node.marks) && !AUTOLINK.test(node.text ?? "")) tr.removeMark(pos, pos + node.nodeSize, type);
  },
} satisfies Construct;

const AUTOLINK = /^(?:[a-z][a-z\d+.-]{1,31}:[^<>\s]*|[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d](?:[a-z\d.-]*[a-z\d])?)$/i;
/** CJK punctuation ends an address, as no space would follow it. */
const BARE = /\b(?:https?:\/\/|www\.)[^\s<>\u3000-\u303f\uff00-\uff65]{1,2000}/g;
const INNER_UNDERSCORES = /_+(?=[.:?]{0,3}[\w/#&=%+-])(?!_)/y;

/** As on GitHub, underscores inside a bare address are no emphasis. */
function underscoresInAddress(state: StateInline, silent: boolean): boolean {
  if (silent || state.src[state.pos] !== "_") return false;
  INNER_UNDERSCORES.lastIndex = state.pos;
  const underscores = INNER_UNDERSCORES.exec(state.src)?.[0];
  const before = underscores ? `${state.pending.slice(-300)}_` : "";
  if (!before.match(BARE)?.some((address) => before.endsWith(address))) return false;
  state.pending += underscores;
  state.pos += underscores!.length;
  return true;
}

/** Without the punctuation of the sentence around it. */
function trimAddress(address: string): string {
  let end = address.length;
  let unopened = address.split(")").length - address.split("(").length;
  while (/[.,:;!?'"*_~\]]/.test(address[end - 1]!) || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}
