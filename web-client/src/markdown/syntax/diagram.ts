/** Mermaid: a code block that is also drawn. */
import type { Node } from "prosemirror-model";
import type { NodeView } from "prosemirror-view";
import { insertSource } from "../edit/commands";
import { failureNote } from "../edit/figures";
import { plainView } from "../edit/plain-view";
import type { Construct, Drawing } from "../model/construct";

export const diagram = {
  editing: ({ nodes }) => ({
    commands: { diagram: insertSource(nodes.codeBlock, "graph LR\n  A --> B", "", { info: "mermaid" }) },
  }),
  views: {
    codeBlock: (node, drawing) => (drawing.drawDiagram && isDiagram(node) ? diagramView(node, drawing) : undefined),
  },
  print: {
    codeBlock(node, drawing, pending) {
      if (!drawing.drawDiagram || !isDiagram(node)) return undefined;
      const drawn = figureFor(node, drawing);
      pending.push(drawn.redraw(node.textContent));
      return drawn;
    },
  },
} satisfies Construct;

/** A diagram is drawn again once its code has rested this long, in milliseconds. */
const REDRAW_DELAY = 400;

export function isDiagram(node: Node): boolean {
  return /^mermaid\b/i.test(node.attrs.info ?? "");
}

function figureFor(node: Node, drawing: Drawing) {
  const code = plainView(node);
  const dom = Object.assign(document.createElement("div"), { className: "pd-diagram" });
  const figure = Object.assign(document.createElement("div"), {
    className: "pd-diagram-figure",
    contentEditable: "false",
  });
  dom.append(code.dom, figure);
  let drawings = 0;
  const redraw = async (text: string) => {
    const turn = ++drawings;
    const canvas = document.createElement("div");
    const drawn = await drawing.drawDiagram!(canvas, text).then(
      () => canvas,
      (error) => failureNote(error, drawing),
    );
    if (turn === drawings) figure.replaceChildren(drawn);
  };
  return { dom, contentDOM: code.contentDOM!, figure, redraw };
}

function diagramView(node: Node, drawing: Drawing): NodeView {
  const { dom, contentDOM, figure, redraw } = figureFor(node, drawing);
  let timer = setTimeout(() => redraw(node.textContent));
  return {
    dom,
    contentDOM,
    ignoreMutation: (mutation) => mutation.type !== "selection" && figure.contains(mutation.target),
    update(next) {
      if (!next.sameMarkup(node)) return false;
      if (next.textContent !== node.textContent) {
        clearTimeout(timer);
        timer = setTimeout(() => redraw(node.textContent), REDRAW_DELAY);
      }
      node = next;
      return true;
    },
    destroy: () => clearTimeout(timer),
  };
}
