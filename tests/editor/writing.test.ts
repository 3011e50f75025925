/** What each edit does to the file. `‸` is the caret and `«…»` the selection. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { undo } from "prosemirror-history";
import { keys } from "../../web-client/src/editor/keys";
import { setLink } from "../../web-client/src/markdown/syntax/link";
import { toggleTask } from "../../web-client/src/markdown/edit/lists";
import { cut, enter, paste, press, run, testCases, type, type Action } from "./cases";
import { Session } from "./session";

testCases([
  ["typing keeps escapes and entities", "\\*a\\* &amp; b‸ [[c]] d_e\n", [type("x")], "\\*a\\* &amp; bx [[c]] d_e\n"],
  [
    "harmless punctuation is not escaped",
    "a‸\n",
    [type(" 2 * 3, [[Plan]], a_b_c, $4 & <3")],
    "a 2 * 3, [[Plan]], a_b_c, $4 & <3\n",
  ],
  ["only the character that would be markup is escaped", "a‸\n", [type(" *b* [c]")], "a \\*b\\* [c]\n"],
  ["a typed tag stays text for other readers", "a‸\n", [type(" <b>")], "a \\<b>\n"],
  ["a number at the start of a paragraph", "‸a\n", [type("1. ")], "1\\. a\n"],
  ["a space at the end is saved", "a‸\n", [type(" ")], "a \n"],
  ["spaces before a wrapped line make no hard break", "a‸\nb\n", [type("  ")], "a\nb\n"],
  ["the first letter of an empty file", "‸", [type("a")], "a\n"],
  ["a file of front matter only", "---\na: 1\n---\n‸", [type("b")], "---\na: 1\n---\n\nb\n"],
  ["new lines take the file's line break", "a‸\r\n\r\nb", [enter, type("x")], "a\r\n\r\nx\r\n\r\nb"],
  ["a split paragraph keeps its wrapping", "a\nb‸c\n_d_ \\*\n", [enter], "a\nb\n\nc\n_d_ \\*\n"],
  ["an empty paragraph is not written", "a‸\n\n\nb\n", [enter], "a\n\n\nb\n"],
  ["a hard break", "> a‸b\n", [press("Shift-Enter")], "> a\\\n> b\n"],
  ["bold leaves its spaces outside", "a« b »c\n", [run("bold")], "a **b** c\n"],
  ["italics take the neighbours' delimiter", "_a_ «b»\n", [run("italic")], "_a_ _b_\n"],
  ["italics inside a word use stars", "_a_ b«c»d\n", [run("italic")], "_a_ b*c*d\n"],
  ["bold over two bold words is one", "«__a__ __b»__\n", [run("bold"), run("bold")], "__a b__\n"],
  ["bold that ends in punctuation before a letter", "«a.»b\n", [run("bold")], "**a.**&#98;\n"],
  [
    "bold that cuts a tag leaves an address its brackets",
    "«a </»b> <ab:c>\n",
    [run("bold")],
    "**a </**&#98;> <ab:c>\n",
  ],
  ["a backtick in code lengthens its delimiters", "`a‸b`\n", [type("`")], "``a`b``\n"],
  ["a link by reference stays one", "[a‸b][1]\n\n[1]: /x\n", [type("c")], "[acb][1]\n\n[1]: /x\n"],
  ["a link that was its own label gets one", "[a‸b]\n\n[ab]: /x\n", [type("c")], "[acb][ab]\n\n[ab]: /x\n"],
  ["a new link", "«a» b\n", [(session) => session.run(setLink("my file.md"))], "[a](<my file.md>) b\n"],
  ["definitions outlive their neighbours", "[a]\n\n«b\n\n[a]: /x\n\nc»d\n", [cut], "[a]\n\n[a]: /x\n\nd\n"],
  ["a definition outlives its quote", "[a] «b\n\n> c\n>\n> [a]: /x\n\nd»e\n", [cut], "[a]: /x\n\n[a] e\n"],
  ["a new item takes its list's style", " *  a‸\n *  b\n", [enter, type("x")], " *  a\n *  x\n *  b\n"],
  ["a new item in a loose list", "- a‸\n\n- b\n", [enter, type("x")], "- a\n\n- x\n\n- b\n"],
  ["numbers that count go on", "9) a‸\n", [enter, type("x")], "9) a\n10) x\n"],
  ["numbers that repeat go on", "1. a\n1. b‸\n", [enter, type("x")], "1. a\n1. b\n1. x\n"],
  ["a new task is open", "- [X] a‸\n", [enter, type("x")], "- [X] a\n- [ ] x\n"],
  [
    "ticking changes one letter",
    "*   [ ] a‸\n*   [X] b\n",
    [(session) => session.run(toggleTask)],
    "*   [x] a\n*   [X] b\n",
  ],
  ["indenting", "+ a\n+ _b_‸\n  c\n+ d\n", [press("Tab")], "+ a\n  + _b_\n    c\n+ d\n"],
  ["indenting an item that starts with a bare bullet", "- a\n-\n  b‸\n", [press("Tab")], "- a\n  - b\n"],
  [
    "an open comment does not take in a new paragraph",
    "a\n<!-- b‸\n",
    [press("Mod-Enter"), type("c")],
    "a\n\n\\<!-- b\n\nc\n",
  ],
  ["outdenting", "- a\n    - b‸\n- c\n", [press("Shift-Tab")], "- a\n- b\n- c\n"],
  ["a new list takes the nearest bullet", "* a\n\nb\n\nc‸\n", [run("bulletList")], "* a\n\nb\n\n* c\n"],
  ["a paragraph joins the list above it", "* a\n\nb‸\n", [run("bulletList")], "* a\n* b\n"],
  ["bullets become numbers", "- a‸\n- b\n  c\n", [run("orderedList")], "1. a\n2. b\n   c\n"],
  ["a box typed as words stays words", "[x] a‸\n", [run("bulletList")], "- \\[x] a\n"],
  ["quoting", "a‸\nb\n", [run("quote")], "> a\n> b\n"],
  ["a lazy line stays lazy", "> a‸\nb\n", [type("x")], "> ax\nb\n"],
  ["a heading keeps its underline", "a‸\n===\n", [run("heading2")], "a\n---\n"],
  ["a paragraph under a heading that becomes one", "# a‸\nb\n", [run("paragraph")], "a\n\nb\n"],
  ["a fence typed into code", "```\na‸\n```\n", [type("\n```")], "````\na\n```\n````\n"],
  ["open code is closed once something follows", "```\na‸\n", [press("Mod-Enter"), type("b")], "```\na\n```\n\nb\n"],
  ["a rule at the start opens no front matter", "«a»\n\n---\nb: c\n\n---\n", [cut], "***\nb: c\n\n---\n"],
  ["words between two rules are no front matter", "---\na‸\n\n---\n\nb\n", [type("x")], "---\nax\n\n---\n\nb\n"],
  [
    "words typed at the end of a line stay on it",
    "day: one‸\nmore: two\n",
    [..." most of"].map(type),
    "day: one most of\nmore: two\n",
  ],
  ["words typed at the start of a line stay on it", "> [!NOTE]\n> ‸a\n", [..."b c "].map(type), "> [!NOTE]\n> b c a\n"],
  ["words pasted at the end of a line stay on it", "$$\na‸\n$$\n", [paste(" + b")], "$$\na + b\n$$\n"],
  ["deleting a line's last word joins no lines", "one« two»\nthree\n", [cut], "one\nthree\n"],
  ["deleting a line's first word joins no lines", "one\n«two »three\n", [cut], "one\nthree\n"],
  ["a hard break is spelled as its neighbours are", "a  \nb‸c\n", [press("Shift-Enter")], "a  \nb  \nc\n"],
  ["a heading is underlined as its neighbours are", "A\n===\n\nPart‸\n", [run("heading2")], "A\n===\n\nPart\n----\n"],
  ["a new item among tabs", "- a\n\t- b‸\n", [enter, type("x")], "- a\n\t- b\n\t- x\n"],
  ["indenting among tabs", "- a\n\t- b‸\n", [enter, type("x"), press("Tab")], "- a\n\t- b\n\t\t- x\n"],
  ["indenting among four spaces", "* a\n    * b\n* c\n* d‸\n", [press("Tab")], "* a\n    * b\n* c\n    * d\n"],
  [
    "a new row lines up with a padded table",
    "| one | two |\n|-----|-----|\n| a   | b‸   |\n",
    [press("Tab"), type("c")],
    "| one | two |\n|-----|-----|\n| a   | b   |\n| c   |     |\n",
  ],
  [
    "a picture in what becomes code is kept as its Markdown",
    "a‸ ![b](c.png) d\n",
    [run("codeBlock")],
    "```\na ![b](c.png) d\n```\n",
  ],
  [
    "a cell keeps its padding",
    "| a   | b |\n|-----|---|\n| c‸   | d |\n",
    [type("|x")],
    "| a   | b |\n|-----|---|\n| c\\|x   | d |\n",
  ],
  ["a new row", "a | b\n:-|--\nc‸ | d\n", [run("addRowAfter")], "a | b\n:-|--\nc | d\n|  |  |\n"],
  [
    "a new column",
    "| a‸ | b  |\n|---|---:|\n| c | d  |\n",
    [run("addColumnAfter")],
    "| a |  | b  |\n|---|---|---:|\n| c |  | d  |\n",
  ],
  ["a deleted column", "| a‸ | b  |\n|---|---:|\n| c | d  |\n", [run("deleteColumn")], "| b  |\n|---:|\n| d  |\n"],
  ["alignment changes only the divider", "| a |\n| --- |\n| b‸ |\n", [run("alignCenter")], "| a |\n| :---: |\n| b |\n"],
  ["HTML is edited as its source", "<div  a=‸1>\n*b*\n", [type("2")], "<div  a=21>\n*b*\n"],
  ["an empty line before HTML is not written", "a\n\n‸<div>\n", [enter], "a\n\n<div>\n"],
  ["an empty line after HTML is not written", "<div>‸\n\na\n", [enter], "<div>\n\na\n"],
  ["an open comment keeps its empty lines", "<!-- a‸\n\n\n", [type("b")], "<!-- ab\n\n\n"],
  ["pasted Markdown", "a‸\n", [enter, paste("## b\n\n- c\n")], "a\n\n## b\n\n- c\n"],
  ["pasted words keep their spaces", "**a‸b**\n", [paste(" c ")], "**a c b**\n"],
  ["pasted Markdown keeps the space before it", "a‸\n", [paste(" *b*")], "a *b*\n"],
  [
    "pasted code takes in none of the words after it",
    "‸[a](b) c\n",
    [paste("d\n\n```\ne\n```\n")],
    "d\n\n```\ne\n```\n\n[a](b) c\n",
  ],
  ["a heading pasted in mid-line stays one", "a‸b\n", [paste("# c\n\nd")], "a\n\n# c\n\ndb\n"],
  ["items pasted into a list join it", "* a‸\n", [enter, paste("- b\n- c\n")], "* a\n* b\n* c\n"],
  ["a pasted path keeps its backslashes", "a ‸\n", [paste("C:\\*.md")], "a C:\\\\*.md\n"],
  ["pasted lines without markup stay lines", "‸", [paste("a\r\nb\r\n\r\nc\r\n")], "a\\\nb\n\nc\n"],
  [
    "a pasted table with cells to spare is kept as code",
    "‸",
    [paste("| a |\n|-|\n| b | c |\n")],
    "```\n| a |\n|-|\n| b | c |\n```\n",
  ],
]);

test("an outside change keeps the caret's words, and undo takes back only what was typed", () => {
  const session = Session.at("one two‸ three\n\nfour\n").type("!");
  session.outside("zero\n\nONE two! three, more\n\n* four\n").type("?");
  assert.equal(session.markdown, "zero\n\nONE two!? three, more\n\n* four\n");
  assert.equal(session.run(undo).run(undo).markdown, "zero\n\nONE two three, more\n\n* four\n");
});

test("an outside change leaves a paragraph just begun and a space just typed", () => {
  const begun = Session.at("a‸\n\nb\n").run(keys.Enter!).outside("a\n\nB\n");
  assert.equal(begun.type("x").markdown, "a\n\nx\n\nB\n");
  const spaced = Session.at("# a‸\n\nb\n").type(" ").outside("# a\n\nB\n");
  assert.equal(spaced.type("x").markdown, "# a x\n\nB\n");
});

const AMID_CHANGES: [
  name: string,
  marked: string,
  actions: Action[],
  outside: (own: string) => string,
  wanted: string,
][] = [
  [
    "a paragraph begun between two that change",
    "One.‸\n\nTwo.\n",
    [enter],
    () => "Uno.\n\nDos.\n",
    "Uno.\n\nx\n\nDos.\n",
  ],
  [
    "a paragraph begun in a quote",
    "> One.‸\n>\n> Two.\n",
    [enter],
    () => "> Uno.\n>\n> Dos.\n",
    "> Uno.\n>\n> x\n>\n> Dos.\n",
  ],
  [
    "a paragraph begun between two that become a list",
    "One.‸\n\nTwo.\n",
    [enter],
    () => "- One.\n- Two.\n",
    "- One.\n- Two.\n\nx\n",
  ],
  ["a paragraph begun between two that go", "a\n\nb‸\n\nc\n\nd\n", [enter], () => "a\n\nd\n", "a\n\nx\n\nd\n"],
  [
    "a space in a row that gets a neighbour",
    "| a‸ | b |\n|-|-|\n",
    [type(" ")],
    () => "| a | B |\n|-|-|\n| c | d |\n",
    "| a x | B |\n|-|-|\n| c | d |\n",
  ],
  ["a space in a cell that changes", "| a b‸ |\n|-|\n", [type(" ")], () => "| A b |\n|-|\n", "| A b x |\n|-|\n"],
  [
    "a line break in a paragraph that changes",
    "One. Two‸\n",
    [press("Shift-Enter")],
    () => "Uno. Two\n",
    "Uno. Two\\\nx\n",
  ],
  [
    "bold in a paragraph that changes",
    "One. **Two‸**\n",
    [type(" ")],
    (own) => own.replace("One", "Uno"),
    "Uno. **Two x**\n",
  ],
  ["a selection with words added at its edges", "a «b c».\n", [], () => "a new b c too.\n", "a new x too.\n"],
  ["a paragraph that is moved", "a‸b\n\nc\n\nd\n", [], () => "c\n\nd\n\nab\n", "c\n\nd\n\naxb\n"],
  ["an item that is moved", "- a‸b\n- c\n- d\n", [], () => "- c\n- d\n- ab\n", "- c\n- d\n- axb\n"],
];

for (const [name, marked, actions, outside, wanted] of AMID_CHANGES)
  test(`typing goes on after an outside change: ${name}`, () => {
    const session = Session.at(marked);
    for (const action of actions) action(session);
    const theirs = outside(session.markdown);
    assert.equal(session.outside(theirs).markdown, theirs);
    assert.equal(session.type("x").markdown, wanted);
  });

test("spaces that someone else took out of the caret's paragraph stay out", () => {
  const session = Session.at("a  b‸  \n").outside("a b\n");
  assert.equal(session.type("x").markdown, "a bx\n");
});

test("a line just begun in HTML adds no empty line to the file at each outside change", () => {
  const session = Session.at("<div>‸\n\na\n").run(keys.Enter!);
  session.outside(session.markdown.replace("a", "b"));
  assert.equal(session.type("x").markdown, "<div>\nx\n\nb\n");
});

test("someone else's change to the caret's cell is taken, even if another cell reads as it does now", () => {
  const session = Session.at("| a b | a  b‸ |\n|-|-|\n").outside("| a b | a b |\n|-|-|\n");
  assert.equal(session.type("x").markdown, "| a b | a bx |\n|-|-|\n");
});

test("undo gives the bytes back across an outside change", () => {
  const session = Session.at("a «b\n\n*  _c_\n   d\n\ne» f\n\ng\n").apply((tr) => tr.deleteSelection());
  session.outside(session.markdown.replace("g", "G"));
  assert.equal(session.run(undo).markdown, "a b\n\n*  _c_\n   d\n\ne f\n\nG\n");
});

test("what is left of a wrapped line's break stays after its word, and goes to no other", () => {
  const after = (theirs: string) =>
    Session.at("one two\n«three»\n")
      .apply((tr) => tr.deleteSelection())
      .outside(theirs)
      .type("x").markdown;
  assert.equal(after("ONE two\n"), "ONE two x\n");
  assert.equal(after("one two, four.\n"), "one two, four.x\n");
});
