import assert from "node:assert/strict";
import { test } from "node:test";
import { undo, undoDepth } from "prosemirror-history";
import { diffText, mapRange } from "../../web-client/src/markdown/diff";
import { shownRange } from "../../web-client/src/markdown/offsets";
import { parse } from "../../web-client/src/markdown";
import { Writer } from "../../web-client/src/markdown/write/writer";
import { Random } from "../support/random";
import { EDITS } from "./edits";
import { files, rounds } from "./samples";
import { scraps } from "./scraps";
import { difference, readsBack, Session } from "./session";

test("any text is written back as it was, and no edit of it is misread in silence", (t) => {
  const random = new Random();
  let reported = 0;
  for (let round = 0; round < rounds(2000); round++) {
    const markdown = scraps(random, 25);
    const name = random.pick(Object.keys(EDITS));
    const label = `${name} in ${JSON.stringify(markdown)}`;
    const source = parse(markdown);
    assert.equal(new Writer(source).write(source.root.node).text, markdown, label);
    const session = new Session(markdown);
    EDITS[name]!(session, random);
    const { written } = session;
    shownRange(written, { start: 0, end: written.text.length });
    if (written.unfaithful.length) reported++;
    else assert.ok(readsBack(session), `${label} gave ${JSON.stringify(written.text)}`);
    const theirs =
      markdown.slice(0, random.below(markdown.length)) +
      scraps(random, 5) +
      markdown.slice(random.below(markdown.length));
    session.outside(theirs).state.doc.check();
    assert.ok(readsBack(session), `${label}, then ${JSON.stringify(theirs)}`);
    session.run(undo).state.doc.check();
    assert.ok(
      session.written.unfaithful.length || readsBack(session),
      `${label}, then ${JSON.stringify(theirs)} and undo gave ${JSON.stringify(session.markdown)} for ${session.state.doc}`,
    );
  }
  t.diagnostic(`${reported} of ${rounds(2000)} edits were reported as unfaithful`);
});

test("a long session with a save after each edit reads back, and is undone to the byte", (t) => {
  const random = new Random();
  let [saves, reported] = [0, 0];
  for (let round = 0; round < rounds(3); round++)
    for (const { name, markdown } of files.slice(0, 6)) {
      const session = new Session(markdown);
      for (let edit = 0; edit < 40; edit++, saves++) {
        const [before, wasFaithful] = [session.markdown, !session.written.unfaithful.length];
        random.pick(Object.values(EDITS))(session, random);
        if (!session.written.unfaithful.length)
          assert.ok(readsBack(session), `${name}: ${difference(before, session.markdown)}`);
        else if (wasFaithful) reported++;
      }
      while (undoDepth(session.state)) session.run(undo);
      assert.equal(session.markdown, markdown, name);
    }
  t.diagnostic(`${reported} of ${saves} edits were reported as unfaithful`);
});

test("a difference turns one text into the other, and untouched words keep their range", () => {
  const random = new Random();
  for (let round = 0; round < rounds(500); round++) {
    const [before, after] = [0, 1].map(() => `${scraps(random, 30)} landmark ${scraps(random, 30)}`) as [
      string,
      string,
    ];
    const hunks = diffText(before, after);
    assert.equal(
      hunks.reduceRight(
        (text, { from, to, start, end }) => text.slice(0, from) + after.slice(start, end) + text.slice(to),
        before,
      ),
      after,
    );
    const at = before.indexOf("landmark");
    const { start, end } = mapRange(hunks, at, at + 8);
    if (!hunks.some(({ from, to }) => from < at + 8 && to > at)) assert.equal(after.slice(start, end), "landmark");
  }
});
