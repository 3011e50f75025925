// The portal gives a file its name by a link and an unlink, and a kill can come between the two.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { like, PLAN, setUp } from "../support/index.mjs";
import { KillablePortal } from "./support/killable-portal.mjs";

async function killedAfterLink(t, prepare, cutOff) {
  const portal = await KillablePortal.open(t);
  const prepared = await prepare(portal.site);
  await portal.killAt("afterLink");
  await assert.rejects(cutOff(portal.site, prepared), /fetch failed/);
  await portal.start();
  return { site: portal.site, prepared };
}

async function isWhole(site, name) {
  const doc = await site.find(name);
  await doc.read({ markdown: PLAN });
  assert.deepEqual(site.names(), [name]);
  await doc.rewrite("# Changed\n");
  return doc;
}

test("a document whose create was killed with two names is listed, and can be saved", async (t) => {
  const { site } = await killedAfterLink(
    t,
    () => {},
    (site) => site.make(PLAN),
  );
  await isWhole(site, "plan.md");
});

test("a document whose rename was killed with two names has the new one, and its history", async (t) => {
  const rename = (_site, doc) => doc.ask("POST", "/rename", { name: "later.md" });
  const { site, prepared } = await killedAfterLink(t, (site) => site.make(PLAN), rename);
  like(await isWhole(site, "later.md"), { id: prepared.id });
});

test("so is one whose vanished file was being made again", async (t) => {
  const vanish = async (site) => {
    const doc = await site.make("# Before\n");
    fs.rmSync(site.file(doc.name));
    return doc;
  };
  const { site, prepared } = await killedAfterLink(t, vanish, (_site, doc) =>
    doc.ask("POST", "/restore", { revision: 1 }),
  );
  const doc = await site.find("plan.md");
  like(doc, { id: prepared.id });
  await doc.read({ markdown: "# Before\n" });
  assert.deepEqual(site.names(), ["plan.md"]);
});

test("the user's own second name stays, and so does another file's temporary one", async (t) => {
  const { site } = await setUp(t);
  const other = ".plan.md.0123456789ab.tmp";
  site.put(other, "being written");
  site.put("copy.txt", PLAN);
  fs.linkSync(site.file("copy.txt"), site.file("plan.md"));
  like(await site.listed(), []);
  assert.deepEqual(site.names(), [other, "copy.txt", "plan.md"]);
});
