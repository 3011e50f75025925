import type { Token } from "markdown-it";
import { InputRule } from "prosemirror-inputrules";
import type { Node } from "prosemirror-model";
import { NodeSelection, Selection, type Command, type EditorState } from "prosemirror-state";
import { plainView } from "../edit/plain-view";
import type { Construct, Drawing } from "../model/construct";
import { destination } from "../model/links";
import { parseText } from "../read/blocks";
import { attribute, endOf, noteEnd, Tokenizer } from "../read/tokenizer";

export const picture = {
  tokenizer: (md) => noteEnd(md, "image"),
  nodes: {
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
          tag: "img[src]",
          getAttrs: (dom) => ({ src: dom.getAttribute("src"), alt: dom.getAttribute("alt") ?? "", title: dom.title }),
        },
      ],
      // Never an <img>: making one would fetch its address, whichever site that is.
      toDOM: ({ attrs }) => [
        "span",
        { class: "pd-picture", "data-picture": attrs.src, "data-alt": attrs.alt, title: attrs.title || null },
        attrs.alt || attrs.src,
      ],
      markdown: {
        kind: "inline",
        openers: "![",
        read: {
          image(reader, token, type) {
            const alt = plainText(token.children ?? []).replaceAll("\n", " ");
            const attrs = { src: attribute(token, "src"), title: attribute(token, "title"), alt };
            reader.showNode(type.create(attrs), endOf(token));
          },
        },
        write: pictureSource,
      },
    },
  },
  editing: () => ({ inputRules: [typedPicture()] }),
  views: { picture: (node, drawing) => ({ dom: drawPicture(node, drawing) }) },
  print: { picture: drawPicture },
} satisfies Construct;

function typedPicture(): InputRule {
  const pattern = /(?<!\\)!\[[^[\]\ufffc]*\]\([^()\ufffc]+\)$/;
  const replace: ConstructorParameters<typeof InputRule>[1] = (state, { 0: typed, index, input }, from, to) => {
    // After a lone backtick it is probably code that is not finished.
    if (input!.slice(0, index).includes("`")) return null;
    const read = parseText(typed, state.schema).root.node.firstChild;
    if (read?.childCount !== 1 || read.firstChild!.type.name !== "picture") return null;
    return state.tr.replaceWith(from, to, read.firstChild!.mark(state.doc.nodeAt(from)!.marks));
  };
  return new InputRule(pattern, replace, { inCodeMark: false });
}

export interface PictureLook {
  alt: string;
  /** In pixels. */
  width?: number;
}

/** The width ends the description, as in Obsidian: `![A map|300](map.png)`. */
function lookOf({ attrs }: Node): PictureLook {
  const [, alt, width] = /^(.*)\|([1-9]\d{0,3})(?:x\d+)?$/.exec(attrs.alt) ?? [];
  return width ? { alt: alt!, width: Number(width) } : { alt: attrs.alt };
}

export function selectedPicture({ selection }: EditorState): (PictureLook & { pos: number }) | null {
  const isPicture = selection instanceof NodeSelection && selection.node.type.name === "picture";
  return isPicture ? { ...lookOf(selection.node), pos: selection.from } : null;
}

export function setPicture({ alt, width }: PictureLook): Command {
  return (state, dispatch) => {
    const old = selectedPicture(state);
    if (!old || (old.alt === alt && old.width === width)) return false;
    const tr = state.tr.setNodeAttribute(old.pos, "alt", width ? `${alt}|${width}` : alt);
    // After it, so that the next key does not replace it.
    dispatch?.(tr.setSelection(Selection.near(tr.doc.resolve(old.pos + 1))));
    return true;
  };
}

function plainText(tokens: Token[]): string {
  return tokens
    .map((token) => (token.type.endsWith("break") ? " " : token.children ? plainText(token.children) : token.content))
    .join("");
}

export function pictureSource({ attrs, type }: Node): string {
  const alt = attrs.alt
    .replace(new RegExp(`${Tokenizer.of(type.schema).special("!_")}|\\b_|_\\b`, "g"), "\\$&")
    .replace(/\s+/g, " ");
  return `![${alt}]${destination(attrs.src, attrs.title)}`;
}

/** The path of a picture that is in the chat's folder, as opposed to on any site. */
function localPath(src: string): string | undefined {
  const path = decoded(src.replace(/[?#][^]*$/, ""));
  return path && !/^\s*([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(path) ? path : undefined;
}

/** A percent sign that starts no escape, as in "100%.png", stands for itself. */
function decoded(path: string): string {
  try {
    return decodeURIComponent(path.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    return path;
  }
}

export function drawPicture(node: Node, drawing: Drawing): HTMLElement {
  const { dom } = plainView(node);
  const path = localPath(node.attrs.src);
  const url = path && drawing.pictureUrl?.(path);
  const explain = (url?: string) => drawing.pictureProblem?.(url).then((problem) => (dom.dataset.problem = problem));
  if (/^\s*(https?:|\/\/)/i.test(node.attrs.src)) void explain();
  if (!url) return dom;
  const { alt, width } = lookOf(node);
  const text = dom.firstChild!;
  const image = Object.assign(document.createElement("img"), { alt, src: url }, width && { width });
  image.addEventListener("error", () => {
    image.replaceWith(text);
    void explain(url);
  });
  text.replaceWith(image);
  return dom;
}
