// An ask that waits in a store while the extension is off.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { eventually, like, PLAN, Project, setUp } from "../support/index.mjs";
import { problemOf, Store } from "./support/store.mjs";

/** Asks, and restarts before the wake. */
async function askAndRestart(t, meanwhile) {
  const { portal, site } = await setUp(t, { wakeMs: 600_000 });
  const doc = await site.make(PLAN);
  await doc.askAgent("harbour");
  await portal.restart(() => {
    portal.options.wakeMs = 50;
    meanwhile(site);
  });
  return { site, doc };
}

const isSent = (doc) => eventually(async () => like(await doc.threads(), [{ ping: { state: "sent" } }]));

test("it is delivered from a folder that was moved meanwhile", async (t) => {
  let moved;
  const { doc } = await askAndRestart(t, (site) => {
    moved = new Project(site.portal, "moved");
    fs.renameSync(site.path, moved.path);
    site.chat.workspace = moved.path;
  });
  await isSent(moved.doc(doc.id));
});

test("it is delivered once a store that was refused at the start is mended", async (t) => {
  const link = (site) => Store.of(site).file("git/link");
  const { site, doc } = await askAndRestart(t, (site) => fs.symlinkSync("HEAD", link(site)));
  await eventually(() => assert.match(site.portal.log.join(), /could not be looked for/));
  like(await problemOf(site), { reason: "store_not_ours" });
  fs.rmSync(link(site));
  await isSent(doc);
});

test("it is dropped if the original has resolved its thread", async (t) => {
  const resolve = (site) => Store.of(site).sql("UPDATE threads SET status = 'resolved', to_agent = 0");
  const { site, doc } = await askAndRestart(t, resolve);
  const later = await doc.askAgent("Monday");
  await eventually(() => like(site.agent.messages, [{ message: { details: { thread: later.id } } }]));
  assert.notEqual((await doc.threads())[0].ping?.state, "pending");
});
