// Everything the agent reads, word for word. DOCS_UPDATE=1 rewrites the snapshots: read their diff before committing it.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { PLAN, SECRETS, setUp } from "../support/index.mjs";

function matchesSnapshot(name, sections) {
  const ids = new Map();
  const text = sections
    .map(([heading, body]) => `=== ${heading}\n${body}\n`)
    .join("\n")
    .replace(/\b[0-9a-f]{16}\b/g, (id) => ids.set(id, ids.get(id) ?? `<id ${ids.size + 1}>`).get(id))
    .replace(/\d{4}-\d\d-\d\d[T ]\d\d:\d\d[:.\d]*Z?/g, "<time>")
    .replace(/\bchat-[a-z0-9]+/g, "<chat>");
  const file = new URL(`snapshots/${name}.txt`, import.meta.url);
  if (process.env.DOCS_UPDATE) fs.writeFileSync(file, text);
  assert.equal(text, fs.readFileSync(file, "utf8"));
}

async function session(t) {
  const { site } = await setUp(t);
  const doc = await site.make(`${PLAN}\n## Food\n\nSoup is served at noon.\n`);
  const sections = [];
  async function call(name, input) {
    const result = await site.agent.call(name, input).catch(({ message }) => ({ text: `(error) ${message}` }));
    sections.push([`${name} ${JSON.stringify(input).replace(SECRETS[2], "<a token>")}`, result.text]);
    return result.details;
  }
  return { site, doc, id: doc.id, sections, call };
}

test("the definitions, which together stay under 11,000 characters", async (t) => {
  const { site } = await setUp(t);
  const tools = [...site.agent.tools.values()];
  const size = JSON.stringify(tools).length;
  t.diagnostic(`${size} characters`);
  assert.ok(size < 11_000, `${size} characters`);
  matchesSnapshot(
    "definitions",
    tools.map((tool) => [tool.name, JSON.stringify(tool, null, 1)]),
  );
});

test("reads and results", async (t) => {
  const { doc, id, sections, call } = await session(t);
  const thread = (await doc.comment("four volunteers", "Is that enough?")).id;
  await doc.rewrite(doc.text.replace("Monday", "Friday"));
  await call("doc_create", { title: "Rota", markdown: "Nobody yet.\n", scope: "chat" });
  for (const how of [{}, { query: "soup" }]) await call("doc_list", how);
  for (const how of [
    {},
    { outline: true },
    { section: "Food" },
    { thread },
    { since_revision: 1 },
    { revision: 1, from_line: 3, to_line: 5 },
  ]) {
    await call("doc_read", { id, ...how });
  }
  await call("doc_edit", { ...doc.edits(1, ["nine", "ten"]), allow_newer: true });
  await call("doc_edit", { ...doc.edits(3, ["four", "six"]), thread, reply: "Now six." });
  await call("doc_edit", { ...doc.edits(4, ["noon", "one"]), suggest: true });
  await call("doc_comment", { id, quote: "harbour", comment: "Which pier?" });
  await call("doc_reply", { id, thread, comment: "Or seven." });
  const comment_id = (await doc.thread({ id: thread })).comments.at(-1).id;
  await call("doc_edit_comment", { id, thread, comment_id, comment: "Or eight." });
  await call("doc_delete_comment", { id, thread, comment_id });
  await call("doc_resolve", { id, thread });
  await call("doc_read", { id, comments: "all" });
  matchesSnapshot("results", sections);
});

test("refusals", async (t) => {
  const { site, doc, id, sections, call } = await session(t);
  await call("doc_read", { id: "nothing.md" });
  await call("doc_read", { id, section: "Drinks" });
  await call("doc_create", { title: "Plan" });
  await call("doc_edit", doc.edits(1, ["We need five volunteers", "x"], [" the ", " a "]));
  await call("doc_edit", doc.edits(1, ["on Monday", "x"], ["Monday at", "y"]));
  await call("doc_edit", doc.edits(1, ["nine", SECRETS[2]]));
  await site.agent.call("doc_read", { id });
  await doc.rewrite(doc.text.replace("Monday", "Friday"));
  const { reason } = await site.agent.native("write", { path: "documents/plan.md", content: PLAN }, () => {});
  sections.push(["pi's write", reason]);
  await call("doc_edit", doc.edits(1, ["nine", "ten"]));
  await call("doc_edit", { ...doc.edits(1, ["Monday", "Sunday"]), allow_newer: true });
  matchesSnapshot("refusals", sections);
});

test("wakes", async (t) => {
  const { site, doc } = await session(t);
  const wake = async (n) => (await site.agent.woken(n)).content;
  await doc.askAgent("four volunteers", "@agent is that enough?\nThere are two gates.");
  const one = await wake(0);
  await doc.comment("at noon", "Too early.");
  await doc.ask("POST", "/ask", { chat: site.chat.id });
  matchesSnapshot("wakes", [
    ["one comment", one],
    ["all comments", await wake(1)],
  ]);
});
