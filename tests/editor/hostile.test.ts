/** A megabyte of the worst kinds: it is edited like any text, or refused so that the page can show its source. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { sourceRange } from "../../web-client/src/markdown/offsets";
import { LONG } from "../support/check.mjs";
import { Session, textblocks } from "./session";

const MEGABYTE = 1_000_000;
const fill = (part: string, size = MEGABYTE) => part.repeat(Math.floor(size / part.length));
const paragraphsOf = (part: string, size: number) => fill(`a${fill(part, 90_000)}b\n\n`, size);

const REFUSED = {
  "nested quotes": `${fill(">")} a`,
  "nested lists": `${fill("- ")}a`,
  "nested emphasis": `${fill("*a ", 30_000)}b${fill(" a*", 30_000)}`,
  "deep quotes": fill(`${"> ".repeat(50)}words\n\n`),
  "paragraphs of brackets": paragraphsOf("[", MEGABYTE),
  "paragraphs of stars": paragraphsOf(" *a", MEGABYTE),
  "one line": fill("word "),
  "one line of brackets": fill("["),
  "one short line, repeated": fill("a\n"),
  "a table of empty cells": `${fill("|a", 2000)}\n${fill("|-", 2000)}\n${fill(`${fill("|", 1000)}\n`)}`,
};

/** The short form edits a fifth of a megabyte. */
const SIZE = LONG ? MEGABYTE : MEGABYTE / 5;

const EDITED = {
  "one paragraph, repeated": fill("The same words once more.\n\n", SIZE),
  "one item, repeated": fill("- The same words once more.\n", SIZE),
  "one row, repeated": `| a | b |\n|-|-|\n${fill("| The same words | once more and more. |\n", SIZE)}`,
  "one line of code, repeated": `\`\`\`\n${fill("the same words\n", SIZE)}\`\`\`\n`,
  "a quote 60 deep": `${"> ".repeat(60)}words\n`,
  "open brackets": paragraphsOf("[", 100_000),
  "open pictures": paragraphsOf("![a](", 100_000),
  "stray stars": paragraphsOf(" *a", 100_000),
  "stray backticks": paragraphsOf("`a``b ", 100_000),
  "open tags": paragraphsOf("<a b='", SIZE),
  "open formulas": paragraphsOf("$a \\(\\[", 100_000),
  "open blocks of math": fill("\\[ The same words once more.\n\n", SIZE),
  "open templates": paragraphsOf("{{ {% ", 100_000),
  spaces: paragraphsOf(" ", SIZE),
};

for (const [name, markdown] of Object.entries(REFUSED))
  test(`${name} is refused`, () => assert.throws(() => new Session(markdown), { name: "TooComplex" }));

for (const [name, markdown] of Object.entries(EDITED))
  test(`${name} takes a letter`, () => {
    const session = new Session(markdown);
    const blocks = textblocks(session.state.doc);
    const from = blocks[blocks.length >> 1]!.start;
    const { written } = session.select(from).type("q");
    const { start } = sourceRange(written, { from, to: from + 1 });
    assert.ok(written.text === `${markdown.slice(0, start)}q${markdown.slice(start)}`);
    assert.ok(session.outside(`${written.text}\n\nmore\n`).markdown.endsWith("more\n"));
  });

test("a refused outside change leaves the text as it was", () => {
  const session = Session.at("a‸\n").type("b");
  assert.throws(() => session.outside(REFUSED["nested quotes"]), { name: "TooComplex" });
  assert.equal(session.type("c").markdown, "abc\n");
});

test("what grows past a limit in the editor is still saved", () => {
  const [long, deep] = [fill("word ", 150_000), `${fill("*a ", 300)}b${fill(" a*", 300)}`];
  assert.ok(Session.at("‸a\n").type(long).markdown === `${long}a\n`);
  assert.equal(Session.at("‸").type(deep).markdown, `${deep.replaceAll("*", "\\*")}\n`);
});
