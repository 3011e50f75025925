/** What a code block has besides its text: colours, and a bar with its language and Copy. */
import type { Node } from "prosemirror-model";
import { Plugin } from "prosemirror-state";
import { element, lazily } from "../edit/figures";
import type { Construct, DrawContext, Drawn } from "../model/construct";

/** Longer code is not coloured: all of it is read again at each key. */
const MAX_COLOURED = 20_000;
const UNCOLOURED = /^(mermaid|math|text|txt|plain|plaintext)?$/;

type Lowlight = ReturnType<typeof import("lowlight").createLowlight>;
type Tree = ReturnType<Lowlight["highlight"]>["children"];

let loaded: Lowlight | undefined;
const lowlight = lazily(async () => (loaded = (await import("../edit/languages")).lowlight));

const isCodeBlock = (node: Node) => node.type.name === "codeBlock";
const languageOf = ({ attrs }: Node) => /^[{.]*([\w+#-]*)/.exec(attrs.info)![1]!.toLowerCase();

export const codeTools = {
  drawOn(block, _, context) {
    if (!isCodeBlock(block) || UNCOLOURED.test(languageOf(block)) || block.content.size > MAX_COLOURED) return [];
    if (loaded) return coloursOf(block, loaded);
    // Without the chunk, code stays plain.
    context.waitFor(lowlight().then(context.redraw, () => {}));
    return [];
  },
  plugins: (context) => [codeBar(context)],
} satisfies Construct;

const colours = new WeakMap<Node, Drawn[]>();

function coloursOf(block: Node, { registered, highlight }: Lowlight): Drawn[] {
  if (colours.has(block)) return colours.get(block)!;
  const drawn: Drawn[] = [];
  let at = 0;
  const walk = (tree: Tree, classes?: string) => {
    for (const part of tree) {
      if (part.type === "element")
        walk(part.children, (part.properties.className as string[])[0]!.replace("hljs", "pd-code"));
      if (part.type !== "text") continue;
      if (classes) drawn.push({ from: at, to: at + part.value.length, attrs: { class: classes } });
      at += part.value.length;
    }
  };
  if (registered(languageOf(block))) walk(highlight(languageOf(block), block.textContent).children);
  colours.set(block, drawn);
  return drawn;
}

/** `navigator.clipboard` is missing on plain HTTP. */
function copy(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData!.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  document.addEventListener("copy", fill, true);
  document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
}

let bars = 0;

/** One bar for all blocks, on the one that is pointed at or else holds the caret. It follows the text in the order of Tab. */
function codeBar({ say }: DrawContext): Plugin {
  return new Plugin({
    view(view) {
      const names = element("datalist", { id: `pd-languages-${++bars}` });
      const label = say({ en: "Language", de: "Sprache" });
      const language = element("input", { ariaLabel: label, placeholder: label, spellcheck: false });
      language.setAttribute("list", names.id);
      const button = element("button", { type: "button" });
      const bar = element("div", { className: "pd-code-bar", hidden: true }, language, names, button);
      const anchor = element("div", { className: "pd-code-anchor" }, bar);
      view.dom.after(anchor);

      let pointed: Element | null = null;
      let shown: { node: Node; pos: number } | undefined;
      const update = () => {
        const inside = pointed?.isConnected ? view.posAtDOM(pointed, 0) : view.state.selection.head;
        const $at = view.state.doc.resolve(Math.max(0, inside));
        const was = shown?.node;
        shown = isCodeBlock($at.parent) ? { node: $at.parent, pos: $at.before() } : undefined;
        bar.hidden = !shown;
        if (!shown) return;
        if (shown.node !== was) button.textContent = say({ en: "Copy", de: "Kopieren" });
        if (document.activeElement !== language) language.value = shown.node.attrs.info;
        language.readOnly = !view.editable;
        const [block, origin] = [view.nodeDOM(shown.pos) as Element, anchor].map((it) => it.getBoundingClientRect());
        bar.style.top = `${block!.top - origin!.top}px`;
        bar.style.right = `${origin!.right - block!.right}px`;
      };
      const point = ({ type, target }: MouseEvent) => {
        if (bar.contains(target as Element) && type === "mouseover") return;
        const pre = type === "mouseover" ? (target as Element).closest("pre.pd-code > code, pre.pd-code") : null;
        if (pre === pointed || bar.contains(document.activeElement)) return;
        pointed = pre;
        update();
      };
      const listening = new AbortController();
      for (const type of ["mouseover", "mouseleave"] as const)
        anchor.parentElement!.addEventListener(type, point, listening);

      language.onfocus = async () => {
        const known = [...(await lowlight()).listLanguages(), "math", "mermaid"].sort();
        names.replaceChildren(...known.map((value) => element("option", { value })));
      };
      language.oninput = () => {
        const info = language.value.replace(/[`\r\n]/g, "").trim();
        // The block is drawn anew, and the element that was pointed at goes.
        const { tr } = view.state;
        const { pos } = shown!;
        view.dispatch(tr.setNodeAttribute(pos, "info", info));
        pointed = (view.nodeDOM(pos) as Element).querySelector("code");
        update();
      };
      language.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        event.preventDefault();
        pointed = null;
        view.focus();
      };
      button.onmousedown = (event) => event.preventDefault();
      button.onclick = () => {
        copy(shown!.node.textContent);
        button.textContent = say({ en: "Copied", de: "Kopiert" });
      };
      /** While its field has the focus, the bar stays where it is, unless someone else's change has moved the block. */
      const staysPut = () => {
        const { doc } = view.state;
        const block = shown && shown.pos < doc.content.size && doc.nodeAt(shown.pos);
        return document.activeElement === language && block && isCodeBlock(block);
      };
      return {
        update: () => void (staysPut() || update()),
        destroy: () => (listening.abort(), anchor.remove()),
      };
    },
  });
}
