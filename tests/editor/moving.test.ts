import assert from "node:assert/strict";
import { test } from "node:test";
import { MOVED, moveBlocks, moveSection, moveSelected } from "../../web-client/src/editor/move.ts";
import { createState } from "../../web-client/src/editor/state.ts";
import { DocumentText } from "../../web-client/src/editor/text.ts";
import { corpus, fixtures, realFiles } from "../support/corpus.ts";
import { Random } from "../support/random.ts";
import { readsBack, Session, textblocks } from "./session.ts";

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
        text.beforeEdit(state, "edit");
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
      text.beforeEdit(state, "block move");
      state = state.apply(tr);
      assert.equal(bytesAt(range.from + tr.getMeta(MOVED).by), before, `${name}, move ${move}`);
      checked++;
    }
  }
  assert.ok(checked > 5);
  t.diagnostic(`${checked} moves`);
});

test("an item that is moved keeps its lines", (t) => {
  const linesOf = (text: string) =>
    text
      .replace(/^([ >]*)\d+(?=[.)])/gm, "$1")
      .split("\n")
      .filter((line) => /\w/.test(line))
      .sort();
  let checked = 0;
  for (const { name, markdown } of [...fixtures, ...realFiles].filter((it) => it.markdown.length < LONGEST)) {
    const [session, random] = [new Session(markdown), new Random()];
    const { doc } = session.state;
    const places = textblocks(doc).filter(({ start }) => {
      const $start = doc.resolve(start);
      return $start.node(-1).type.name === "item" && $start.index(-2) > 0;
    });
    for (let move = 0; places.length && move < 2; move++, checked++) {
      const moved = session.reset().select(random.pick(places).start).run(moveSelected(-1));
      assert.deepEqual(linesOf(moved.markdown), linesOf(markdown), name);
      assert.ok(readsBack(moved), name);
    }
  }
  assert.ok(checked > 2);
  t.diagnostic(`${checked} moves`);
});

test("the footnotes at the end stay there when a section moves, unless they have a heading", () => {
  const [a, b, note] = ["## A\n\na[^1]\n\n", "## B\n\nb\n\n", "[^1]: Note.\n"];
  for (const [markdown, index, before, wanted] of [
    [a + b + note, 1, 0, b + a + note],
    [a + b + note, 0, 2, b + a + note],
    [`${a}## Notes\n\n${note}`, 1, 0, `## Notes\n\n${note}\n${a.slice(0, -1)}`],
  ] as const) {
    const session = new Session(markdown);
    session.text.beforeEdit(session.state, "block move");
    assert.equal(session.apply(() => moveSection(session.state, index, before)!.tr).markdown, wanted);
  }
});
