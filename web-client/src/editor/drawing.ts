/** Draws the nodes that are more than text, on the screen and for print, as their constructs say. */
import { DOMSerializer, type Mark, type Node } from "prosemirror-model";
import type { NodeViewConstructor } from "prosemirror-view";
import { nodes, schema } from "../markdown";
import { plainView } from "../markdown/edit/plain-view";
import type { Drawing } from "../markdown/model/construct";
import { constructsOf } from "../markdown/model/schema";
import type { Viewport } from "./viewport";

const constructs = constructsOf(schema);

export function nodeViews(
  drawing: Drawing,
  taskLabel: string,
  viewport: Viewport,
): Record<string, NodeViewConstructor> {
  const constructors: Record<string, NodeViewConstructor> = {};
  for (const [name, type] of Object.entries(nodes)) {
    const views = constructs.flatMap(({ views }) => views?.[name] ?? []);
    const isBlock = type.isInGroup("block");
    if (!views.length && !isBlock) continue;
    constructors[name] = (node, view, getPos, decorations) => {
      let drawn = isBlock ? viewport.standIn(view.state.doc, getPos()!, decorations) : undefined;
      for (const make of views) drawn ??= make(node, { ...drawing, view, getPos, taskLabel });
      return drawn ?? plainView(node);
    };
  }
  return constructors;
}

export function markViews(drawing: Drawing, pending?: Promise<unknown>[]) {
  const views = constructs.flatMap(({ markViews = {} }) => Object.entries(markViews));
  return Object.fromEntries(views.map(([name, draw]) => [name, (mark: Mark) => draw(mark, drawing, pending)]));
}

/** The document as plain elements, once its pictures and diagrams are there. */
export async function drawStatic(doc: Node, drawing: Drawing): Promise<HTMLElement> {
  const pending: Promise<unknown>[] = [];
  const toDOM = DOMSerializer.nodesFromSchema(schema);
  for (const [name, print] of constructs.flatMap(({ print = {} }) => Object.entries(print))) {
    const plain = toDOM[name]!;
    toDOM[name] = (node) => print(node, drawing, pending) ?? plain(node);
  }
  const root = Object.assign(document.createElement("div"), { className: "pd-editor pd-static" });
  const marks = { ...DOMSerializer.marksFromSchema(schema), ...markViews(drawing, pending) };
  new DOMSerializer(toDOM, marks).serializeFragment(doc.content, {}, root);
  await Promise.allSettled([...pending, ...[...root.querySelectorAll("img")].map((image) => image.decode())]);
  return root;
}
