import type { Node } from "prosemirror-model";
import { parse } from "../markdown/parse";
import { asRead, Writer, type Written } from "../markdown/writer";
import { outsideStep, type OutsideStep } from "./outside";

/** The Markdown of an editor's document, written only when it is asked for. */
export class DocumentText {
  private writer: Writer;
  private read: Written;
  private latest: Written;

  constructor(markdown: string) {
    this.writer = new Writer(parse(markdown));
    this.latest = this.read = asRead(this.writer.source);
  }

  /** The document as it was last read. */
  get doc(): Node {
    return this.read.doc;
  }

  of(doc: Node): Written {
    if (doc !== this.latest.doc)
      this.latest = doc.eq(this.read.doc) ? asRead(this.writer.source, doc) : this.writer.write(doc);
    return this.latest;
  }

  /** Makes `markdown` the text, and gives the step that brings `doc` there. */
  replace(doc: Node, markdown: string, caret: number): OutsideStep {
    const source = parse(markdown);
    const step = outsideStep(doc, source.root.node, caret);
    this.writer = new Writer(source, this.writer);
    this.latest = this.read = asRead(source, step.doc);
    return step;
  }
}
