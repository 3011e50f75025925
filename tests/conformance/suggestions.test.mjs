import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, MB, mentions, PLAN, setUp } from "../support/index.mjs";

const suggest = (doc, ...pairs) => doc.project.agent.call("doc_edit", { ...doc.edits(1, ...pairs), suggest: true });

test("a suggestion leaves the file alone until it is accepted", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await suggest(doc, ["Monday", "Friday"], ["nine", "ten"]);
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

test("accepting a deletion keeps the breaks that words typed beside it need", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("# Plan\n\nAn old intro.\n\n## Money\n");
  await suggest(doc, ["An old intro.", ""]);
  await doc.rewrite("# Plan\n\nWelcome. An old intro.\n\n## Money\n");
  await answers(doc.on((await doc.threads())[0], "POST", "/accept"), 200);
  assert.equal(doc.text, "# Plan\n\nWelcome. \n\n## Money\n");
});

test("a suggestion accepted after a change of line breaks takes the new ones", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const PRICE = "Tickets cost nine euros each.";
  await suggest(doc, ["harbour.", "harbour.\n\nBring a coat."], [PRICE, ""]);
  site.put(doc.name, crlf(PLAN));
  for (const thread of await doc.threads()) await answers(doc.on(thread, "POST", "/accept"), 200);
  assert.equal(doc.text, crlf(PLAN.replace("harbour.", "harbour.\n\nBring a coat.").replace(`\n${PRICE}\n`, "")));
});

test("all suggestions of one call can be accepted", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("# Pets\n\n| cat | cat |\n");
  const edits = [{ quote: "cat", replacement: "dog", all: true }];
  await site.agent.call("doc_edit", { id: doc.id, expected_revision: 1, edits, suggest: true });
  for (const thread of await doc.threads()) await answers(doc.on(thread, "POST", "/accept"), 200);
  assert.equal(doc.text, "# Pets\n\n| dog | dog |\n");
});

test("the person's reply is still read when the agent has deleted its suggestion's comment", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await suggest(doc, ["four", "six"]);
  const [thread] = await doc.threads();
  await doc.reply(thread, "We only have five vests.");
  await site.agent.call("doc_delete_comment", { id: doc.id, thread: thread.id, comment_id: thread.comments[0].id });
  mentions((await site.agent.call("doc_read", { id: doc.id, thread: thread.id })).text, "five vests");
});

test("accepting a line's replacement splits no line that was written on", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("- tent\n- rope\n");
  await suggest(doc, ["- tent\n", "- tarp\n"]);
  await doc.rewrite("- tent for two\n- rope\n");
  await answers(doc.on((await doc.threads())[0], "POST", "/accept"), 200);
  assert.equal(doc.text, "- tarp for two\n- rope\n");
});

test("a suggestion that changes nothing makes no thread, and says so", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  mentions((await suggest(doc, ["four", "four"])).text, "as it was");
  assert.deepEqual(await doc.threads(), []);
});
