// The same folder under another device number or inode: after a remount, a restore or a checkout.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, like, mentions, PLAN, setUp } from "../support/index.mjs";
import { identity, Store } from "./support/store.mjs";

const REPLACED = { code: "folder_replaced" };

async function withTwo(t, settings) {
  const { portal, site } = await setUp(t, settings);
  const [plan, notes] = [await site.make(PLAN), await site.make("# Notes\n", "notes.md")];
  await plan.comment("harbour");
  return { portal, site, plan, notes, store: Store.of(site) };
}

const onOtherDevice = (file) => ({ ...identity(file), dev: "4242" });
const setMeta = (store, key, value) =>
  store.sql("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, JSON.stringify(value)]);

/** Makes the store say that the folder was on another device when it was last opened. */
function remount({ site, store }) {
  fs.writeFileSync(store.file("folder.json"), JSON.stringify({ path: site.path, ...onOtherDevice(site.path) }));
  setMeta(store, "documents", onOtherDevice(site.dir));
}

/** Gives `documents` another inode and the same files. */
function makeAnew(site) {
  fs.renameSync(site.dir, `${site.dir}-old`);
  fs.cpSync(`${site.dir}-old`, site.dir, { recursive: true });
  fs.chmodSync(site.dir, fs.statSync(`${site.dir}-old`).mode);
}

for (const sandbox of [false, true])
  test(`a remount keeps the store though every file was edited, with the sandbox ${sandbox ? "on" : "off"}`, async (t) => {
    const made = await withTwo(t, { sandbox });
    const { portal, site, plan, notes, store } = made;
    await portal.restart(() => {
      remount(made);
      for (const doc of [plan, notes]) fs.appendFileSync(site.file(doc.name), "\nEdited elsewhere.\n");
    });
    await plan.read({ revision: 2 });
    like(await plan.threads(), [{ quote: "harbour" }]);
    await answers(plan.ask("POST", "/rename", { name: "launch.md" }), 200);
    await answers(notes.ask("DELETE"), 200);
    await portal.stop();
    const [{ value }] = store.sql("SELECT value FROM meta WHERE key = 'documents'");
    assert.deepEqual(JSON.parse(value), identity(site.dir));
  });

test("a rename that was cut off before a remount is finished after it", async (t) => {
  const made = await withTwo(t);
  const { portal, site, plan, store } = made;
  await portal.restart(() => {
    remount(made);
    const [folder, file] = [site.dir, site.file(plan.name)].map(onOtherDevice);
    setMeta(store, "pending", { op: "rename", id: plan.id, from: plan.name, to: "a.md", author: "user", folder, file });
  });
  await plan.read({ name: "a.md", revision: 2 });
});

test("a delete whose file was already removed is finished in a restored store", async (t) => {
  const { portal, site, notes, store } = await withTwo(t);
  await portal.restart(() => {
    const [folder, file] = [site.dir, site.file(notes.name)].map(identity);
    setMeta(store, "pending", {
      op: "delete",
      id: notes.id,
      name: notes.name,
      author: "user",
      folder,
      file,
      done: true,
    });
    fs.rmSync(site.file(notes.name));
    makeAnew(site);
  });
  await answers(notes.ask("GET"), 404, { code: "deleted" });
  await answers(portal.request("GET", "/gone"), 200, { documents: [] });
});

test("a documents folder made anew is accepted by a document whose bytes it holds", async (t) => {
  const { site, plan, notes } = await withTwo(t);
  makeAnew(site);
  site.put(notes.name, "# Somebody else's notes\n");
  await site.listed();
  await answers(notes.ask("DELETE"), 409, REPLACED);
  await answers(plan.ask("POST", "/rename", { name: "launch.md" }), 200);
  await answers(notes.ask("DELETE"), 200);
});

test("with the sandbox on, a documents folder made anew waits for the person to accept it", async (t) => {
  const { portal, site, plan } = await withTwo(t, { sandbox: true });
  makeAnew(site);
  await answers(plan.ask("DELETE"), 409, REPLACED);
  await answers(portal.request("POST", `/folders/${site.id}/accept`), 200);
  await answers(plan.ask("DELETE"), 200);
});

test("a store that is set aside is logged, and listed for as long as it is there", async (t) => {
  const { portal, site, store } = await withTwo(t);
  await portal.restart(() => {
    fs.renameSync(site.path, `${site.path}-old`);
    site.put("other.md", "# Other\n");
  });
  const listed = async () =>
    (await answers(portal.request("GET", "/folders"), 200)).folders.find(({ id }) => id === site.id);
  await site.listed();
  mentions(portal.log.join("\n"), `${store.path}.replaced-`);
  await portal.restart();
  const { setAside } = await listed();
  assert.ok(setAside.length === 1 && setAside[0].startsWith(`${store.path}.replaced-`));
  fs.rmSync(setAside[0], { recursive: true });
  assert.equal((await listed()).setAside, undefined);
});
