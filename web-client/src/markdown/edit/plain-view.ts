import { DOMSerializer, type Node } from "prosemirror-model";

/** A node as its `toDOM` draws it. */
export function plainView(node: Node): { dom: HTMLElement; contentDOM?: HTMLElement } {
  return DOMSerializer.renderSpec(document, node.type.spec.toDOM!(node)) as { dom: HTMLElement };
}
