// Which store a folder gets when it is moved, copied, restored or replaced.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, mentions, PLAN, Project, setUp } from "../support/index.mjs";
import { problemOf, Store } from "./support/store.mjs";

const OLD_PLACE = ".pithagoras-docs";

/** A project whose one document has two revisions and a comment. */
async function withHistory(t, settings) {
  const { portal, site } = await setUp(t, settings);
  const doc = await site.make(PLAN);
  await doc.rewrite(`${PLAN}\nMore.\n`);
  await doc.comment("harbour");
  const kept = [{ id: doc.id, revision: 2, openThreads: 1 }];
  return { portal, site, doc, kept, beside: (name) => path.join(portal.workspaces, name) };
}

const putAside = (portal) =>
  fs.readdirSync(portal.dataDir).filter((name) => /\.replaced-\d{14}-[0-9a-f]{4}$/.test(name));

for (const running of [true, false]) {
  const when = running ? "under the running portal" : "while the portal is off";
  const change = (portal, work) => (running ? work() : portal.restart(work));

  test(`a folder moved ${when} takes its store along`, async (t) => {
    const { portal, site, kept, beside } = await withHistory(t);
    await change(portal, () => fs.renameSync(site.path, beside("moved")));
    const moved = new Project(portal, "moved");
    like(await moved.listed(), kept);
    assert.ok(!fs.existsSync(Store.of(site).path));
    like(JSON.parse(fs.readFileSync(Store.of(moved).file("folder.json"))), { path: moved.path });
    await answers(moved.doc(kept[0].id).save(PLAN, 2), 200, { revision: 3 });
  });

  test(`a folder restored from a backup ${when} keeps its store`, async (t) => {
    const { portal, site, doc, kept, beside } = await withHistory(t);
    await change(portal, () => {
      fs.renameSync(site.path, beside("backup"));
      fs.cpSync(beside("backup"), site.path, { recursive: true });
    });
    like(await site.listed(), kept);
    await answers(doc.save(PLAN, 2), 200, { revision: 3 });
    assert.deepEqual(putAside(portal), []);
  });

  test(`another folder made at the path ${when} starts anew, and the first finds its store again`, async (t) => {
    const { portal, site, doc, kept, beside } = await withHistory(t);
    await change(portal, () => {
      fs.renameSync(site.path, beside("moved"));
      site.put("plan.md", "# Another plan\n");
    });
    await answers(doc.ask("GET"), 404);
    like(await site.listed(), [{ revision: 1, openThreads: 0, title: "Another plan" }]);
    assert.equal(putAside(portal).length, 1);
    like(await new Project(portal, "moved").listed(), kept);
    assert.deepEqual(putAside(portal), []);
  });

  test(`a store deleted ${when} starts again from the files`, async (t) => {
    const { portal, site, doc } = await withHistory(t);
    const { text } = doc;
    await change(portal, () => fs.rmSync(Store.of(site).path, { recursive: true }));
    const [found] = await site.listed();
    await site.doc(found.id).read({ revision: 1, markdown: text });
  });

  test(`a store put back from a backup ${when} catches up with the files`, async (t) => {
    const { portal, site, doc } = await withHistory(t);
    const [store, backup] = [Store.of(site).path, path.join(portal.root, "backup")];
    await portal.restart(() => fs.cpSync(store, backup, { recursive: true }));
    await doc.rewrite("# Third\n");
    await doc.rewrite("# Fourth\n");
    await change(portal, () => {
      fs.rmSync(store, { recursive: true });
      fs.renameSync(backup, store);
    });
    await doc.read({ revision: 3, markdown: "# Fourth\n" });
    assert.equal((await doc.threads()).length, 1);
  });
}

test("a copied folder has a history of its own, and the first keeps its own", async (t) => {
  const { portal, site, kept, beside } = await withHistory(t);
  fs.cpSync(site.path, beside("copy"), { recursive: true });
  like(await new Project(portal, "copy").listed(), [{ revision: 1, openThreads: 0 }]);
  like(await site.listed(), kept);
});

test("a moved folder none of whose texts the store knows is not given that store", async (t) => {
  const { portal, site, beside } = await withHistory(t);
  await portal.restart(() => {
    site.put("plan.md", "# Something else\n");
    fs.renameSync(site.path, beside("moved"));
  });
  like(await new Project(portal, "moved").listed(), [{ revision: 1, openThreads: 0 }]);
  assert.ok(fs.existsSync(Store.of(site).path));
});

async function inOldPlace(t, settings) {
  const made = await withHistory(t, settings);
  const old = path.join(made.site.path, OLD_PLACE);
  await made.portal.stop();
  fs.renameSync(Store.of(made.site).path, old);
  fs.rmSync(path.join(old, "folder.json"));
  return { ...made, old };
}

test(`a store in ${OLD_PLACE} is moved into the data folder`, async (t) => {
  const { portal, site, kept, old } = await inOldPlace(t);
  await portal.start();
  like(await site.listed(), kept);
  assert.ok(!fs.existsSync(old));
  Store.of(site).fsck();
});

test(`a store in ${OLD_PLACE} is copied when the data folder is on another disk`, async (t) => {
  const { portal, site, kept, old } = await inOldPlace(t);
  const otherDisk = "/dev/shm";
  if ([undefined, fs.statSync(old).dev].includes(fs.statSync(otherDisk, { throwIfNoEntry: false })?.dev))
    return t.skip("there is no second file system");
  portal.dataDir = fs.mkdtempSync(path.join(otherDisk, "docs-"));
  t.after(() => fs.rmSync(portal.dataDir, { recursive: true }));
  await portal.start();
  like(await site.listed(), kept);
  assert.ok(!fs.existsSync(old));
  assert.deepEqual(
    fs.readdirSync(portal.dataDir).filter((name) => name.startsWith(".moving-")),
    [],
  );
  Store.of(site).fsck();
});

test(`with the sandbox on, a store in ${OLD_PLACE} is left alone and the page says so`, async (t) => {
  const { portal, site, old } = await inOldPlace(t, { sandbox: true });
  await portal.start();
  const problem = await problemOf(site);
  like(problem, { reason: "store_old_place" });
  mentions(problem.error, OLD_PLACE);
  assert.ok(fs.existsSync(old) && !fs.existsSync(Store.of(site).path));
  fs.rmSync(old, { recursive: true });
  like(await site.listed(), [{ revision: 1 }]);
});

test(`a store in ${OLD_PLACE} that holds a link stays where it is`, async (t) => {
  const { portal, site, old } = await inOldPlace(t);
  fs.symlinkSync("HEAD", path.join(old, "git/link"));
  await portal.start();
  like(await problemOf(site), { reason: /^store_/ });
  assert.ok(fs.existsSync(path.join(old, "docs.sqlite")));
});

test(`${OLD_PLACE} beside a store in the data folder is not used`, async (t) => {
  const { portal, site, kept } = await withHistory(t);
  await portal.restart(() => fs.mkdirSync(path.join(site.path, OLD_PLACE)));
  like(await site.listed(), kept);
  assert.ok(fs.existsSync(path.join(site.path, OLD_PLACE)));
});

for (const running of [true, false])
  test(`a moved folder keeps its store when another is made at the old path, ${running ? "in use" : "during a stop"}`, async (t) => {
    // The two folders load side by side, in the order of their names.
    for (const name of running ? ["archive"] : ["archive", "zoo", "attic", "yard", "annex", "vault"]) {
      const { portal, site } = await setUp(t);
      await (await site.make(PLAN)).comment("harbour");
      if (!running) await portal.restart();
      const moved = new Project(portal, name);
      fs.renameSync(site.path, moved.path);
      site.put("fresh.md", "# Fresh\n");
      await moved.listed();
      await portal.restart();
      like(await (await moved.find("plan.md")).threads(), [{ quote: "harbour" }], name);
    }
  });

test("a folder that is listed while it is being restored keeps its history", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("harbour", "Keep me.");
  await portal.restart(() => {
    fs.renameSync(site.path, `${site.path}-old`);
    fs.mkdirSync(site.path);
  });
  await site.listed();
  site.put(doc.name, PLAN);
  like(await (await site.find(doc.name)).threads(), [{ quote: "harbour" }]);
});
