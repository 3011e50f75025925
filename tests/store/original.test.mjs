// Going over from the original extension, and back: both work on one store.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, NOBODY, PLAN, setUp } from "../support/index.mjs";
import { opensWhole, unpack } from "../support/stores.mjs";
import { identity, problemOf, Store } from "./support/store.mjs";

const NOW = "2026-12-25T05:34:23.785Z";
const TABLES = ["meta", "documents", "revisions", "threads", "comments", "pings"];

/** Puts a sample in the project's place while the extension is off. */
async function withSample(t, name, meanwhile) {
  const { portal, site } = await setUp(t);
  const store = Store.of(site);
  let expected;
  await portal.restart(() => {
    expected = unpack(name, portal.root);
    fs.renameSync(path.join(portal.root, "folder/documents"), site.dir);
    fs.mkdirSync(portal.dataDir, { recursive: true, mode: 0o700 });
    fs.renameSync(path.join(portal.root, "store"), store.path);
    meanwhile?.(site, store, expected);
  });
  return { portal, site, store, expected };
}

/** Makes the unpacked sample what it was on the machine that wrote it: the store of these very inodes. */
function rebind(site, store, { packed }) {
  fs.writeFileSync(store.file("folder.json"), JSON.stringify({ path: site.path, ...identity(site.path) }));
  const folder = identity(site.dir);
  const pending = { ...packed.pending, folder, file: identity(site.file(packed.pending.to)) };
  for (const [key, value] of Object.entries({ documents: folder, pending }))
    store.sql("UPDATE meta SET value = ? WHERE key = ?", [JSON.stringify(value), key], { killed: true });
}

for (const [way, prepare] of [
  ["upgraded in place", rebind],
  ["restored from a backup", undefined],
]) {
  test(`a store killed in a save, a create and a rename is finished when ${way}`, async (t) => {
    const { portal, site, store, expected } = await withSample(t, "cutoff", prepare);
    const listed = (await site.listed()).sort((a, b) => a.name.localeCompare(b.name));
    like(
      listed,
      expected.documents.map(({ id, name, revision, scope }) => ({ id, name, revision, scope })),
    );
    assert.deepEqual(site.names(), expected.files);
    for (const wanted of expected.documents) {
      const doc = site.doc(wanted.id, wanted.name);
      for (const { revision, author, kind, sha256 } of wanted.revisions) {
        const { markdown } = await answers(doc.ask("GET", `/revisions/${revision}`), 200, { author, kind });
        assert.equal(createHash("sha256").update(markdown).digest("hex"), sha256);
      }
      like(
        await doc.threads(),
        wanted.threads.map(({ id, quote, start, end, comments }) => ({ id, quote, start, end, comments })),
      );
    }
    await portal.stop();
    assert.deepEqual(store.sql("SELECT value FROM meta WHERE key = 'pending'"), []);
    store.fsck();
  });
}

for (const version of ["1.0.0", "1.1.0"])
  test(`a store of release ${version} opens whole, and takes a save`, (t) => opensWhole(t, `release-${version}`));

test("a new store has the original's tables, schema number, head and modes", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("harbour");
  await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"]));
  await answers(doc.ask("POST", "/rename", { name: "launch.md" }), 200);
  const store = Store.of(site);
  for (const name of fs.readdirSync(store.path)) assert.equal(fs.statSync(store.file(name)).mode & 0o077, 0, name);
  await portal.stop();

  unpack("small", portal.root);
  const shape = (one) =>
    one
      .sql(`SELECT name, sql FROM sqlite_master WHERE tbl_name IN (${TABLES.map(() => "?")}) ORDER BY name`, TABLES)
      .map(({ name, sql }) => [name, sql?.replace(/\s+/g, " ")]);
  assert.deepEqual(shape(store), shape(new Store(path.join(portal.root, "store"))));
  const meta = Object.fromEntries(store.sql("SELECT * FROM meta").map(({ key, value }) => [key, value]));
  like(meta, { schema: "1", head: store.git(["rev-parse", "main"]), pending: undefined });
  assert.deepEqual(JSON.parse(meta.documents), identity(site.dir));
  const at = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
  const blob = store.git(["rev-parse", "main:launch.md"]);
  like(store.sql("SELECT * FROM documents"), [{ name: "launch.md", revision: 3, blob, created_at: at }]);
  like(store.sql("SELECT * FROM revisions ORDER BY revision"), [
    { author: "user", kind: "create", sha: store.git(["rev-parse", "main~2"]), at },
    { author: "agent", kind: "save", blob },
    { author: "user", kind: "rename", renamed_from: "plan.md", blob },
  ]);
  assert.equal(
    store.git(["log", "-1", "--format=%(trailers)"]),
    `Doc-Id: ${doc.id}\nDoc-Name: launch.md\nRevision: 3\nAuthor: user\nRenamed-From: plan.md`,
  );
});

for (const running of [true, false]) {
  test(`what the original writes while we are ${running ? "running" : "off"} is taken in`, async (t) => {
    const { portal, site } = await setUp(t);
    const [doc, doomed] = [await site.make(PLAN), await site.make(PLAN, "doomed.md")];
    await site.agent.call("doc_edit", doomed.edits(1, ["nine", "ten"]));
    await doomed.comment("harbour");
    const store = Store.of(site);
    const [second, third] = [`${PLAN}\nSecond.\n`, `Third.\n\n${PLAN}\nSecond.\n`];

    function asTheOriginal() {
      // A whole save, with a comment on it.
      site.put(doc.name, second);
      const { sha, blob } = store.commit({ id: doc.id, name: doc.name, revision: 2, text: second });
      store.sql("INSERT INTO revisions VALUES (?, 2, ?, ?, 'user', 'save', NULL, ?, NULL)", [doc.id, sha, blob, NOW]);
      store.sql("UPDATE documents SET revision = 2, blob = ?, stat = NULL WHERE id = ?", [blob, doc.id]);
      store.sql("UPDATE meta SET value = ? WHERE key = 'head'", [sha]);
      const start = second.indexOf("Second");
      store.sql(
        `INSERT INTO threads (id, doc_id, quote, start, "end", revision, created_at, updated_at)
         VALUES (?, ?, 'Second', ?, ?, 2, ?, ?)`,
        [NOBODY, doc.id, start, start + 6, NOW, NOW],
      );
      store.sql("INSERT INTO comments VALUES (?, ?, 'user', 'From the original.', ?, NULL)", [NOBODY, NOBODY, NOW]);
      // A save that got as far as its commit.
      site.put(doc.name, third);
      store.commit({ id: doc.id, name: doc.name, revision: 3, text: third });
      // Its delete must not trip over the rows in our own tables.
      fs.rmSync(site.file(doomed.name));
      store.sql("DELETE FROM documents WHERE id = ?", [doomed.id]);
      store.git(["gc", "--quiet"]);
    }
    await (running ? asTheOriginal() : portal.restart(asTheOriginal));

    await doc.read({ revision: 3, markdown: third });
    like(await doc.history(), [{ author: "user" }, { author: "user", at: NOW }, { kind: "create" }]);
    like(await doc.threads(), [{ start: third.indexOf("Second"), comments: [{ body: "From the original." }] }]);
    await answers(doomed.ask("GET"), 404, { code: "deleted" });
    await answers(doc.save(PLAN, 3), 200, { revision: 4 });
    await portal.stop();
    store.fsck();
    assert.deepEqual(store.sql("PRAGMA foreign_key_check"), []);
  });
}

test("a database from before two columns were added gets them", async (t) => {
  const { site, expected } = await withSample(t, "small", (_, store) => {
    store.sql("ALTER TABLE comments DROP COLUMN edited_at");
    store.sql("ALTER TABLE revisions DROP COLUMN renamed_from");
  });
  const wanted = expected.documents.find(({ threads }) => threads.length > 0);
  const doc = site.doc(wanted.id, wanted.name);
  assert.equal((await doc.threads()).length, wanted.threads.length);
  // A new document makes the unpacked folder the one that renames are done in.
  await site.make(PLAN, "new.md");
  await answers(doc.ask("POST", "/rename", { name: "other.md" }), 200);
  like((await doc.history())[0], { renamedFrom: wanted.name });
});

test("a store of a later schema is refused and not written to", async (t) => {
  const { portal, site, store } = await withSample(t, "small", (_, later) =>
    later.sql("UPDATE meta SET value = '2' WHERE key = 'schema'"),
  );
  like(await problemOf(site), { reason: "store_newer" });
  await portal.stop();
  assert.equal(store.sql("SELECT name FROM sqlite_master WHERE type = 'table'").length, TABLES.length);
});

test("a store of ours from before the table of gone passages opens whole", (t) =>
  opensWhole(t, "without-gone-passages"));
