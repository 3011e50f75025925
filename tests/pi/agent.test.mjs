// Documents with real pi: the newest one that runs on this Node. Only the model is scripted.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, like, mentions } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { HANDBOOK, PLAN } from "../support/texts.mjs";

async function setUp(t, text = PLAN) {
  const host = await Host.open(t);
  return { host, model: host.model, doc: await host.site.make(text) };
}

/** Has pi run these calls in one go, and gives how they ended. */
async function runs(host, ...calls) {
  for (const [name, input] of calls) host.model.call(name, input);
  await host.prompt();
  await host.idle();
  return host
    .transcript()
    .filter(({ kind }) => kind === "call")
    .slice(-calls.length);
}

/** Queues the one call that answers an ask, taking its ids from what the model was told. */
function answersAsk(model, doc, quote, replacement) {
  return model.call("doc_edit", ({ last }) => ({
    ...doc.edits(Number(/revision\D{1,3}(\d+)/.exec(last)[1]), [quote, replacement]),
    thread: last.match(/\b[0-9a-f]{16}\b/g).find((id) => id !== doc.id),
    reply: "Changed.",
    resolve: true,
  }));
}

const resolved = (doc, thread) =>
  eventually(async () => like(await doc.thread(thread), { status: "resolved", answered: true }));

test("the model is offered the nine tools and their guidelines", async (t) => {
  const { host, model } = await setUp(t);
  await runs(host, ["doc_list", {}]);
  const [{ tools, messages }, { last }] = model.requests;
  assert.equal(tools.filter(({ name }) => name.startsWith("doc_")).length, 9);
  mentions(messages[0].text, "doc_edit", "allow_newer");
  mentions(last, "documents/plan.md");
});

test("a comment wakes an idle chat, and one call answers it with under 3,000 characters of context", async (t) => {
  const { host, model, doc } = await setUp(t, HANDBOOK);
  assert.ok(HANDBOOK.length > 48_000);
  answersAsk(model, doc, "applies", "is withdrawn");
  await resolved(doc, await doc.askAgent("Rule 70 applies.", "@agent withdraw this rule"));
  await host.idle();
  assert.equal(doc.text, HANDBOOK.replace("Rule 70 applies", "Rule 70 is withdrawn"));
  like(host.transcript(), [
    { kind: "notice", text: /withdraw this rule/ },
    { name: "doc_edit", status: "done" },
    { kind: "answer" },
  ]);
  const read = model.requests
    .at(-1)
    .messages.slice(1)
    .reduce((sum, { text }) => sum + text.length, 0);
  t.diagnostic(`${read} characters entered the context`);
  assert.ok(read < 3000, `${read} characters`);
});

test("a comment reaches a busy chat when its run is over", async (t) => {
  const { host, model, doc } = await setUp(t);
  const busy = model.say("Still thinking, and now finished.", { holdAfter: "Still thinking" });
  await host.prompt();
  await busy.held();
  answersAsk(model, doc, "Monday", "Friday");
  const thread = await doc.askAgent("on Monday");
  await eventually(async () => like(await doc.thread(thread), { ping: { state: "sent" } }));
  assert.equal(model.requests.length, 1);
  await busy.release();
  await resolved(doc, thread);
  mentions(model.requests[1].messages.at(-2).text, "now finished");
  assert.equal(doc.text, PLAN.replace("Monday", "Friday"));
});

test("pi's write is blocked over a change the chat has not seen, and lands once pi's read has shown it", async (t) => {
  const { host, doc } = await setUp(t);
  const path = "documents/plan.md";
  await runs(host, ["doc_read", { id: doc.id }]);
  const typed = PLAN.replace("Monday", "Friday");
  await doc.rewrite(typed);
  like(await runs(host, ["write", { path, content: PLAN.replace("nine", "ten") }]), [
    { status: "error", output: /Friday/ },
  ]);
  assert.equal(doc.text, typed);

  await doc.rewrite(typed.replace("four", "five"));
  const content = doc.text.replace("nine", "ten");
  like(await runs(host, ["read", { path }], ["write", { path, content }]), [{ status: "done" }, { status: "done" }]);
  await doc.read({ markdown: content, revision: 4 });
  like((await doc.history())[0], { author: "agent", chat: host.chat.id });
});

test("pi's edit is the agent's revision however the path is spelled, also while a page is watching", async (t) => {
  const { host, doc } = await setUp(t);
  await doc.events();
  fs.symlinkSync(host.site.dir, `${host.site.path}/linked`);
  const spellings = [
    "documents/plan.md",
    "@documents/plan.md",
    "./documents/../documents/plan.md",
    host.site.file("plan.md"),
    "linked/plan.md",
  ];
  const words = ["nine", "ten", "eleven", "twelve", "twenty", "thirty"];
  await runs(
    host,
    ...spellings.map((path, n) => [
      "edit",
      { path, edits: [{ oldText: `${words[n]} euros`, newText: `${words[n + 1]} euros` }] },
    ]),
  );
  assert.equal(doc.text, PLAN.replace("nine", "thirty"));
  like(await doc.history(), [...spellings.map(() => ({ author: "agent", chat: host.chat.id })), { author: "user" }]);
});

test("suggestions only blocks pi's write and edit on that document, and on no other file", async (t) => {
  const { host, doc } = await setUp(t);
  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  const path = "documents/plan.md";
  const ended = await runs(
    host,
    ["read", { path }],
    ["write", { path, content: "# Mine\n" }],
    ["edit", { path, edits: [{ oldText: "nine", newText: "ten" }] }],
    ["write", { path: "plan.md", content: "# Mine\n" }],
    ["write", { path: "documents/new.md", content: "# New\n" }],
  );
  const blocked = { status: "error", output: /suggest/i };
  like(ended, [{ status: "done" }, blocked, blocked, { status: "done" }, { status: "done" }]);
  assert.equal(doc.text, PLAN);
  const made = (await host.site.listed()).find(({ name }) => name === "new.md");
  like(await host.site.doc(made.id).history(), [{ author: "agent" }]);
});

test("100 of 100 edits with allow_newer land, though the person saves between each read and its edit", async (t) => {
  const { host, model, doc } = await setUp(t, "# Log\n\nThe person is at step 0.\n\nThe agent is at step 0.\n");
  for (let step = 1; step <= 100; step++) {
    model.call("doc_edit", async () => {
      const { revision, markdown } = await doc.read();
      await answers(doc.save(markdown.replace(/person is at step \d+/, `person is at step ${step}`), revision), 200);
      return {
        ...doc.edits(revision, [`agent is at step ${step - 1}.`, `agent is at step ${step}.`]),
        allow_newer: true,
      };
    });
  }
  await host.prompt();
  await eventually(() => assert.equal(model.requests.length, 101), 600_000);
  assert.equal(host.transcript().filter(({ status }) => status === "done").length, 100);
  await doc.read({ revision: 201, markdown: "# Log\n\nThe person is at step 100.\n\nThe agent is at step 100.\n" });
});

test("a busy chat's tools refuse cleanly after a switch off, and work again after a switch on", async (t) => {
  const { host, model, doc } = await setUp(t);
  const late = model.call("doc_edit", doc.edits(1, ["nine", "ten"]), { holdAfter: "nine" });
  await host.prompt();
  await late.held();
  await host.switchExtension(false);
  await late.release();
  await host.idle();
  like(host.transcript()[1], { status: "error", output: /^refused: / });
  await host.switchExtension(true);
  like(await runs(host, ["doc_edit", doc.edits(1, ["nine", "ten"])]), [{ status: "done", details: { revision: 2 } }]);
});

test("with no model an ask fails in the open", async (t) => {
  const host = await Host.open(t, { model: false });
  const doc = await host.site.make(PLAN);
  const thread = await doc.askAgent("Monday");
  await eventually(async () =>
    like(await doc.thread(thread), { toAgent: true, ping: { state: "failed", reason: "not_started" } }),
  );
});
