import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, MB, mentions, PLAN, setUp } from "../support/index.mjs";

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

test("a suggestion follows the text, is taken once, and is refused when its words have changed", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", {
    ...doc.edits(1, ["on Monday", "on Monday on Monday"], ["four volunteers", "a steward"]),
    suggest: true,
  });
  const [day, staff] = await doc.threads();
  const typed = `Draft 🎈\n\n${PLAN.replace("four", "five")}`;
  await doc.rewrite(typed);
  await answers(doc.on(staff, "POST", "/accept"), 409, { code: "overlap" });
  await Promise.all([doc.on(day, "POST", "/accept"), doc.on(day, "POST", "/accept")]);
  await doc.read({ revision: 3, markdown: typed.replace("on Monday", "on Monday on Monday") });
  await answers(doc.on(await doc.comment("Tickets"), "POST", "/accept"), 409, { reason: "no_suggestion" });
});

test("a suggestion that could never be accepted is refused", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.refuses("too_large", "doc_edit", { ...doc.edits(1, ["Monday", "x".repeat(MB)]), suggest: true });
  assert.deepEqual(await doc.threads(), []);
});

test("on a document set to suggestions only, every edit is a suggestion, also after a restart", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const events = await doc.events();
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: "yes" }), 400);
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200, { suggestionsOnly: true, revision: 1 });
  await events.next("settings");
  await portal.restart();
  assert.match((await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"]))).text, /suggest/i);
  assert.equal(doc.text, PLAN);
  await answers(doc.on((await doc.threads())[0], "POST", "/reject"), 200);
  mentions((await site.agent.call("doc_read", { id: doc.id, comments: "all" })).text, "rejected");
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: false }), 200);
  await site.agent.call("doc_edit", doc.edits(1, ["nine", "ten"]));
  assert.equal(doc.text, PLAN.replace("nine", "ten"));
});
