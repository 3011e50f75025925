// A store that is damaged or not the portal's own: the person learns why, and nothing is lost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, like, mentions, omits, PLAN, Project, setUp } from "../support/index.mjs";
import { problemOf, Store } from "./support/store.mjs";

const PAGE_BYTES = 4096;

/** A document with `revisions` revisions and a comment, and a second project that must go on working. */
async function withHistory(t, revisions = 3) {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("harbour", "Keep me.");
  for (let revision = 2; revision <= revisions; revision++) await doc.rewrite(`${PLAN}\nRevision ${revision}.\n`);
  const neighbour = await new Project(portal, "other").make(PLAN);
  return { portal, site, doc, neighbour, store: Store.of(site) };
}

/** The person is told the reason and the store; the agent neither the store nor a remedy. */
async function isRefused({ site, doc, neighbour, store }, reason) {
  const { text } = doc;
  const problem = await problemOf(site);
  like(problem, { reason });
  mentions(problem.error, store.path);
  const save = await doc.save("# Mine\n", 3);
  like(save.body, { reason });
  assert.equal(doc.text, text);
  const told = await site.agent.refuses("\\w+", "doc_read", { id: doc.id });
  omits(told, site.portal.dataDir, "chown", "chmod", "emove");
  await neighbour.rewrite(`${neighbour.text}\nStill working.\n`);
}

async function isWhole({ doc }, revisions = 3) {
  await doc.read({ revision: revisions });
  assert.equal((await doc.history()).length, revisions);
  await answers(doc.ask("GET", "/revisions/1"), 200, { markdown: PLAN });
  like(await doc.threads(), [{ quote: "harbour", comments: [{ body: "Keep me." }] }]);
}

function overwrite(file, at, bytes) {
  const content = fs.readFileSync(file);
  fs.rmSync(file);
  fs.writeFileSync(file, content.fill(0xa5, at, at + bytes), { mode: 0o600 });
}

const INTRUDERS = {
  link: (file) => fs.symlinkSync("HEAD", file),
  pipe: (file) => execFileSync("mkfifo", [file]),
  "file of another user": (file) => (fs.writeFileSync(file, ""), fs.chownSync(file, 4242, 4242)),
};
for (const [kind, make] of Object.entries(INTRUDERS)) {
  const skip = kind.endsWith("user") && process.getuid() !== 0 && "only root can give a file away";
  test(`a store that holds a ${kind} is refused until it is gone`, { skip }, async (t) => {
    const made = await withHistory(t);
    const intruder = made.store.file("git/intruder");
    await made.portal.restart(() => make(intruder));
    await isRefused(made, "store_not_ours");
    fs.rmSync(intruder);
    await isWhole(made);
  });
}

test("a store swapped for a link while in use is refused", async (t) => {
  const made = await withHistory(t);
  fs.renameSync(made.store.path, `${made.portal.root}/elsewhere`);
  fs.symlinkSync(`${made.portal.root}/elsewhere`, made.store.path);
  await isRefused(made, "store_not_ours");
});

test("a store opened to others while in use is closed again", async (t) => {
  const made = await withHistory(t);
  execFileSync("chmod", ["-R", "a+rwX", made.store.path]);
  await isWhole(made);
  for (const name of ["", "git", "docs.sqlite"]) assert.equal(fs.statSync(made.store.file(name)).mode & 0o077, 0);
});

test("a damaged history is reported, and without it the comments stay", async (t) => {
  const made = await withHistory(t);
  const { portal, doc, store } = made;
  await portal.restart(() => {
    store.git(["gc", "--quiet"]);
    for (const name of store.files().filter((one) => one.endsWith(".pack"))) overwrite(store.file(name), 12, 400);
  });
  await isRefused(made, "history_damaged");

  fs.rmSync(store.file("git"), { recursive: true });
  await doc.read({ revision: 1, markdown: doc.text });
  like(await doc.history(), [{ kind: "adopted" }]);
  like(await doc.threads(), [{ quote: "harbour", orphaned: false, start: PLAN.indexOf("harbour") }]);
});

test("a last commit that was cut off comes back from the file", async (t) => {
  const made = await withHistory(t);
  const { portal, site, doc, store } = made;
  const text = `${PLAN}\nWritten without a sync.\n`;
  await portal.restart(() => {
    site.put(doc.name, text);
    const { sha } = store.commit({ id: doc.id, name: doc.name, revision: 4, text });
    const object = store.file(`git/objects/${sha.slice(0, 2)}/${sha.slice(2)}`);
    fs.rmSync(object);
    fs.writeFileSync(object, "");
  });
  await doc.read({ markdown: text });
  await isWhole(made, 4);
  store.fsck();
});

for (const part of ["revisions", "documents", "meta", "threads_by_doc"]) {
  test(`a database whose ${part} cannot be read is made again, with the comments`, async (t) => {
    const made = await withHistory(t);
    const { portal, store } = made;
    await portal.restart(() => {
      const [{ rootpage }] = store.sql("SELECT rootpage FROM sqlite_master WHERE name = ?", [part]);
      overwrite(store.file("docs.sqlite"), (rootpage - 1) * PAGE_BYTES, PAGE_BYTES);
    });
    await isWhole(made);
    await portal.stop();
    assert.deepEqual(store.sql("PRAGMA integrity_check"), [{ integrity_check: "ok" }]);
  });
}

test("a database that is no database is kept aside, and the history is read again", async (t) => {
  const { portal, doc, store } = await withHistory(t);
  await portal.restart(() => overwrite(store.file("docs.sqlite"), 0, PAGE_BYTES));
  assert.equal((await doc.history()).length, 3);
  const kept = store.files().filter((name) => name.startsWith("damaged-"));
  assert.ok(kept.some((name) => fs.readFileSync(store.file(name)).includes("Keep me.")));
});

test("without its database a store gives back every revision, but no deleted document", async (t) => {
  const { portal, site, doc, store } = await withHistory(t);
  await answers(doc.ask("POST", "/restore", { revision: 1 }), 200);
  await answers(doc.ask("POST", "/rename", { name: "launch.md" }), 200);
  await site.agent.call("doc_edit", doc.edits(5, ["nine", "ten"]));
  await answers((await site.make(PLAN, "deleted.md")).ask("DELETE"), 200);
  await site.make(PLAN, "plan.md");
  const state = async () => [
    (await site.listed()).map(({ id, name, revision }) => ({ id, name, revision })),
    (await doc.history()).map((revision) => ({ ...revision, at: revision.at.slice(0, 19) })),
  ];
  const before = await state();
  await portal.restart(() => {
    for (const name of store.files().filter((one) => one.startsWith("docs.sqlite"))) fs.rmSync(store.file(name));
  });
  assert.deepEqual(await state(), before);
  await answers(portal.request("GET", "/gone"), 200, { documents: [] });
});

test("a database that lost its last page keeps the comments and scopes on its other pages", async (t) => {
  const { portal, site } = await setUp(t);
  const { id, name } = await answers(
    site.post({ title: "Mine", markdown: PLAN, scope: "chat", chat: site.chat.id }),
    201,
  );
  const doc = site.doc(id, name);
  await doc.comment("harbour", "Keep me.");
  for (let n = 0; n < 40; n++) await doc.rewrite(`${PLAN}\nRevision ${n}.\n`);
  const file = Store.of(site).file("docs.sqlite");
  await portal.restart(() => fs.truncateSync(file, fs.statSync(file).size - PAGE_BYTES));
  like(await doc.threads(), [{ comments: [{ body: "Keep me." }] }]);
  await doc.read({ scope: "chat" });
});

test("a thread whose comments were lost with a damaged page is not kept", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("harbour");
  const store = Store.of(site);
  await portal.restart(() => {
    const [{ rootpage }] = store.sql("SELECT rootpage FROM sqlite_master WHERE name = 'comments'");
    const file = store.file("docs.sqlite");
    fs.writeFileSync(file, fs.readFileSync(file).fill(0, (rootpage - 1) * PAGE_BYTES, rootpage * PAGE_BYTES));
  });
  like(await doc.threads(), []);
});

for (const object of ["blob", "sha"])
  test(`a power loss that emptied the ${object === "sha" ? "commit" : "text"} before a whole commit blocks nothing`, async (t) => {
    const { portal, site, doc, store } = await withHistory(t, 1);
    const [second, third] = ["Second", "Third"].map((word) => `${PLAN}\n${word}.\n`);
    await portal.restart(() => {
      const id = store.commit({ id: doc.id, name: doc.name, revision: 2, text: second })[object];
      store.commit({ id: doc.id, name: doc.name, revision: 3, text: third });
      site.put(doc.name, third);
      const file = store.file(`git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
      fs.rmSync(file);
      fs.writeFileSync(file, "", { mode: 0o600 });
    });
    await doc.read({ markdown: third });
    await isWhole({ doc }, 2);
    await portal.stop();
    store.fsck();
  });

test("a write in the gap of a save that then fails is not lost", async (t) => {
  const { portal, doc, store } = await withHistory(t, 1);
  portal.duringWrite = (file) => {
    portal.duringWrite = null;
    fs.appendFileSync(file, "\nBring a coat.\n");
    fs.writeFileSync(store.file("git/refs/heads/main"), "");
  };
  const mine = PLAN.replace("Monday", "Friday");
  await answers(doc.save(mine, 1), 500);
  await eventually(() => assert.equal(doc.text, `${mine}\nBring a coat.\n`));
});
