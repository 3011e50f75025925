// The remedies for a damaged history: taking git/ away, or putting an older one back.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, MB, PLAN, setUp } from "../support/index.mjs";
import { Store } from "./support/store.mjs";

const remove = (at) => fs.rmSync(at, { recursive: true });

test("suggestions only outlasts a history that starts again", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  await portal.restart(() => remove(Store.of(site).file("git")));
  await site.agent.call("doc_edit", doc.edits(1, ["harbour", "station"]));
  assert.equal(doc.text, PLAN);
});

test("a full folder whose history starts again keeps its own documents", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN, "z.md");
  await doc.comment("harbour");
  for (let n = 0; n < 1000; n++) site.put(`d${n}.md`, `# ${n}\n`);
  await site.listed();
  await portal.restart(() => remove(Store.of(site).file("git")));
  like(await doc.threads(), [{ quote: "harbour" }]);
});

test("a document past 1 MB is not called deleted when the history starts again", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.comment("harbour", "Keep me.");
  await portal.restart(() => (remove(Store.of(site).file("git")), site.put(doc.name, "x".repeat(MB + 1))));
  await answers(doc.ask("GET"), 409, { reason: "unreadable" });
  await site.agent.refuses("not_found", "doc_read", { id: doc.id });
  site.put(doc.name, PLAN);
  like(await (await site.find(doc.name)).threads(), [{ quote: "harbour" }]);
});

test("an older history keeps the comments and settings of a document made since under a freed name", async (t) => {
  const { portal, site } = await setUp(t);
  const first = await site.make("# First\n");
  const [git, backup] = [Store.of(site).file("git"), path.join(portal.root, "backup")];
  await portal.restart(() => fs.cpSync(git, backup, { recursive: true }));
  await answers(first.ask("DELETE"), 200);
  await answers(site.post({ title: "Plan", markdown: PLAN, scope: "chat", chat: site.chat.id }), 201);
  const second = await site.find("plan.md");
  await second.comment("harbour", "Keep me.");
  await answers(second.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  await portal.restart(() => (remove(git), fs.renameSync(backup, git)));
  const doc = await site.find("plan.md");
  await doc.read({ markdown: PLAN, scope: "chat", suggestionsOnly: true });
  like(await doc.threads(), [{ quote: "harbour", orphaned: false }]);
});
