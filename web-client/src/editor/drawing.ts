/** Draws the nodes that are more than text, on the screen and for print, as their constructs say. */
import { DOMSerializer, type Mark, type Node } from "prosemirror-model";
import { EditorState } from "prosemirror-state";
import { EditorView, type NodeView, type NodeViewConstructor } from "prosemirror-view";
import { nodes, schema } from "../markdown";
import { plainView } from "../markdown/edit/plain-view";
import type { Drawing } from "../markdown/model/construct";
import { constructsOf } from "../markdown/model/schema";
import { Figures } from "./figures";
import type { Viewport } from "./viewport";

const constructs = constructsOf(schema);

export function nodeViews(
  drawing: Drawing,
  taskLabel: string,
  viewport: Viewport,
  figures: Figures,
): Record<string, NodeViewConstructor> {
  const constructors: Record<string, NodeViewConstructor> = {};
  for (const [name, type] of Object.entries(nodes)) {
    const views = constructs.flatMap(({ views }) => views?.[name] ?? []);
    const isBlock = type.isInGroup("block");
    if (!views.length && !isBlock) continue;
    constructors[name] = (node, view, getPos, decorations) => {
      let drawn = isBlock ? viewport.standIn(view.state.doc, getPos()!, decorations) : undefined;
      for (const make of views) drawn ??= make(node, { ...drawing, view, getPos, taskLabel });
      return drawn ?? figures.blockView(node, view, getPos) ?? plainView(node);
    };
  }
  return constructors;
}

export function markViews(drawing: Drawing, pending?: Promise<unknown>[]) {
  const views = constructs.flatMap(({ markViews = {} }) => Object.entries(markViews));
  return Object.fromEntries(views.map(([name, draw]) => [name, (mark: Mark) => draw(mark, drawing, pending)]));
}

/** The document as plain elements, once its pictures and figures are there: a copy of a view that nobody sees. */
export async function drawStatic(doc: Node, drawing: Drawing): Promise<HTMLElement> {
  const pending: Promise<unknown>[] = [];
  const everything = { shownRanges: () => [{ from: 0, to: doc.content.size }] };
  const figures = new Figures(
    drawing,
    () => view,
    everything,
    (done) => void pending.push(done),
  );
  const printed: NodeViewConstructor = (node, view, getPos) => {
    for (const { print } of constructs) {
      const spec = print?.[node.type.name]?.(node, drawing, pending);
      if (spec) return DOMSerializer.renderSpec(document, spec) as NodeView;
    }
    return figures.blockView(node, view, getPos) ?? plainView(node);
  };
  const holder = document.createElement("div");
  const view: EditorView = new EditorView(holder, {
    state: EditorState.create({ doc, plugins: figures.plugins }),
    editable: () => false,
    nodeViews: Object.fromEntries(
      Object.keys(nodes).flatMap((name) => (/^(doc|text)$/.test(name) ? [] : [[name, printed]])),
    ),
    markViews: markViews(drawing, pending),
  });
  while (pending.length) await Promise.allSettled(pending.splice(0));
  const root = Object.assign(document.createElement("div"), { className: "pd-editor pd-static" });
  const parts = [...holder.querySelectorAll(":scope > .pd-properties"), ...view.dom.children];
  for (const part of parts) root.append(part.cloneNode(true));
  view.destroy();
  for (const details of root.querySelectorAll("details")) details.open = true;
  await Promise.allSettled([...root.querySelectorAll("img")].map((image) => image.decode()));
  return root;
}
