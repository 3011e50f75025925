import type { Node } from "prosemirror-model";
import { nodes } from "../markdown";
import { isContainer } from "../markdown/model/schema";
import type { Heading } from "./api";

export function headingsOf(doc: Node): (Heading & { pos: number })[] {
  const headings: (Heading & { pos: number })[] = [];
  doc.descendants((node, pos) => {
    if (node.type === nodes.heading)
      headings.push({ level: node.attrs.level, text: node.textContent, index: headings.length, pos });
    return isContainer(node);
  });
  return headings;
}
