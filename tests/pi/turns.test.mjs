// Turns with real pi: the note reaches the model, and each turn is a run. Only the model is scripted.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, eventually, like, mentions, omits } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { PLAN } from "../support/texts.mjs";

test("the model gets the note after a prompt and in a wake, and each turn is a run", async (t) => {
  const host = await Host.open(t);
  const { model, site } = host;
  const doc = await site.make(PLAN);
  async function turn(prompt, ...edits) {
    const first = model.requests.length;
    for (const edit of edits) model.call("doc_edit", edit);
    await host.prompt(prompt);
    await host.idle();
    return model.requests[first].last;
  }

  assert.equal(
    await turn("Set the day.", doc.edits(1, ["Monday", "Friday"]), doc.edits(2, ["four", "five"])),
    "Set the day.",
  );
  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  const start = PLAN.indexOf("four volunteers");
  await answers(
    host.request("PUT", `/chats/${host.chat.id}/focus`, { id: doc.id, revision: 4, start, end: start + 15 }),
    200,
  );
  mentions(
    await turn("Tighten what I selected.", doc.edits(4, ["four volunteers", "helpers"])),
    "revision 4",
    "> four volunteers",
    '"Friday"',
  );
  omits(JSON.stringify(host.transcript().filter(({ kind }) => kind !== "call")), "From Documents");

  await answers(host.request("DELETE", `/chats/${host.chat.id}/focus`), 200);
  assert.equal(await turn("Thanks."), "Thanks.");

  await answers(doc.ask("POST", "/changes/all/revert"), 200);
  const woken = model.call("doc_edit", doc.edits(6, ["Monday", "Sunday"]));
  await doc.askAgent("Monday", "@agent a weekend?");
  await eventually(() => mentions(doc.text, "Sunday"));
  mentions(woken.request.last, "a weekend?", '"helpers"');
  await host.idle();
  like((await answers(site.ask("GET", "/runs"), 200)).runs, [
    { prompt: "@agent a weekend?", documents: [{ from: 6, to: 7 }] },
    { prompt: "Tighten what I selected.", documents: [{ from: 4, to: 5 }] },
    { prompt: "Set the day.", documents: [{ from: 1, to: 3 }] },
  ]);
});
