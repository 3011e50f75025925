import { Schema, type Attrs, type Mark, type Node, type NodeSpec } from "prosemirror-model";

/** Only these may become a live link: `javascript:` and its like stay text. */
export function isWebAddress(href: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(href);
}

function cell(tag: "td" | "th", tableRole: string): NodeSpec {
  return {
    content: "inline*",
    // prosemirror-tables needs the spans; Markdown has none, so they stay 1.
    attrs: { align: { default: null }, colspan: { default: 1 }, rowspan: { default: 1 }, colwidth: { default: null } },
    tableRole,
    isolating: true,
    parseDOM: [
      { tag, getAttrs: (dom) => ({ align: /^(left|center|right)$/.exec(dom.dataset.align ?? "")?.[0] ?? null }) },
    ],
    toDOM: (node) => [tag, { "data-align": node.attrs.align }, 0],
  };
}

function pastedItem(dom: HTMLElement): Attrs {
  if (dom.dataset.checked) return { checked: dom.dataset.checked === "true" };
  const box = dom.querySelector(":scope > input[type=checkbox], :scope > :is(p, label) > input[type=checkbox]");
  return { checked: box ? box.hasAttribute("checked") : null };
}

function pastedCode(dom: HTMLElement): Attrs {
  const language = /\blanguage-([\w+#-]+)/.exec(dom.querySelector("code")?.className ?? "")?.[1];
  return { info: (dom.dataset.info ?? language ?? "").replace(/[`\r\n]/g, "").trim() };
}

/**
 * What a document shows. How it is spelled is not in here but in its `Source`:
 * a soft line break, for one, is a space that happens to be spelled "\n".
 */
export const schema = new Schema({
  nodes: {
    doc: { content: "block+" },
    paragraph: { group: "block", content: "inline*", parseDOM: [{ tag: "p" }], toDOM: () => ["p", 0] },
    heading: {
      group: "block",
      content: "inline*",
      defining: true,
      attrs: { level: { default: 1 } },
      parseDOM: [1, 2, 3, 4, 5, 6].map((level) => ({ tag: `h${level}`, attrs: { level } })),
      toDOM: (node) => [`h${node.attrs.level}`, 0],
    },
    quote: {
      group: "block",
      content: "block+",
      defining: true,
      parseDOM: [{ tag: "blockquote" }],
      toDOM: () => ["blockquote", 0],
    },
    // `marker` is what tells two neighbouring lists apart; null until the list has been written.
    bulletList: {
      group: "block list",
      content: "item+",
      attrs: { marker: { default: null } },
      parseDOM: [{ tag: "ul" }],
      toDOM: () => ["ul", 0],
    },
    orderedList: {
      group: "block list",
      content: "item+",
      attrs: { start: { default: 1 }, marker: { default: null } },
      parseDOM: [
        { tag: "ol", getAttrs: (dom) => ({ start: Number(/^\d{1,9}$/.exec(dom.getAttribute("start") ?? "") ?? 1) }) },
      ],
      toDOM: (node) => ["ol", { start: node.attrs.start === 1 ? null : node.attrs.start }, 0],
    },
    item: {
      content: "block+",
      defining: true,
      attrs: { checked: { default: null } },
      parseDOM: [{ tag: "li", getAttrs: pastedItem }],
      toDOM: (node) => ["li", { "data-checked": node.attrs.checked }, 0],
    },
    codeBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      attrs: { info: { default: "" } },
      parseDOM: [{ tag: "pre", preserveWhitespace: "full", getAttrs: pastedCode }],
      toDOM: (node) => ["pre", { "data-info": node.attrs.info || null, spellcheck: "false" }, ["code", 0]],
    },
    htmlBlock: {
      group: "block",
      content: "text*",
      marks: "",
      code: true,
      defining: true,
      parseDOM: [{ tag: "pre.pd-html", priority: 60, preserveWhitespace: "full" }],
      toDOM: () => ["pre", { class: "pd-html", spellcheck: "false" }, 0],
    },
    rule: { group: "block", parseDOM: [{ tag: "hr" }], toDOM: () => ["hr"] },
    table: {
      group: "block",
      content: "row+",
      tableRole: "table",
      isolating: true,
      parseDOM: [{ tag: "table" }],
      toDOM: () => ["div", { class: "pd-table" }, ["table", ["tbody", 0]]],
    },
    row: {
      content: "(cell | headerCell)*",
      tableRole: "row",
      allowGapCursor: false,
      parseDOM: [{ tag: "tr" }],
      toDOM: () => ["tr", 0],
    },
    cell: cell("td", "cell"),
    headerCell: cell("th", "header_cell"),
    text: { group: "inline" },
    picture: {
      group: "inline",
      inline: true,
      draggable: true,
      attrs: { src: {}, alt: { default: "" }, title: { default: "" } },
      parseDOM: [
        {
          tag: "span[data-picture]",
          getAttrs: (dom) => ({ src: dom.dataset.picture, alt: dom.dataset.alt ?? "", title: dom.title }),
        },
        {
          tag: "img[src]:not([src^='data:'], [src^='blob:'], [src^='file:'])",
          getAttrs: (dom) => ({ src: dom.getAttribute("src"), alt: dom.getAttribute("alt") ?? "", title: dom.title }),
        },
      ],
      // Never an <img>: making one would fetch its address, whichever site that is.
      toDOM: ({ attrs }) => [
        "span",
        { class: "pd-picture", "data-picture": attrs.src, "data-alt": attrs.alt, title: attrs.title || null },
        attrs.alt || attrs.src,
      ],
    },
    hardBreak: {
      group: "inline",
      inline: true,
      selectable: false,
      linebreakReplacement: true,
      leafText: () => "\n",
      parseDOM: [{ tag: "br" }],
      toDOM: () => ["br"],
    },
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
    },
    italic: {
      parseDOM: [{ tag: "em" }, { tag: "i" }, { style: "font-style=italic" }],
      toDOM: () => ["em", 0],
    },
    bold: {
      parseDOM: [
        { tag: "strong" },
        // Google Docs wraps everything it copies in a <b> of normal weight.
        { tag: "b", getAttrs: (dom) => !/font-weight:\s*normal/.test(dom.getAttribute("style") ?? "") && null },
        { style: "font-weight", getAttrs: (weight) => /^(bold(er)?|[6-9]00)$/.test(weight) && null },
      ],
      toDOM: () => ["strong", 0],
    },
    strike: {
      parseDOM: [{ tag: "s" }, { tag: "del" }, { tag: "strike" }, { style: "text-decoration=line-through" }],
      toDOM: () => ["s", 0],
    },
    code: {
      code: true,
      excludes: "code html autolink",
      parseDOM: [{ tag: "code" }, { tag: "kbd" }, { tag: "tt" }],
      toDOM: () => ["code", { spellcheck: "false" }, 0],
    },
    /** An address between angle brackets. */
    autolink: {
      inclusive: false,
      parseDOM: [{ tag: "span.pd-autolink" }],
      toDOM: () => ["span", { class: "pd-autolink" }, 0],
    },
    /** Source that is shown as it is written. */
    html: {
      inclusive: false,
      code: true,
      parseDOM: [{ tag: "span.pd-html" }],
      toDOM: () => ["span", { class: "pd-html", spellcheck: "false" }, 0],
    },
  },
});

export const { nodes, marks } = schema;

export const PICTURE = "\ufffc";

/** A textblock as one character per position: a picture is `PICTURE`, a hard break "\n". */
export function flatText(block: Node): string {
  let text = "";
  block.forEach((child) => (text += child.text ?? (child.type === nodes.picture ? PICTURE : "\n")));
  return text;
}

/** Says how its text is spelled, and is no formatting to a reader. */
export function isSource({ type }: Mark): boolean {
  return type === marks.html || type === marks.autolink;
}

export function isList(node: Node): boolean {
  return node.type === nodes.bulletList || node.type === nodes.orderedList;
}

/** Holds blocks, and is written by putting something before their lines. */
export function isContainer(node: Node): boolean {
  return isList(node) || node.type === nodes.item || node.type === nodes.quote;
}

export function isProse(node: Node): boolean {
  return node.type === nodes.paragraph || node.type === nodes.heading;
}

/** Markdown has no way to write such a paragraph, so it lives in the editor only. */
export function isBlank(node: Node): boolean {
  return node.type === nodes.paragraph && node.children.every(isSpacing);
}

function isSpacing(inline: Node): boolean {
  return inline.isText
    ? !/[^ \t\n]/.test(inline.text!) && !marks.code.isInSet(inline.marks)
    : inline.type === nodes.hardBreak;
}
