import { EditorState } from "prosemirror-state";
import { parse } from "../markdown";
import { TooComplex } from "../markdown/model/limits";
import { sourceRange } from "../markdown/offsets";
import { isDiagram } from "../markdown/syntax/diagram";
import { asRead, Writer } from "../markdown/write/writer";
import type { Summary } from "./api";
import { moveSection } from "./move";
import { headingsOf } from "./outline";
import { countWords } from "./word-count";

export function summarise(markdown: string): Summary | null {
  try {
    const source = parse(markdown);
    const written = asRead(source);
    const headings = headingsOf(written.doc);
    return {
      headings,
      words: countWords(written.doc),
      startOf(index) {
        const from = headings[index]?.pos;
        return from === undefined ? from : sourceRange(written, { from, to: written.doc.content.size }).start;
      },
      diagrams() {
        const codes = new Set<string>();
        written.doc.descendants((node) => (isDiagram(node) && codes.add(node.textContent), !node.isTextblock));
        return [...codes];
      },
      moved(index, before) {
        const moved = moveSection(EditorState.create({ doc: written.doc }), index, before);
        return moved && { markdown: new Writer(source).write(moved.tr.doc).text, index: moved.index };
      },
    };
  } catch (error) {
    if (error instanceof TooComplex) return null;
    throw error;
  }
}
