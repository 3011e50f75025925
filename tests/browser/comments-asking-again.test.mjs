// Asks that came to nothing, and words that the agent was never given.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, openHost, PLAN } from "../support/browser.mjs";
import { Comments, openComments } from "./commenting.mjs";
import { becomes, button, gone, reads, shows } from "./seeing.mjs";

const NO_ANSWER = "No answer from the agent";
const UNSENT = "The agent does not have these words";

const wakes = (host, words) => host.model.requests.filter(({ last }) => last.includes(words)).length;
const woken = (host, words, times = 1) => becomes(() => wakes(host, words), times);

/** Queues the agent's reply in the document's first thread. */
function replies(host, doc, comment) {
  host.model.call("doc_reply", async () => ({ id: doc.id, thread: (await doc.threads())[0].id, comment }));
  host.model.say("Done.");
}

test("an ask that failed or got no reply says so, and is sent again only by Ask again", async (t) => {
  const { host, doc, comments } = await openComments(t, { prepare: (_, host) => host.openChat() });
  const { card } = comments;
  const failing = host.model.say("Let me see", { holdAfter: "Let" });
  await comments.begin("gate");
  await comments.send("@agent which gate?");
  await shows(card, "Asked the agent");
  await failing.fail();
  await shows(card, "The model failed.");
  await reads(card.locator(".pd-ask-words"), [NO_ANSWER]);
  await host.axe();
  assert.equal(wakes(host, "which gate?"), 1);

  host.model.say("The north one.");
  await button(card, "Ask again").dblclick();
  await shows(card, "It finished without a reply here.");
  await button(card, `in “${host.chat.title}”`).waitFor();
  assert.equal(wakes(host, "which gate?"), 2);
  await comments.listButton.click();
  await shows(comments.list, NO_ANSWER);

  replies(host, doc, "North.");
  await comments.open("gate");
  await button(card, "Ask again").click();
  await reads(card.locator(".pd-ask-words"), ["The agent answered"]);
  like(await doc.threads(), [{ comments: [{ author: "user" }, { body: "North." }] }]);
  assert.equal(host.chats().length, 1);
});

for (const [cause, cutOff] of [
  ["Stop", (host) => host.interrupt()],
  ["a restart", (host) => host.restart()],
]) {
  test(`an ask lost in a busy chat's queue at ${cause} says so, and can be asked again`, async (t) => {
    const { host, doc, comments } = await openComments(t, { prepare: (_, host) => host.openChat() });
    const { card } = comments;
    const busy = host.model.say("Still working", { holdAfter: "Still" });
    await host.prompt();
    await busy.held();
    await comments.begin("gate");
    await comments.send("@agent which gate?");
    await eventually(async () => like(await doc.threads(), [{ ping: { state: "sent" } }]));
    await cutOff(host);
    await shows(card, "The chat was stopped or restarted first.");
    assert.equal(wakes(host, "which gate?"), 0);

    replies(host, doc, "North.");
    await button(card, "Ask again").click();
    await shows(card, "The agent answered");
  });
}

test("a corrected ask, a mention added later and one sent with Resolve are not the agent's until Ask again", async (t) => {
  async function prepare(doc, host) {
    await doc.reply(await doc.comment("harbour", "Name it"), "Soon");
    await host.openChat();
  }
  const { host, doc, comments } = await openComments(t, { prepare });
  const { card } = comments;
  async function editFirst(words) {
    await button(card, "Edit").first().click();
    await card.getByRole("textbox", { name: "Edit comment" }).fill(words);
    await button(card, "Save").click();
  }
  async function askAgain(within, words) {
    await shows(within, UNSENT);
    assert.equal(wakes(host, words), 0);
    await button(within, "Ask again").click();
    await woken(host, words);
    await gone(within.getByText(UNSENT));
    await host.idle();
  }

  await comments.begin("gate");
  await comments.send("@agent make it the west gate");
  await woken(host, "west gate");
  await editFirst("@agent make it the east gate");
  await askAgain(card, "east gate");

  await comments.box.fill("@agent and paint it blue");
  await button(card, "Resolve").click();
  await shows(card, "Resolved");
  await askAgain(card, "paint it blue");
  like((await doc.threads())[1], { status: "open", toAgent: true });

  await comments.open("harbour");
  await shows(card, "Name it");
  await editFirst("@agent name the harbour");
  await askAgain(card, "name the harbour");

  await doc.rewrite(PLAN.replace(/The launch[^.]*\./, ""));
  await comments.listButton.click();
  await comments.list.getByRole("textbox", { name: "Reply" }).fill("@agent put it back");
  await button(comments.list, "Resolve").click();
  await askAgain(comments.list, "put it back");
});

test("a reply to the agent's question goes to it by default, and a reply to a statement does not", async (t) => {
  const { host, doc, comments } = await openComments(t, { prepare: (_, host) => host.openChat() });
  const { card, box } = comments;
  const toAgent = card.getByRole("checkbox", { name: "Send to the agent" });
  async function agentSays(comment) {
    await host.tool("doc_reply", { id: doc.id, thread: (await doc.threads())[0].id, comment });
    await shows(card, comment);
  }
  replies(host, doc, "North or south? I will change it then.");
  await comments.begin("gate");
  await comments.send("@agent name the gate");
  await shows(card, "North or south?");
  await host.idle();
  await box.fill("The one by the crane");
  assert.ok(await toAgent.isChecked());
  await host.axe();
  await comments.send("The one by the crane");
  await woken(host, "by the crane");
  await host.idle();

  await agentSays("Anything else?");
  await box.fill("No");
  await toAgent.uncheck();
  await comments.send("No");
  like(await doc.threads(), [{ toAgent: false }]);

  await agentSays("It is named.");
  await box.fill("Thanks");
  assert.ok(!(await toAgent.isChecked()));
  await toAgent.check();
  await comments.send("Thanks, and in capitals");
  await woken(host, "in capitals");
});

test("the document of a deleted chat is given to the folder, and then another chat can be asked", async (t) => {
  const host = await openHost(t);
  const other = host.addChat();
  const { details } = await host.tool("doc_create", { title: "Own", markdown: PLAN, scope: "chat" });
  const doc = host.site.doc(details.id, details.name);
  const comments = new Comments(host.page);
  const give = button(host.page, "Give it to the folder");
  await host.openChat(other);
  await host.openDocument(doc);
  await comments.begin("gate");
  await comments.send("A note");
  assert.equal(await give.count(), 0);

  await host.removeChat(host.chat);
  await comments.send("@agent which gate?");
  await shows(comments.card, "Not delivered to the agent");
  await give.click();
  await gone(give);
  await doc.read({ scope: "project", chat: null });
  await comments.open("gate");
  await button(comments.card, "Ask again").click();
  await woken(host, "which gate?");
  like(await doc.threads(), [{ ping: { chat: other.id } }]);
});
