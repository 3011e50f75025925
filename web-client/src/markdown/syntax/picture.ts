import type { Token } from "markdown-it";
import type { Node } from "prosemirror-model";
import { plainView } from "../edit/plain-view";
import type { Construct, Drawing } from "../model/construct";
import { destination } from "../model/links";
import { anyOf, attribute, endOf, noteEnd, Tokenizer } from "../read/tokenizer";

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
  views: { picture: (node, drawing) => ({ dom: draw(node, drawing) }) },
  print: { picture: draw },
} satisfies Construct;

function plainText(tokens: Token[]): string {
  return tokens
    .map((token) => (token.type.endsWith("break") ? " " : token.children ? plainText(token.children) : token.content))
    .join("");
}

export function pictureSource({ attrs, type }: Node): string {
  const markup = Tokenizer.of(type.schema).markup.replace(/[!_]/g, "");
  const alt = attrs.alt.replace(new RegExp(`[${anyOf(markup)}]|\\b_|_\\b`, "g"), "\\$&").replace(/\s+/g, " ");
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

function draw(node: Node, drawing: Drawing): HTMLElement {
  const { dom } = plainView(node);
  const path = localPath(node.attrs.src);
  const url = path && drawing.pictureUrl?.(path);
  if (!url) return dom;
  const text = dom.firstChild!;
  const image = Object.assign(document.createElement("img"), { alt: node.attrs.alt, src: url });
  image.addEventListener("error", () => image.replaceWith(text));
  text.replaceWith(image);
  return dom;
}
