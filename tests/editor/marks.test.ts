/** Marks, search and counts: what the page asks of the text besides its bytes. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { undo } from "prosemirror-history";
import type { Mark } from "../../web-client/src/editor/api";
import { mapMarks, placeMarks } from "../../web-client/src/editor/layer";
import { headingsOf } from "../../web-client/src/editor/outline";
import { replaceMatches, Search } from "../../web-client/src/editor/search";
import { countWords } from "../../web-client/src/editor/word-count";
import { sourceRange } from "../../web-client/src/markdown/offsets";
import { Session } from "./session";

/** The words that a mark on the `«…»` of a text is drawn on. */
function drawnOn(marked: string, options: Partial<Mark> = {}): string | undefined {
  const session = new Session(marked.replace(/[«»]/g, ""));
  const mark = { id: "a", start: marked.indexOf("«"), end: marked.indexOf("»") - 1, ...options };
  const range = placeMarks([mark], session.written).inText.get("a");
  return range && session.state.doc.textBetween(range.from, range.to, "/");
}

test("a passage is drawn on exactly its words", () => {
  assert.equal(drawnOn("a **b«c** [d](/x) &amp; \\*e»f\n"), "c d & *e");
  assert.equal(drawnOn("\ufeff---\r\na: 1\r\n---\r\n> - a«b\r\n>   c\r\n> - [ ] d»e\r\n"), "b c/d");
  assert.equal(drawnOn("| a | b«c |\n|-|-|\n| `d\\|»e` | f |\n"), "c/d|");
  assert.equal(drawnOn("- a\n\n  ```js\n  b«c\n  d»e\n  ```\n"), "c\nd");
  assert.equal(drawnOn("🌱 «🌱» 🌱\n"), "🌱");
});

test("a passage that shows nothing is not drawn, unless it is widened to what it formats", () => {
  for (const marked of ["---\n«a»: 1\n---\nb\n", "a [b](«/x») c\n", "a\n\n[b]: «/x»\n"])
    assert.equal(drawnOn(marked), undefined);
  assert.equal(drawnOn("a «**»b** c\n", { widen: true }), "b");
  assert.equal(drawnOn("a [b](«/x») c\n", { widen: true }), "b");
  assert.equal(drawnOn("a\n\n«## »b *c*\n", { widen: true }), "b c");
  assert.equal(drawnOn("- [ ] a\n- [«x»] b\n", { widen: true }), "b");
});

test("a mark given against an earlier text follows typing and outside changes, and goes with its words", () => {
  const earlier = "one two three\n\nfour\n";
  const session = Session.at(`‸${earlier}`).type("zero ");
  const marks = placeMarks([{ id: "a", start: 4, end: 7 }], session.written, earlier).inText;
  const quote = () => {
    const { start, end } = sourceRange(session.written, marks.get("a")!);
    return session.markdown.slice(start, end);
  };
  const follow: Session["apply"] = (change) =>
    session.apply((blank) => {
      const tr = change(blank);
      mapMarks(marks, tr.mapping);
      return tr;
    });
  assert.equal(quote(), "two");
  follow((tr) => tr.insertText("]", 13).insertText("-", 11).insertText("(", 10));
  assert.equal(quote(), "t-wo");
  follow(() => session.text.replace(session.state, "# New\n\n- none (t-wo] 3\n\nfour\n"));
  assert.equal(quote(), "t-wo");
  follow(() => session.text.replace(session.state, "# New\n\nfour\n"));
  assert.equal(marks.get("a"), undefined);
});

test("search reads across formatting and wrapped lines, and takes its query as it is", () => {
  const { doc } = new Session("A **b**c a\nBC [x](abc) a.c (\n").state;
  const count = (query: string, matchCase = false) => new Search(query, matchCase, 0).state(doc).count;
  assert.deepEqual([count("a bc"), count("a BC", true), count("abc"), count("a.c ("), count("**")], [2, 1, 0, 1, 0]);
});

test("replacing all changes only the matches, and is undone at once", () => {
  for (const times of [2, 400]) {
    const markdown = "* _cat_ \\* cat\n  and cat\n\n| cat  | b |\n|-|-|\n\n".repeat(times);
    const session = new Session(markdown);
    session.apply((tr) => replaceMatches(tr, new Search("cat", false, 0).matches(tr.doc), "$& dog"));
    assert.ok(session.markdown === markdown.replaceAll("cat", () => "$& dog"));
    assert.ok(session.run(undo).markdown === markdown);
  }
});

test("words are counted without markup, and headings listed wherever they stand", () => {
  const { doc } = new Session("# It's **o**ne\n\n> Two — 京都\n> ---\n\n- [x] [three](a b) `x`\n").state;
  assert.equal(countWords(doc), 8);
  assert.deepEqual(
    headingsOf(doc).map(({ level, text }) => `${level} ${text}`),
    ["1 It's one", "2 Two — 京都"],
  );
});
