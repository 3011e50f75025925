import type { Node } from "prosemirror-model";
import { marks, nodes } from "../markdown";
import { isContainer, isVerbatim } from "../markdown/model/schema";
import type { Heading } from "./api";

/** As the server words it: without tags and footnote marks. A bare tag that is never closed stays, as in `Vec<String>`. */
function wordsOf(heading: Node): string {
  const source = heading.textContent.toLowerCase();
  const asText = (tag: string) => {
    const name = /^<([^/=!]*?)\s*\/?>$/.exec(tag)?.[1]!.toLowerCase();
    if (name === "br" || name === "sup") return name === "br" ? " " : "^";
    return name === undefined || source.includes(`</${name}>`) ? "" : tag;
  };
  const words = heading.children.map(({ text, attrs, marks: own }) => {
    if (text === undefined) return attrs.alt ?? " ";
    if (marks.html.isInSet(own)) return text.replace(/<[^<>]*>/g, asText);
    return own.some(isVerbatim) ? text : text.replace(/\[\^[^\]\s]+\]/g, "");
  });
  return words.join("").replace(/\s+/g, " ").trim();
}

export function headingsOf(doc: Node): (Heading & { pos: number })[] {
  const headings: (Heading & { pos: number })[] = [];
  doc.descendants((node, pos) => {
    if (node.type === nodes.heading)
      headings.push({ level: node.attrs.level, text: wordsOf(node), index: headings.length, pos });
    return isContainer(node);
  });
  return headings;
}
