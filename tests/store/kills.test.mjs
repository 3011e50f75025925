// Kills a real portal process while three people write.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, LONG, sleep } from "../support/index.mjs";
import { Random } from "../support/random.ts";
import { KillablePortal } from "./support/killable-portal.mjs";
import { problemOf, Store } from "./support/store.mjs";

const KILLS = Number(process.env.DOCS_KILLS ?? (LONG ? 300 : 5));
const WRITERS = 3;

const random = new Random();
let textsMade = 0;
const freshText = () => `# Notes\n\n${"A line that stays.\n".repeat(random.below(500))}\nText ${++textsMade}.\n`;

/** One person's document, and every revision that the portal acknowledged. */
class Writer {
  /** `null` while there is no document, and while a delete is unanswered. */
  doc = null;
  texts = new Map();
  unchecked = new Set();
  deleted = [];
  answered = 0;

  constructor(site) {
    this.site = site;
  }

  note({ revision, name }, text) {
    this.doc.name = name;
    this.texts.set(revision, text);
    this.unchecked.add(revision);
  }

  async step() {
    const { site, doc } = this;
    const text = freshText();
    const name = `${textsMade}.md`;
    if (!doc) {
      this.doc = await site.make(text, name);
      [this.texts, this.unchecked] = [new Map([[1, text]]), new Set([1])];
      this.answered++;
      return;
    }
    const current = await doc.read();
    const choice = random.below(40);
    if (choice === 0) {
      this.doc = null;
      await answers(doc.ask("DELETE"), 200);
      this.deleted.push(doc);
    } else if (choice < 8) {
      this.note(await answers(doc.ask("POST", "/rename", { name }), 200), current.markdown);
    } else if (choice < 12) {
      const [revision, earlier] = random.pick([...this.texts]);
      this.note(await answers(doc.ask("POST", "/restore", { revision }), 200), earlier);
    } else if (choice < 16) {
      site.put(current.name, text);
      this.note(await doc.read({ markdown: text }), text);
    } else this.note(await answers(doc.save(text, current.revision), 200), text);
    this.answered++;
  }

  /** Writes until the connection breaks. Any answer but the right one fails the test. */
  async writeOn() {
    for (;;) {
      try {
        await this.step();
      } catch (error) {
        if (error instanceof assert.AssertionError) throw error;
        return;
      }
    }
  }

  async check(revisions) {
    for (const doc of this.deleted.splice(0)) await answers(doc.ask("GET"), 404, { code: "deleted" });
    if (!this.doc) return;
    const { name, markdown } = await this.doc.read();
    assert.equal(this.site.text(name), markdown);
    for (const revision of revisions)
      await answers(this.doc.ask("GET", `/revisions/${revision}`), 200, { markdown: this.texts.get(revision) });
    this.unchecked.clear();
  }
}

test(`${KILLS} kills lose no acknowledged revision and block nothing`, { timeout: KILLS * 60_000 }, async (t) => {
  const portal = await KillablePortal.open(t);
  const { site } = portal;
  const writers = Array.from({ length: WRITERS }, () => new Writer(site));
  const kill = () => portal.kill();

  for (let round = 0; round <= KILLS; round++) {
    const last = round === KILLS;
    if (round > 0) await portal.start();

    // Every fourth kill comes while the last one is being put right.
    if (round % 4 === 3 && !last) {
      await Promise.all([site.listed().catch(() => {}), sleep(random.below(40)).then(kill)]);
      continue;
    }
    assert.equal(await problemOf(site), undefined);
    const names = (await site.listed()).map(({ name }) => name).sort();
    assert.deepEqual(
      names,
      site.names().filter((name) => !name.startsWith(".")),
    );
    await answers(portal.request("GET", "/gone"), 200, { documents: [] });
    for (const writer of writers) await writer.check(last ? writer.texts.keys() : writer.unchecked);
    // The clock starts with the writers at full speed, so that a slow machine is not only killed at rest.
    await Promise.all(writers.map((writer) => writer.step().then(() => writer.step())));
    if (!last) await Promise.all([...writers.map((writer) => writer.writeOn()), sleep(random.below(250)).then(kill)]);
  }
  await kill();
  Store.of(site).fsck();
  t.diagnostic(`${writers.reduce((sum, writer) => sum + writer.answered, 0)} changes were acknowledged`);
});
