import assert from "node:assert/strict";
import { test } from "node:test";
import { undo } from "prosemirror-history";
import { diffText } from "../../web-client/src/markdown/diff";
import { shownRange, sourceRange } from "../../web-client/src/markdown/offsets";
import { nodes, parse } from "../../web-client/src/markdown";
import { flatText } from "../../web-client/src/markdown/model/schema";
import { htmlLength, lettersOf, shapeOfBlocks } from "../../web-client/src/markdown/model/shape";
import { Writer } from "../../web-client/src/markdown/write/writer";
import type { Sample } from "../support/corpus";
import { Random } from "../support/random";
import { CONSTRUCTS, EDITS, textsOf } from "./edits";
import { beyondOracle, readByOracle, shownByEditor } from "./oracle";
import { examples, files, rounds } from "./samples";
import { difference, readsBack, Session, textblocks } from "./session";

const samples = [...files, ...examples];
/** Each round reads the whole text again, so long files get fewer. */
const timesFor = (sample: Sample, file: number, example: number) =>
  rounds(files.includes(sample) ? Math.ceil(file * Math.min(1, 4000 / sample.markdown.length)) : example);

test("every text is written back byte for byte", () => {
  assert.equal(examples.length, 652);
  for (const { name, markdown } of samples) {
    const source = parse(markdown);
    assert.equal(new Writer(source).write(source.root.node).text, markdown, name);
  }
});

test("a typed letter is one inserted letter, unless that would read back differently", (t) => {
  const random = new Random();
  const wrong: string[] = [];
  let [count, forced] = [0, 0];
  for (const sample of samples) {
    const session = new Session(sample.markdown);
    for (let round = 0; round < timesFor(sample, 25, 4); round++, count++) {
      const { markdown, state } = session.reset().selectAnywhere(random).type("q");
      const [hunk, ...more] = diffText(sample.markdown, markdown);
      const isPure = hunk && !more.length && hunk.from === hunk.to && markdown.slice(hunk.start, hunk.end) === "q";
      if (!readsBack(session)) wrong.push(`${sample.name}: misread ${difference(sample.markdown, markdown)}`);
      if (isPure) continue;
      forced++;

      // A block that had no text may have had no place in the file.
      if (state.selection.$from.parent.content.size === 1) continue;
      // Forced means: at no place near the change would the letter alone have shown the same.
      const places = Array.from({ length: 40 }, (_, step) => Math.max(0, (hunk?.from ?? 0) - 20 + step));
      const shape = shapeOfBlocks(state.doc.children);
      const wouldDo = (at: number) => {
        const read = parse(`${sample.markdown.slice(0, at)}q${sample.markdown.slice(at)}`).root.node;
        return shapeOfBlocks(read.children) === shape && htmlLength(read) <= htmlLength(state.doc);
      };
      if (places.some(wouldDo)) wrong.push(`${sample.name}: needless ${difference(sample.markdown, markdown)}`);
    }
  }
  t.diagnostic(`${count} letters, ${forced} forced more than an insertion`);
  assert.ok(!wrong.length, wrong.join("\n"));
});

test("structural edits read back as shown, lose no text, and undo gives the bytes back", (t) => {
  const random = new Random();
  const misread: string[] = [];
  let [count, judged] = [0, 0];
  for (const sample of samples) {
    const session = new Session(sample.markdown);
    const original = new Map(
      session.written.placements.map(({ node, start, end }) => [node, sample.markdown.slice(start, end)]),
    );
    // The oracle is slow, and can judge only texts that both parsers read alike to begin with.
    const hasOracle =
      sample.markdown.length < 4000 && readByOracle(sample.markdown) === shownByEditor(session.state.doc);
    for (let round = 0; round < timesFor(sample, 60, 5); round++) {
      const name = random.pick(Object.keys(EDITS));
      EDITS[name]!(session.reset(), random);
      const { doc } = session.state;
      if (doc === session.text.doc) continue;
      const { markdown, written } = session;
      const label = `${sample.name}, ${name}: ${difference(sample.markdown, markdown)}`;
      count++;
      // A formula that is pasted at the start of HTML is one only in the saved text.
      const isJudged =
        hasOracle &&
        [doc, new Session(markdown).state.doc].every((it) => beyondOracle(it) <= beyondOracle(session.text.doc));
      if (isJudged) judged++;
      if (!readsBack(session)) {
        assert.ok(written.unfaithful.length, `in silence: ${label}`);
        let at = 0;
        for (const letter of lettersOf(doc.children).match(/[\p{L}\p{N}]/gu) ?? [])
          assert.ok((at = markdown.indexOf(letter, at) + 1), `lost text: ${label}`);
        misread.push(label);
      } else if (isJudged && readByOracle(markdown) !== shownByEditor(doc)) misread.push(`oracle: ${label}`);
      // Only a block that is indented, or HTML, may have to give way to a changed neighbour.
      for (const { node, start, end } of files.includes(sample) ? written.placements : [])
        if (!/^( |\t|<)/.test(original.get(node) ?? " "))
          assert.equal(markdown.slice(start, end), original.get(node), `untouched: ${label}`);
      assert.equal(session.run(undo).run(undo).markdown, sample.markdown, `undo: ${label}`);
    }
  }
  t.diagnostic(`${count} edits, ${judged} also judged by micromark, ${misread.length} misread`);
  for (const label of misread) t.diagnostic(label);
  assert.ok(misread.length <= count / 1000, misread.join("\n"));
});

test("edits inside each construct read back as shown, spare the other blocks, and undo gives the bytes back", (t) => {
  const random = new Random();
  const sessions = files.map(({ name, markdown }) => ({ name, markdown, session: new Session(markdown) }));
  const edits = ["delete", "format", "link", "enter and type", "markup", "markup", "paste", "construct", "block"];
  const misread: string[] = [];
  let count = 0;
  for (const construct of Object.keys(CONSTRUCTS)) {
    const places = sessions
      .map((it) => ({ ...it, texts: textsOf(it.session.reset().state.doc, construct) }))
      .filter(({ texts }) => texts.length > 0);
    assert.ok(places.length > 0, `No text has a ${construct}`);
    for (let round = 0; round < rounds(200); round++, count++) {
      const { name, markdown, session, texts } = random.pick(places);
      const [{ from, size }, edit] = [random.pick(texts), random.pick(edits)];
      const original = new Map(session.reset().written.placements.map((it) => [it.node, it]));
      session.aim = from + random.below(size + 1);
      EDITS[edit]!(session, random);
      const { text, placements, unfaithful } = session.written;
      const label = `${name}, ${edit} in ${construct}: ${difference(markdown, text)}`;
      if (!readsBack(session)) {
        assert.ok(unfaithful.length, `in silence: ${label}`);
        misread.push(label);
      }
      for (const { node, start, end } of placements) {
        const was = original.has(node) ? markdown.slice(original.get(node)!.start, original.get(node)!.end) : " ";
        if (!/^( |\t|<)/.test(was)) assert.equal(text.slice(start, end), was, `untouched: ${label}`);
      }
      assert.equal(session.run(undo).run(undo).markdown, markdown, `undo: ${label}`);
    }
  }
  t.diagnostic(`${count} edits, ${misread.length} misread`);
  assert.ok(misread.length <= count / 1000, misread.join("\n"));
});

test("any passage maps to exactly its words, and they map back to its source", () => {
  const random = new Random();
  for (const sample of samples) {
    const session = new Session(sample.markdown);
    for (let round = 0; round < timesFor(sample, 40, 2); round++) {
      if (round === rounds(20)) session.selectAnywhere(random).type("typed");
      const { written, state } = session;
      const letters = textblocks(state.doc).flatMap(({ node, start }) =>
        random.below(4) && files.includes(sample)
          ? []
          : [...flatText(node).matchAll(/[a-z]/g)].map(({ index }) => start + index),
      );
      if (!letters.length) continue;
      const first = random.below(letters.length);
      const range = {
        from: letters[first]!,
        to: letters[Math.min(letters.length - 1, first + random.below(120))]! + 1,
      };
      const source = sourceRange(written, range);
      const quote = written.text.slice(source.start, source.end);
      const words = state.doc.textBetween(range.from, range.to);
      assert.deepEqual(shownRange(written, source), range, `${sample.name}: ${quote}`);
      // An entity is the one spelling of a letter that does not hold it.
      if (!/^&|;$/.test(quote))
        assert.equal(quote[0]! + quote.at(-1), words[0]! + words.at(-1), `${sample.name}: ${quote}`);
    }
  }
});

test("an outside change gives exactly its text, and typing goes on from there", () => {
  const random = new Random();
  for (const sample of files) {
    const [theirs, ours] = [new Session(sample.markdown), new Session(sample.markdown)];
    for (let round = 0; round < rounds(6); round++) {
      for (const session of [theirs, theirs, ours]) random.pick(Object.values(EDITS))(session, random);
      const { markdown } = theirs;
      ours.outside(markdown).state.doc.check();
      assert.equal(ours.markdown, markdown, sample.name);
      assert.ok(readsBack(ours), sample.name);
      const { doc, tr } = ours.state;
      const rewritten = ours.text.serialize(ours.state.apply(tr.insert(doc.content.size, nodes.paragraph.create())));
      assert.equal(rewritten.text, markdown, sample.name);
    }
  }
});
