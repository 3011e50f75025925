/** A key does only what was meant, and undo takes back only the person's own. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { closeHistory, redo, undo, undoDepth } from "prosemirror-history";
import { AllSelection } from "prosemirror-state";
import { activeIn } from "../../web-client/src/editor/commands";
import { keys } from "../../web-client/src/editor/keys";
import { Random } from "../support/random";
import { enter, paste, press, run, testCases, type, typeKeys, type Action } from "./cases";
import { EDITS } from "./edits";
import { files, rounds } from "./samples";
import { readsBack, Session } from "./session";

const TABLE = "| a | b |\n|-|-|\n| c | d |\n";
const [backspace, del, tab] = [press("Backspace"), press("Delete"), press("Tab")];
const selectAll: Action = (session) => session.apply((tr) => tr.setSelection(new AllSelection(tr.doc)));

testCases([
  ["Backspace under a table", `${TABLE}\n‸e\n`, [backspace, backspace, type("x")], `${TABLE}\nxe\n`],
  [
    "Backspace in an empty line under a table",
    TABLE.replace("d", "d‸"),
    [enter, backspace, backspace, type("x")],
    TABLE.replace("d", "dx"),
  ],
  [
    "Ctrl+Backspace under a table",
    `${TABLE}\n# ‸e\n`,
    [press("Mod-Backspace"), press("Mod-Backspace")],
    `${TABLE}\n# e\n`,
  ],
  ["Delete above a table", `e‸\n\n${TABLE}`, [del, del, type("x")], `ex\n\n${TABLE}`],
  ["Delete in an item above a table", `- e‸\n\n${TABLE}`, [del, del, type("x")], `- ex\n\n${TABLE}`],

  ["the list button on all of a list", "- a‸a\n- bb\n", [selectAll, run("bulletList")], "aa\n\nbb\n"],
  ["another list button on all of a list", "- a‸a\n- bb\n", [selectAll, run("orderedList")], "1. aa\n2. bb\n"],
  ["the list button on two lists", "- a‸\n* b\n", [selectAll, run("bulletList")], "a\n\nb\n"],
  [
    "the list button on a list and its neighbours",
    "«a\n\n- b\n- c\n\nd»\n",
    [run("bulletList")],
    "- a\n- b\n- c\n- d\n",
  ],
  ["the task button on a list and a paragraph", "- «a\n\nb»\n", [run("taskList")], "- [ ] a\n- [ ] b\n"],
  ["the quote button on all of a quote", "> a‸\n>\n> b\n", [selectAll, run("quote")], "a\n\nb\n"],

  ["Tab in code", "```\na\n‸b\n```\n", [tab], "```\na\n    b\n```\n"],
  ["Tab indents lines as the code does", "```\n«a\n\tb»\nc\n```\n", [tab], "```\n\ta\n\t\tb\nc\n```\n"],
  [
    "Shift+Tab in code",
    "- a\n- ```\n  b\n    c‸\n  ```\n",
    [press("Shift-Tab"), press("Shift-Tab")],
    "- a\n- ```\n  b\n  c\n  ```\n",
  ],
]);

test("a list that is selected whole shows as one", () => {
  const session = Session.at("1. a‸\n2. b\n");
  selectAll(session);
  assert.equal(activeIn(session.state).orderedList, true);
});

test("Tab leaves the editor from a paragraph, but from no list, table or code", () => {
  const isTaken = (marked: string) => ["Tab", "Shift-Tab"].map((key) => keys[key]!(Session.at(marked).state));
  for (const marked of ["- a‸\n- b\n", "```\na‸\n```\n", "| a‸ |\n|-|\n"])
    assert.deepEqual(isTaken(marked), [true, true]);
  assert.deepEqual(isTaken("a‸\n"), [false, false]);
});

const INSIDE: [name: string, before: string, action: Action, from: string, to: string, undone: string][] = [
  ["words added", "Plan:‸\n", typeKeys(" one three"), "one ", "one two ", "Plan: two \n"],
  ["a word changed in part", "Plan:‸\n", typeKeys(" on Monday then"), "Monday", "Friday", "Plan: Friday\n"],
  ["a word at the edge", "‸.\n", typeKeys("Monday"), "Monday", "Friday", "Friday.\n"],
  ["words in what replaced others", "«old» end\n", typeKeys("one three"), "one ", "one two ", "old two  end\n"],
  ["words in a paste", "a‸b\n", paste("one\n\n- two\n- three\n\nfour"), "three", "three more", "a\n\n- more\n\nb\n"],
  ["paragraph between the halves of a split", "a‸b\n", enter, "a\n", "a\n\nNew.\n", "a\n\nNew.\n\nb\n"],
  ["a paragraph in a paste", "a‸\n", paste("b\n\nc\n\nd"), "c\n", "c\n\nNew.\n", "a\n\nNew.\n"],
];

for (const [name, before, action, from, to, undone] of INSIDE)
  test(`undo spares the agent's ${name}, and redo puts the rest back around them`, () => {
    const session = Session.at(before);
    action(session);
    const theirs = session.markdown.replace(from, to);
    session.outside(theirs);
    for (let again = 0; again < 2; again++) {
      assert.equal(session.run(undo).markdown, undone);
      assert.ok(session.run(redo).state.doc.textContent === new Session(theirs).state.doc.textContent);
    }
  });

test("however much is undone, a word that the agent wrote stays once", () => {
  const random = new Random();
  const edits = Object.values(EDITS);
  for (let round = 0; round < rounds(500); round++) {
    const session = new Session(random.pick(files.slice(0, 9)).markdown);
    for (let edit = 0; edit < 3; edit++) random.pick(edits)(session, random);
    session.selectAnywhere(random).keys(" zig zag ");
    if (!session.markdown.includes("zig zag")) continue;
    session.outside(session.markdown.replace("zig zag", "zig AGENT zag"));
    for (const command of [undo, redo, undo]) {
      for (let step = 0; step < 5; step++) session.run(command).state.doc.check();
      assert.equal(session.state.doc.textContent.split("AGENT").length, 2, `round ${round}`);
    }
  }
});

test("undo takes back a revert to the byte, and then the typing before it", () => {
  const session = Session.at("Mine‸\n\n* The __agent's__\n  words\n\nEnd\n").keys(" too");
  const typed = session.markdown;
  session.outside("Mine too\n\nOld words\n\nEnd\n", { undoable: true }).apply(closeHistory);
  session.outside(session.markdown.replace("End", "Later"));
  assert.equal(session.run(undo).markdown, typed.replace("End", "Later"));
  assert.equal(session.run(undo).markdown, typed.replace("End", "Later").replace(" too", ""));
});

test("any undoable change gives exactly its text, and is one step", () => {
  const random = new Random();
  for (let round = 0; round < rounds(300); round++) {
    const { markdown } = random.pick(files.slice(0, 9));
    const [theirs, ours] = [new Session(markdown), new Session(markdown)];
    for (let edit = 0; edit < 3; edit++) random.pick(Object.values(EDITS))(theirs, random);
    const { doc } = ours.state;
    assert.equal(ours.outside(theirs.markdown, { undoable: true }).markdown, theirs.markdown);
    assert.ok(readsBack(ours) && undoDepth(ours.state) <= 1);
    assert.ok(ours.run(undo).state.doc.eq(doc) && readsBack(ours));
  }
});
