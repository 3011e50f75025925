// An ask that real pi will not answer says so.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, eventually, like } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { PLAN } from "../support/texts.mjs";

async function setUp(t) {
  const host = await Host.open(t);
  const doc = await host.site.make(PLAN);
  const reaches = (thread, ping) => eventually(async () => like(await doc.thread(thread), { ping }));
  return { host, model: host.model, doc, reaches };
}

test("a run that ends without an answer says so, also after a restart, and Ask again is answered", async (t) => {
  const { host, model, doc, reaches } = await setUp(t);
  const thread = await doc.askAgent("Monday");
  await reaches(thread, { state: "sent", outcome: "unanswered" });
  await host.restart();
  await reaches(thread, { outcome: "unanswered" });
  assert.equal(model.requests.length, 1);

  const answer = model.call("doc_reply", { id: doc.id, thread: thread.id, comment: "Yes." }, { holdAfter: "comment" });
  await answers(doc.on(thread, "POST", "/ask", { chat: host.chat.id }), 200, { ping: { state: "pending" } });
  await answer.held();
  await reaches(thread, { state: "sent" });
  assert.equal((await doc.thread(thread)).ping.outcome, undefined);
  await answer.release();
  await eventually(async () => like(await doc.thread(thread), { answered: true }));
  await host.idle();
  assert.equal((await doc.thread(thread)).ping.outcome, undefined);
});

test("a model's failure shows in the thread", async (t) => {
  const { model, doc, reaches } = await setUp(t);
  const answer = model.say("Let me see.", { holdAfter: "Let" });
  const thread = await doc.askAgent("Monday");
  await answer.fail();
  await reaches(thread, { state: "sent", outcome: "failed" });
});

for (const end of ["interrupt", "restart"]) {
  test(`an ask in a busy chat's queue is lost at the ${end}, and is not sent again`, async (t) => {
    const { host, model, doc, reaches } = await setUp(t);
    const busy = model.say("Still thinking.", { holdAfter: "Still" });
    await host.prompt();
    await busy.held();
    const thread = await doc.askAgent("Monday");
    await reaches(thread, { state: "sent" });
    assert.equal((await doc.thread(thread)).ping.outcome, undefined);
    await host[end]();
    await reaches(thread, { state: "sent", outcome: "lost" });
    assert.equal(model.requests.length, 1);
  });
}
