/** The parts of a document that are more than text: task boxes, pictures and diagrams. */
import { DOMSerializer, type Node } from "prosemirror-model";
import type { EditorView, NodeView, NodeViewConstructor } from "prosemirror-view";
import { nodes, schema } from "../markdown/schema";
import type { Drawing } from "./api";
import type { Viewport } from "./viewport";

/** A diagram is drawn again once its code has rested this long, in milliseconds. */
const REDRAW_DELAY = 400;

function plainView(node: Node): { dom: HTMLElement; contentDOM?: HTMLElement } {
  return DOMSerializer.renderSpec(document, node.type.spec.toDOM!(node)) as { dom: HTMLElement };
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

function picture(node: Node, drawing: Drawing): HTMLElement {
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

function task(node: Node, label: string) {
  const { dom } = plainView(node);
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    tabIndex: -1,
    defaultChecked: node.attrs.checked,
  });
  box.setAttribute("aria-label", label);
  const holder = Object.assign(document.createElement("span"), { className: "pd-task-box", contentEditable: "false" });
  const contentDOM = document.createElement("div");
  holder.append(box);
  dom.append(holder, contentDOM);
  return { dom, contentDOM, box };
}

function isDiagram(node: Node): boolean {
  return /^mermaid\b/i.test(node.attrs.info ?? "");
}

function diagram(node: Node, draw: NonNullable<Drawing["drawDiagram"]>) {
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
    const drawn = await draw(canvas, text).then(
      () => true,
      () => false,
    );
    if (turn === drawings) figure.replaceChildren(...(drawn ? [canvas] : []));
  };
  return { dom, contentDOM: code.contentDOM!, figure, redraw };
}

function taskView(node: Node, view: EditorView, getPos: () => number | undefined, label: string): NodeView {
  const { dom, contentDOM, box } = task(node, label);
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("click", (event) => {
    if (view.editable) view.dispatch(view.state.tr.setNodeAttribute(getPos()!, "checked", box.checked));
    else event.preventDefault();
  });
  return {
    dom,
    contentDOM,
    stopEvent: (event) => event.target === box,
    ignoreMutation: (mutation) => mutation.type === "attributes",
    update({ attrs }) {
      if (attrs.checked === null) return false;
      dom.dataset.checked = String((box.checked = attrs.checked));
      return true;
    },
  };
}

function diagramView(node: Node, draw: NonNullable<Drawing["drawDiagram"]>): NodeView {
  const { dom, contentDOM, figure, redraw } = diagram(node, draw);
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

/** A wide table scrolls by itself: with the caret while there is one, and else as a stop of the Tab key. */
function tableView(node: Node, view: EditorView): NodeView {
  const drawn = plainView(node);
  // This changes nothing for a browser. It tells an accessibility checker that the caret goes there.
  if (view.editable) drawn.dom.setAttribute("contenteditable", "inherit");
  else drawn.dom.tabIndex = 0;
  return drawn;
}

export function nodeViews(
  drawing: Drawing,
  taskLabel: string,
  viewport: Viewport,
): Record<string, NodeViewConstructor> {
  const { drawDiagram } = drawing;
  const block: NodeViewConstructor = (node, view, getPos, decorations) => {
    const standIn = viewport.standIn(view.state.doc, getPos()!, decorations);
    if (standIn) return standIn;
    if (node.type === nodes.table) return tableView(node, view);
    return drawDiagram && isDiagram(node) ? diagramView(node, drawDiagram) : plainView(node);
  };
  const blockTypes = Object.values(nodes).filter((type) => type.isInGroup("block"));
  return {
    ...Object.fromEntries(blockTypes.map(({ name }) => [name, block])),
    picture: (node) => ({ dom: picture(node, drawing) }),
    item: (node, view, getPos) =>
      node.attrs.checked === null ? plainView(node) : taskView(node, view, getPos, taskLabel),
  };
}

/** The document as plain elements, once its pictures and diagrams are there. */
export async function drawStatic(doc: Node, drawing: Drawing): Promise<HTMLElement> {
  const diagrams: Promise<void>[] = [];
  const serializer = new DOMSerializer(
    {
      ...DOMSerializer.nodesFromSchema(schema),
      picture: (node) => picture(node, drawing),
      item: (node) =>
        node.attrs.checked === null ? nodes.item.spec.toDOM!(node) : task(node, node.firstChild!.textContent),
      codeBlock(node) {
        if (!drawing.drawDiagram || !isDiagram(node)) return nodes.codeBlock.spec.toDOM!(node);
        const view = diagram(node, drawing.drawDiagram);
        diagrams.push(view.redraw(node.textContent));
        return view;
      },
    },
    DOMSerializer.marksFromSchema(schema),
  );
  const root = Object.assign(document.createElement("div"), { className: "pd-editor pd-static" });
  serializer.serializeFragment(doc.content, {}, root);
  await Promise.allSettled([...diagrams, ...[...root.querySelectorAll("img")].map((image) => image.decode())]);
  return root;
}
