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

test("reverting all gives the earlier bytes back, and a new or taken-in document has nothing to review", async (t) => {
  const { site } = await setUp(t);
  const text = `\uFEFF${PLAN.replaceAll("\n", "\r\n")}`;
  site.put("plan.md", text);
  await site.agent.call("doc_create", { title: "Zebra", markdown: "Stripes.\n" });
  const listed = await site.listed();
  like(listed, [{ unreviewed: 0 }, { unreviewed: 0 }]);
  const doc = site.doc(listed[0].id, "plan.md");
  await site.agent.call(
    "doc_edit",
    doc.edits(1, ["We need four volunteers for the gate.", ""], ["Monday", "Friday 🎈"]),
  );
  site.put("plan.md", `${doc.text}\r\nFrom a shell.\r\n`);
  const changes = [
    { author: "agent", chat: site.chat.id, chatTitle: site.chat.title },
    { author: "agent", text: "" },
    { author: "external" },
  ];
  await answers(doc.ask("GET", "/changes"), 200, { changes });
  like((await site.listed())[0], { unreviewed: 3 });
  await answers(doc.ask("POST", "/changes/all/revert"), 200, { revision: 4 });
  assert.equal(doc.text, text);
  like((await doc.history())[0], { author: "user" });
});

test("keeping changes no text, writing inside a change keeps it, and its id is then stale", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["Monday", "some sunny Friday"], ["nine", "ten"]));
  const { changes } = await answers(doc.ask("GET", "/changes"), 200);
  await doc.rewrite(doc.text.replace("sunny", "rainy"));
  await answers(doc.ask("GET", "/changes"), 200, { changes: [{ id: changes[1].id }] });
  await answers(doc.ask("POST", `/changes/${changes[0].id}/revert`), 409, { code: "overlap" });
  const events = await doc.events();
  await answers(doc.ask("POST", "/changes/all/keep"), 200, { revision: 3 });
  await events.next("changes");
  await doc.read({ unreviewed: 0, revision: 3 });
});

test("a run of revisions is undone as one, and the history counts their words", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  for (const [before, after] of [
    ["Monday", "Friday"],
    ["Friday", "Easter Sunday"],
    ["nine", "ten"],
  ])
    await doc.rewrite(doc.text.replace(before, after));
  await answers(doc.ask("GET", "/history?sizes=1&before=4&limit=1"), 200, {
    revisions: [{ revision: 3, added: 2, removed: 1 }],
  });
  await answers(doc.ask("GET", "/diff?from=0&to=1"), 200, { hunks: [{ after: { text: PLAN } }] });
  await answers(doc.ask("GET", "/diff?from=1&to=9"), 404);
  await answers(doc.ask("GET", "/diff?from=one&to=2"), 400);
  await answers(doc.ask("POST", "/undo", { revision: 9 }), 404);
  await answers(doc.ask("POST", "/undo", { revision: 2, through: 3 }), 200, { revision: 5 });
  assert.equal(doc.text, PLAN.replace("nine", "ten"));
});

test("all, through a revision, leaves the changes of later ones", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const pairs = [
    ["Monday", "Friday"],
    ["four", "six"],
    ["nine", "ten"],
  ];
  for (const [n, pair] of pairs.entries()) await site.agent.call("doc_edit", doc.edits(n + 1, pair));
  await answers(doc.ask("POST", "/changes/all/keep?through=none"), 400);
  await answers(doc.ask("POST", "/changes/all/keep?through=2"), 200);
  await answers(doc.ask("POST", "/changes/all/revert?through=3"), 200);
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("nine", "ten"));
  await answers(doc.ask("GET", "/changes"), 200, { changes: [{ text: "ten" }] });
});
