import assert from "node:assert/strict";
import { test } from "node:test";
import { MOVED, moveBlocks } from "../../web-client/src/editor/move.ts";
import { createState } from "../../web-client/src/editor/state.ts";
import { DocumentText } from "../../web-client/src/editor/text.ts";
import { corpus, fixtures } from "../support/corpus.ts";
import { Random } from "../support/random.ts";

const MOVES = 4;
const LONGEST = 20_000;

test("a block that is moved, also after an edit, keeps its bytes", (t) => {
  const samples = [...fixtures, ...(corpus ?? [])].filter(({ markdown }) => markdown.length < LONGEST);
  let checked = 0;
  for (const [seed, { name, markdown }] of samples.entries()) {
    const random = new Random(seed + 1);
    const text = new DocumentText(markdown);
    let state = createState(text.doc);
    for (let move = 0; move < MOVES; move++) {
      const pick = () => random.below(state.doc.childCount);
      const startOf = (index: number) => state.doc.resolve(0).posAtIndex(index);
      const [index, target] = [pick(), pick()];
      const block = state.doc.child(index);
      if (block.type.name === "paragraph" && block.lastChild?.isText && move % 2) {
        text.beforeEdit(state, false);
        state = state.apply(state.tr.insertText("x", startOf(index + 1) - 1));
      }
      const range = { from: startOf(index), to: startOf(index + 1) };
      const tr = moveBlocks(state, range, startOf(target));
      // Lists and indented code that come to touch another list have to be told apart from it.
      const kinds = [index - 1, index, index + 1, target - 1, target].map((at) => state.doc.maybeChild(at)?.type.name);
      if (!tr || kinds.filter((kind) => /list|code|html/i.test(kind ?? "")).length > 1) continue;
      const bytesAt = (pos: number) => {
        const written = text.serialize(state);
        const { start = 0, end = 0 } = written.placements.find((it) => it.pos === pos) ?? {};
        return written.text.slice(start, end);
      };
      const before = bytesAt(range.from);
      text.beforeEdit(state, true);
      state = state.apply(tr);
      assert.equal(bytesAt(range.from + tr.getMeta(MOVED).by), before, `${name}, move ${move}`);
      checked++;
    }
  }
  assert.ok(checked > 5);
  t.diagnostic(`${checked} moves`);
});
