// Kills a real portal process during one change after another. Each change is first made, undisturbed, to a twin of
// the document. After the kill the document has to be as it was before, or in every respect like its twin.
import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { answers, LONG } from "../support/index.mjs";
import { Random } from "../support/random.ts";
import { isAcknowledged, KillablePortal, succeeds } from "./support/killable-portal.mjs";
import { problemOf, Store } from "./support/store.mjs";

const KILLS = Number(process.env.DOCS_KILLS ?? (LONG ? 1000 : 14));
const FIRST_TEXT = "# Notes\n\nA remark on this.\n\nSaved: none.\n\nSuggested: nothing.\n\nEdited: never.\n";

const wordAfter = (label, text) => new RegExp(`${label}: (\\w+)`).exec(text)[1];

/** One of the twins. Its file's name begins with `prefix`. */
class Twin {
  constructor(site, prefix) {
    Object.assign(this, { site, prefix });
  }

  /** All that a person can see of the document, without ids and times. `null` when there is none. */
  async state() {
    const listed = (await this.site.listed()).filter(({ name }) => name.startsWith(this.prefix));
    assert.deepEqual(
      this.site.names().filter((name) => name.startsWith(this.prefix)),
      listed.map(({ name }) => name),
    );
    assert.ok(listed.length <= 1, "the document is doubled");
    this.doc = listed[0] && this.site.doc(listed[0].id, listed[0].name);
    if (!this.doc) return null;
    const tails = ["", "/history", "/threads", "/changes", "/authors"];
    const [{ markdown, revision }, { revisions }, { threads }, { changes }, { spans }] = await Promise.all(
      tails.map((tail) => answers(this.doc.ask("GET", tail), 200)),
    );
    assert.equal(this.doc.text, markdown);
    Object.assign(this, { markdown, revision, threads, changes });
    return {
      name: this.doc.name.slice(this.prefix.length),
      markdown,
      revisions: revisions.map(({ revision, author, kind }) => `${revision} ${author} ${kind}`),
      threads: threads.map(({ status, quote, start, orphaned, suggestion, comments }) => ({
        ...{ status, quote, start, orphaned },
        suggestion: suggestion?.state,
        comments: comments.map(({ author, body }) => `${author}: ${body}`),
      })),
      changes: changes.map(({ author, before, text }) => ({ author, before, text })),
      writers: spans.map(({ author, start, end }) => `${author}: ${markdown.slice(start, end)}`),
    };
  }

  agentEdits(label, word, more) {
    const pair = [`${label}: ${wordAfter(label, this.markdown)}`, `${label}: ${word}`];
    return this.site.portal.tool("doc_edit", { ...this.doc.edits(this.revision, pair), ...more });
  }
}

const WRITING = ["beforeChange", "duringWrite", "afterChange"];

/** `word` is new in each round. `moments` are those of `portal-process.mjs` that the change passes. */
const CHANGES = {
  create: {
    moments: [...WRITING, "afterLink"],
    prepare: ({ doc }) => doc && succeeds(doc.ask("DELETE")),
    make: ({ site, prefix }, word) => site.upload(`${prefix}${word}.md`, FIRST_TEXT),
    holds: (after) => after.markdown === FIRST_TEXT,
  },
  save: {
    moments: WRITING,
    make: ({ doc, markdown, revision }, word) => doc.save(markdown.replace(/Saved: \w+/, `Saved: ${word}`), revision),
    holds: (after, word) => wordAfter("Saved", after.markdown) === word && after.revisions[0].includes("user"),
  },
  edit: {
    moments: WRITING,
    async prepare({ doc, markdown }) {
      await doc.comment(`Edited: ${wordAfter("Edited", markdown)}.`, "Another word, please.");
    },
    make: (twin, word) => twin.agentEdits("Edited", word, { thread: twin.threads.at(-1).id, reply: `Now ${word}.` }),
    holds: (after, word) => wordAfter("Edited", after.markdown) === word && after.revisions[0].includes("agent"),
  },
  accept: {
    moments: WRITING,
    prepare: (twin, word) => succeeds(twin.agentEdits("Suggested", word, { suggest: true })),
    make: ({ doc, threads }) => doc.on(threads.at(-1), "POST", "/accept"),
    holds: (after, word) =>
      wordAfter("Suggested", after.markdown) === word && after.threads.at(-1).suggestion === "accepted",
  },
  revert: {
    moments: WRITING,
    prepare: (twin, word) => succeeds(twin.agentEdits("Edited", word)),
    make: ({ doc, changes }) => doc.ask("POST", `/changes/${changes.at(-1).id}/revert`),
    holds: (after, word) => !after.markdown.includes(word) && after.revisions[0].includes("user"),
  },
  rename: {
    moments: ["beforeChange", "afterLink", "afterChange"],
    make: ({ doc, prefix }, word) => doc.ask("POST", "/rename", { name: `${prefix}${word}.md` }),
    holds: (after, word) => after.name === `${word}.md`,
  },
  delete: {
    moments: ["beforeChange", "afterChange"],
    make: ({ doc }) => doc.ask("DELETE"),
    holds: (after) => after === null,
  },
};

/** Gives both twins a document with a thread, and what the change needs. */
async function prepare(twins, change, word) {
  for (const twin of twins) {
    if (change !== CHANGES.create && !twin.doc) {
      await twin.site.make(FIRST_TEXT, `${twin.prefix}first.md`);
      await twin.state();
    }
    if (twin.doc && twin.threads.length === 0) {
      await twin.doc.comment("remark");
      await twin.state();
    }
    await change.prepare?.(twin, word);
  }
}

test(`${KILLS} kills leave every text, thread and writer right`, { timeout: KILLS * 60_000 }, async (t) => {
  const portal = await KillablePortal.open(t);
  const random = new Random();
  const [spared, struck] = ["spared-", "struck-"].map((prefix) => new Twin(portal.site, prefix));
  const names = Object.keys(CHANGES);
  const counts = { acknowledged: 0, finished: 0, "left out": 0 };

  for (let round = 0; round < KILLS; round++) {
    // Each change comes first at a chosen moment, and then at a random time.
    const name = round < 2 * names.length ? names[round % names.length] : random.pick(names);
    const change = CHANGES[name];
    const chosen = round < names.length || (round >= 2 * names.length && random.below(3) === 0);
    const moment = chosen ? random.pick(change.moments) : undefined;
    const [share, killsRecovery] = [random.fraction(), random.below(10) === 0];
    const word = `word${round}x`;
    const where = `round ${round}, ${name}, killed at ${moment ?? `${share.toFixed(2)} of its time`}`;

    await prepare([spared, struck], change, word);
    const before = await struck.state();
    assert.deepEqual(await spared.state(), before, where);
    const began = performance.now();
    await succeeds(change.make(spared, word));
    const took = performance.now() - began;
    const after = await spared.state();
    assert.ok(change.holds(after, word), `${where}: ${JSON.stringify(after)}`);

    if (moment) await portal.killAt(moment);
    const [acknowledged] = await Promise.all([
      isAcknowledged(change.make(struck, word)),
      moment ?? portal.killAfter(share * took),
    ]);
    assert.ok(!(moment && acknowledged), `${where}: that moment never came`);
    await portal.start();
    if (killsRecovery) {
      await Promise.all([isAcknowledged(portal.request("GET", "/folders")), portal.killAfter(share * 4 * took)]);
      await portal.start();
    }

    assert.equal(await problemOf(portal.site), undefined, where);
    const leftOut = !acknowledged && isDeepStrictEqual(await struck.state(), before);
    if (leftOut) await succeeds(change.make(struck, word));
    for (const twin of [struck, spared]) assert.deepEqual({ where, ...(await twin.state()) }, { where, ...after });
    await answers(portal.request("GET", "/gone"), 200, { documents: [] });
    counts[acknowledged ? "acknowledged" : leftOut ? "left out" : "finished"]++;
  }
  await portal.kill();
  Store.of(portal.site).fsck();
  t.diagnostic(JSON.stringify(counts));
});
