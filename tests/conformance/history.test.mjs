import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, PLAN, setUp, TIME } from "../support/index.mjs";

test("the history says who made each revision, newest first, and gives its text", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("one\n");
  await site.agent.call("doc_edit", doc.edits(1, ["one", "two"]));
  site.put(doc.name, "three\n");
  const revisions = [
    { revision: 3, author: "external", kind: "recovered", at: TIME },
    { revision: 2, author: "agent", kind: "save" },
    { revision: 1, author: "user", kind: "create" },
  ];
  await answers(doc.ask("GET", "/history"), 200, { revision: 3, revisions, more: false });
  await answers(doc.ask("GET", "/revisions/2"), 200, {
    revision: 2,
    author: "agent",
    kind: "save",
    at: TIME,
    markdown: "two\n",
  });
  await answers(doc.ask("GET", "/revisions/4"), 404, { code: undefined });
  await answers(doc.ask("GET", "/revisions/0"), 400);
});

test("the history comes in pages", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("1\n");
  for (let n = 2; n <= 5; n++) await doc.rewrite(`${n}\n`);
  await answers(doc.ask("GET", "/history?limit=2"), 200, {
    revision: 5,
    revisions: [{ revision: 5 }, { revision: 4 }],
    more: true,
  });
  await answers(doc.ask("GET", "/history?limit=2&before=3"), 200, {
    revision: 5,
    revisions: [{ revision: 2 }, { revision: 1 }],
    more: false,
  });
  for (const query of ["limit=0", "before=soon"]) await answers(doc.ask("GET", `/history?${query}`), 400);
});

test("a restore adds a revision, and only on the base it names", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite("gone\n");
  await answers(doc.ask("POST", "/restore", { revision: 1, base: 1 }), 409, { revision: 2, markdown: "gone\n" });
  await answers(doc.ask("POST", "/restore", { revision: 9 }), 404);
  await answers(doc.ask("POST", "/restore", { revision: 1, base: 2 }), 200, {
    revision: 3,
    changed: true,
    restoredFrom: 1,
  });
  await answers(doc.ask("POST", "/restore", { revision: 1 }), 200, { revision: 3, changed: false });
  assert.equal(doc.text, PLAN);
  like(await doc.history(), [{ kind: "restore", author: "user", restoredFrom: 1 }, { restoredFrom: undefined }, {}]);
});

test("ids, scopes, history and comments outlast a restart", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = site.doc(
    (await answers(site.post({ title: "Plan", markdown: PLAN, scope: "chat", chat: site.chat.id }), 201)).id,
    "plan.md",
  );
  const thread = await doc.comment("four volunteers", "Enough?");
  await doc.rewrite(`${PLAN}\nMore.\n`);
  await portal.restart(() => site.put(doc.name, `Draft.\n\n${PLAN}`));
  await doc.read({ revision: 3, scope: "chat", chat: site.chat.id });
  await answers(doc.ask("GET", "/revisions/2"), 200, { markdown: `${PLAN}\nMore.\n` });
  like(await doc.threads(), [{ id: thread.id, start: thread.start + 8, comments: [{ body: "Enough?" }] }]);
});

test("lock files left by a killed process do not block the folder", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await portal.restart(() => {
    for (const lock of ["HEAD.lock", "refs/heads/main.lock"])
      fs.writeFileSync(path.join(portal.dataDir, site.id, "git", lock), "");
  });
  await answers(doc.save("# After\n", 1), 200, { revision: 2 });
});
