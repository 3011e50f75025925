import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

const at = (text, words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length, text: words });

test("a diff names the words that changed", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(PLAN.replace("Monday", "Saturday"));
  await answers(doc.ask("GET", "/diff?from=1&to=2"), 200, {
    hunks: [{ before: at(PLAN, "Monday"), after: at(doc.text, "Saturday") }],
  });
});

test("each of the agent's changes is kept or reverted by itself, also after the person wrote on", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["Monday", "Friday"], ["nine", "ten"]));
  await doc.rewrite(`Draft 🎈\n\n${doc.text}`);
  await portal.restart();
  const wanted = [
    { author: "agent", before: "Monday", ...at(doc.text, "Friday") },
    { author: "agent", before: "nine", ...at(doc.text, "ten") },
  ];
  const { changes } = await answers(doc.ask("GET", "/changes"), 200, { revision: 3, changes: wanted });
  await answers(doc.ask("POST", `/changes/${changes[0].id}/keep`), 200);
  await answers(doc.ask("POST", `/changes/${changes[1].id}/revert`), 200, { revision: 4 });
  assert.equal(doc.text, `Draft 🎈\n\n${PLAN.replace("Monday", "Friday")}`);
  await answers(doc.ask("GET", "/changes"), 200, { changes: [] });
});

test("one earlier revision is undone and the later ones stay", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await doc.rewrite(doc.text.replace("Monday", "Friday"));
  await doc.rewrite(doc.text.replace("nine", "ten"));
  await doc.rewrite(doc.text.replace("ten euros", "twelve euros"));
  await answers(doc.ask("POST", "/undo", { revision: 2 }), 200, { revision: 5 });
  await answers(doc.ask("POST", "/undo", { revision: 3 }), 409, { code: "overlap" });
  assert.equal(doc.text, PLAN.replace("nine", "twelve"));
});

test("every word has the author who wrote it", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["We need four volunteers", "We need twelve volunteers"]));
  const { start, end } = at(doc.text, "twelve");
  const spans = [
    { author: "user", start: 0, end: start },
    { author: "agent", revision: 2, start, end },
    { author: "user", start: end, end: doc.text.length },
  ];
  await answers(doc.ask("GET", "/authors"), 200, { spans });
});

test("a suggestion leaves the file alone until it is accepted", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", { ...doc.edits(1, ["Monday", "Friday"], ["nine", "ten"]), suggest: true });
  assert.equal(doc.text, PLAN);
  const threads = await doc.threads();
  like(threads, [{ quote: "Monday", suggestion: { replacement: "Friday", state: "open" } }, { quote: "nine" }]);
  await answers(doc.on(threads[0], "POST", "/accept"), 200, { status: "resolved", suggestion: { state: "accepted" } });
  await answers(doc.on(threads[1], "POST", "/reject"), 200, { status: "resolved", suggestion: { state: "rejected" } });
  assert.equal(doc.text, PLAN.replace("Monday", "Friday"));
});

test("a search finds words in every folder's documents", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await answers(portal.request("GET", "/search?q=Harbour"), 200, {
    hits: [{ folder: site.id, id: doc.id, line: 3, start: PLAN.indexOf("harbour"), snippet: /at the harbour/ }],
  });
});
