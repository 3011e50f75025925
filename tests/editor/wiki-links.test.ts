import assert from "node:assert/strict";
import { test } from "node:test";
import { undo } from "prosemirror-history";
import { commands } from "../../web-client/src/editor/commands";
import { parse } from "../../web-client/src/markdown";
import type { Node } from "prosemirror-model";
import { Session } from "./session";

/** Each wiki link as what it shows and where it leads. */
function linksIn(doc: Node): string[] {
  const links: string[] = [];
  doc.descendants(({ marks, text }) => {
    const { part = "markup", address } = marks.find(({ type }) => type.name === "wikiLink")?.attrs ?? {};
    if (part !== "markup") links.push(`${part === "picture" ? "picture" : text} → ${address}`);
  });
  return links;
}

/** The screen and a new reading of the saved text have the same links. */
function assertSaved(session: Session, markdown: string, links: string[]) {
  assert.equal(session.markdown, markdown);
  assert.deepEqual(linksIn(session.state.doc), links, markdown);
  assert.deepEqual(linksIn(parse(markdown).root.node), links, markdown);
}

const FORMS: [source: string, ...links: string[]][] = [
  ["[[note]]", "note → note"],
  ["[[dir/note#A heading|the words]]", "the words → dir/note#A heading"],
  ["[[_a_ & *b*]]", "_a_ & *b* → _a_ & *b*"],
  ["[[a]][[a]]", "a → a", "a → a"],
  ["[[ Köln 🎪|]]", " Köln 🎪 → Köln 🎪"],
  ["![[my picture.PNG|300]]", "picture → my picture.PNG"],
  ["![[note]]", "note → note"],
  ["[[]] [[ ]] [[a] b]]"],
];

test("a wiki link keeps its bytes when it is typed or pasted", () => {
  for (const [source, ...links] of FORMS) {
    const typed = Session.at("See ‸ now.\n");
    for (const char of source) typed.type(char);
    assertSaved(typed, `See ${source} now.\n`, links);
    assertSaved(Session.at("See ‸ now.\n").paste(source), `See ${source} now.\n`, links);
  }
});

test("code, escapes and Markdown's own links are no wiki links", () => {
  for (const text of ["`[[a]]`", "    [[a]]", "\\[[a]]", "[[1]](a.md)", "[see [[a]] here](b.md)", "[[a\nb]]"])
    assert.deepEqual(linksIn(parse(text).root.node), [], text);
  assertSaved(Session.at("\\[\\[a‸]]\n").type("b"), "\\[\\[ab]]\n", []);
  assertSaved(Session.at("\\![[a‸]]\n").type("b"), "\\![[ab]]\n", ["ab → ab"]);
});

test("a wiki link is edited in place", () => {
  assertSaved(Session.at("[[note‸]] [[b]]\n").type("s"), "[[notes]] [[b]]\n", ["notes → notes", "b → b"]);
  assertSaved(Session.at("[[note‸]]\n").type("|").type("it"), "[[note|it]]\n", ["it → note"]);
  assertSaved(Session.at("[[‸]]\n").type("a"), "[[a]]\n", ["a → a"]);
  assertSaved(Session.at("[[a]]‸\n").type("s"), "[[a]]s\n", ["a → a"]);
  const cut = Session.at("[[note]«]» and\n").apply((tr) => tr.deleteSelection());
  assertSaved(cut, "[[note] and\n", []);
  assertSaved(cut.run(undo), "[[note]] and\n", ["note → note"]);
});

test("formatting goes around a wiki link, a cell escapes its bar, and a definition leaves it one", () => {
  assertSaved(Session.at("A [[note|«it»]].\n").run(commands.bold), "A **[[note|it]]**.\n", ["it → note"]);
  assertSaved(Session.at("| a |\n| - |\n| [[b‸]] |\n").type("|c"), "| a |\n| - |\n| [[b\\|c]] |\n", ["c → b"]);
  assertSaved(Session.at("[[a]]‸\n\n[a]: a.md\n").type("."), "[[a]].\n\n[a]: a.md\n", ["a → a"]);
});
