// Markdown mode keeps the file's own line breaks and byte order mark.
import assert from "node:assert/strict";
import { test } from "node:test";
import { history, redo, undo } from "@codemirror/commands";
import { EditorState, type Transaction } from "@codemirror/state";
import { colours } from "../../web-client/src/editor/source/colours.ts";
import { FileText, keepingSpelling, removesBreaks, shownAs } from "../../web-client/src/editor/source/file-text.ts";
import { Random } from "../support/random.ts";

class Box {
  state: EditorState;

  constructor(source: string) {
    const joinToEvent = (tr: Transaction, adjacent: boolean) => adjacent && !removesBreaks(tr);
    const extensions = [keepingSpelling(source), history({ joinToEvent })];
    this.state = EditorState.create({ doc: shownAs(source), extensions });
  }

  dispatch = (tr: Transaction) => void (this.state = tr.state);

  get source() {
    return new FileText(this.state).source;
  }

  type(from: number, to: number, insert: string) {
    this.dispatch(this.state.update({ changes: { from, to, insert }, userEvent: "input.type" }));
    return this.source;
  }
}

test("each line keeps its own break, and a new one is like that of its line", () => {
  const box = new Box("\ufeffone\r\ntwo\nthree\rfour\r\n");
  assert.equal(box.type(0, 0, "0"), "\ufeff0one\r\ntwo\nthree\rfour\r\n");
  assert.equal(box.type(4, 4, "\nnew"), "\ufeff0one\r\nnew\r\ntwo\nthree\rfour\r\n");
  assert.equal(box.type(12, 12, "\n"), "\ufeff0one\r\nnew\r\ntwo\n\nthree\rfour\r\n");
});

test("after any edits the file reads as the box shows it, offsets agree, and undo gives every byte back", () => {
  const pieces = ["a", "b", "😀", "\n", "\r", "\r\n"];
  for (let seed = 1; seed <= 1000; seed++) {
    const random = new Random(seed);
    const body = Array.from({ length: random.below(14) }, () => pieces[random.below(6)]).join("");
    const first = (random.below(2) ? "\ufeff" : "") + body;
    const box = new Box(first);
    for (let edit = 0; edit < 6; edit++) {
      const { length } = box.state.doc;
      const from = random.below(length + 1);
      box.type(from, Math.min(length, from + random.below(4)), ["", "x", "\n", "y\n\n"][random.below(4)]!);
      const text = new FileText(box.state);
      const shown = box.state.doc.toString();
      assert.equal(shownAs(text.source), shown, `seed ${seed}`);
      for (let pos = 0; pos <= shown.length; pos++) {
        assert.equal(shownAs(text.source.slice(0, text.offset(pos))), shown.slice(0, pos), `seed ${seed}`);
        assert.equal(text.position(text.offset(pos)), pos, `seed ${seed}`);
      }
    }
    const last = box.source;
    while (undo(box));
    assert.equal(box.source, first, `seed ${seed}`);
    while (redo(box));
    assert.equal(box.source, last, `seed ${seed}`);
  }
});

test("the colours leave out what would take quadratic time", () => {
  const nodesIn = (text: string) => {
    let count = 0;
    colours[0].parser.parse(text).iterate({ enter: () => void count++ });
    return count;
  };
  assert.ok(nodesIn("[a](b) ".repeat(100)) > 500);
  assert.ok(nodesIn("[a](b) ".repeat(1000)) < 5);
  assert.ok(nodesIn(`${"- ".repeat(1000)}x\n\n**b**`) < 100);
});
