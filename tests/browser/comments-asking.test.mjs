import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like, openHost, PLAN } from "../support/browser.mjs";
import { Comments, openComments } from "./commenting.mjs";
import { answer, becomes, button, gone, PORTALS, reads, shows } from "./seeing.mjs";

const woken = (host, words) =>
  eventually(() => assert.ok(host.model.requests.some(({ last }) => last.includes(words))));

/** A run that ends would leave the ask unanswered. */
const keepWorking = (host) => host.model.say("Still working", { holdAfter: "Still" });

for (const [portal, later] of PORTALS) {
  test(`an ask with no chat at hand opens one, and its answer is news until Got it (${portal})`, async (t) => {
    const { host, doc, comments } = await openComments(t, { later });
    const { card, list } = comments;
    await comments.begin("gate");
    await comments.send("Write to me@agent.example or `@agent`");
    await comments.box.fill("@agent which gate?");
    assert.equal(host.chats().length, 1);
    keepWorking(host);
    await comments.send("@agent which gate?");
    await shows(card, "Asked the agent");
    await button(card, "in “Comments on Plan”").waitFor();
    await woken(host, "which gate?");

    await comments.begin("harbour");
    await comments.send("@agent and this?");
    const opened = host.chats().filter(({ id }) => id !== host.chat.id);
    like(opened, [{ title: "Comments on Plan", workspace: host.site.path }]);
    const [gate, harbour] = await doc.threads();
    like([gate, harbour], [{ ping: { chat: opened[0].id } }, { ping: { chat: opened[0].id } }]);

    await host.tool("doc_reply", { id: doc.id, thread: harbour.id, comment: "The north one." });
    await shows(card, "The agent answered");
    await host.axe();
    await button(card, "Got it").click();
    await gone(card.getByText("The agent answered"));
    like(await doc.thread(harbour), { answered: false, status: "open" });

    await host.tool("doc_resolve", { id: doc.id, thread: gate.id, comment: "The main gate." });
    await comments.listButton.click();
    await shows(list, "The main gate.");
    await button(list, "Got it").click();
    await gone(list.getByText("The main gate."));
    await button(list, /Show resolved/).waitFor();
  });

  test(`a suggestion is drawn in the text, and accepted or rejected on its card (${portal})`, async (t) => {
    const { host, doc, page, comments } = await openComments(t, { later });
    const { card } = comments;
    const edits = doc.edits(1, ["on Monday", "on Friday"], ["four", "six"], ["nine euros", "**ten** euros"]);
    await host.tool("doc_edit", { ...edits, suggest: true });
    await reads(comments.text.locator("ins"), ["Friday", "six", "ten"]);
    await reads(comments.text.locator(".pd-removed"), ["Monday", "four", "nine"]);
    assert.equal(doc.text, PLAN);
    await comments.listButton.click();
    await reads(comments.list.locator("ins"), ["New words: Friday", "New words: six", "New words: **ten**"]);
    await comments.listButton.click();

    await comments.open("Friday");
    await reads(card.locator("del, ins"), ["Old words: Monday", "New words: Friday"]);
    await host.axe();
    await button(card, "Accept").click();
    await gone(card);
    await shows(comments.text, "The launch is on Friday at the harbour.");
    await button(page, /Suggestion for “four”/).click();
    await comments.box.fill("Four will do.");
    await button(card, "Reject").click();
    await reads(comments.text.locator("ins"), ["ten"]);
    assert.equal(doc.text, PLAN.replace("Monday", "Friday"));
    like((await doc.threads()).slice(0, 2), [
      { suggestion: { state: "accepted" } },
      { suggestion: { state: "rejected" }, comments: [{}, { body: "Four will do." }] },
    ]);

    await comments.select("nine");
    await page.keyboard.type("eight");
    await comments.listButton.click();
    await shows(comments.list, "Outdated suggestion");
    await reads(comments.text.locator(".pd-removed, ins"), []);
    assert.ok(doc.text.includes("eight euros"));
  });
}

test("the chat last on screen is asked about all comments in one wake", async (t) => {
  async function prepare(doc, host) {
    await doc.comment("harbour", "Which harbour?");
    await doc.comment("gate", "Which gate?");
    await host.openChat();
  }
  const { host, doc, comments } = await openComments(t, { prepare });
  await comments.listButton.click();
  keepWorking(host);
  await button(comments.list, "Ask about all comments").click();
  await becomes(() => comments.list.getByText("Asked the agent").count(), 2);
  await woken(host, "Which gate?");
  assert.equal(host.model.requests.length, 1);
  assert.ok(host.model.requests[0].last.includes("Which harbour?"));
  like(await doc.threads(), [{ ping: { chat: host.chat.id } }, { ping: { chat: host.chat.id } }]);
  assert.equal(host.chats().length, 1);
});

test("a chat's own document asks that chat, and a chat in another folder is never asked", async (t) => {
  const host = await openHost(t);
  const comments = new Comments(host.page);
  const shared = await host.site.make(PLAN);
  const { details } = await host.tool("doc_create", { title: "Own", markdown: PLAN, scope: "chat" });
  await host.openChat(host.addFolder("yard").chat);
  const asked = [];
  for (const doc of [host.site.doc(details.id, details.name), shared]) {
    await host.openDocument(doc);
    await comments.begin("gate");
    await comments.send("@agent which?");
    const [{ ping }] = await doc.threads();
    asked.push(host.chats().find(({ id }) => id === ping.chat));
  }
  like(asked, [{ id: host.chat.id }, { title: "Comments on Plan", workspace: host.site.path }]);
});

test("changing and deleting comments changes where the thread stands with the agent", async (t) => {
  const prepare = (doc) => doc.comment("gate", "Which gate?");
  const { host, doc, page, comments, prepared } = await openComments(t, { prepare });
  const { card } = comments;
  const standing = card.locator(".pd-ask-words");
  const inThread = { id: doc.id, thread: prepared.id };
  async function deleteLast() {
    await button(card, "Delete").last().click();
    await answer(page, "Delete");
  }
  keepWorking(host);
  await comments.open("gate");
  await comments.send("@agent tell me");
  await reads(standing, ["Asked the agent"]);
  await deleteLast();
  await reads(standing, []);

  await comments.send("@agent tell me after all");
  await eventually(async () => like(await doc.threads(), [{ ping: { state: "sent" } }]));
  await host.tool("doc_reply", { ...inThread, comment: "The north one." });
  await reads(standing, ["The agent answered"]);
  await comments.send("Thanks");
  await reads(standing, []);
  await deleteLast();
  await reads(standing, ["The agent answered"]);

  const comment_id = (await doc.thread(prepared)).comments.at(-1).id;
  await host.tool("doc_edit_comment", { ...inThread, comment_id, comment: "The south one." });
  await shows(card.locator(".pd-comment", { hasText: "The south one." }), "edited");
  await host.tool("doc_delete_comment", { ...inThread, comment_id });
  await reads(standing, ["Asked the agent"]);
  await button(card, "Delete thread").waitFor();
});

test("an ask for which no chat can be opened is kept, and asks again when it is changed", async (t) => {
  const { host, page, comments } = await openComments(t);
  const { card } = comments;
  await page.route("**/api/sessions", (route) => route.abort());
  await comments.begin("gate");
  await comments.send("@agent hello");
  await shows(card, "Not delivered to the agent");
  await shows(card, "There was no chat to ask.");
  await host.axe();

  await page.unrouteAll();
  keepWorking(host);
  await button(card, "Edit").click();
  await card.getByRole("textbox", { name: "Edit comment" }).fill("@agent hello again");
  await button(card, "Save").click();
  await shows(card, "Asked the agent");
  await woken(host, "hello again");
});

test("a thread the agent starts shows without a reload and is news until it is seen, in German too", async (t) => {
  const { host, doc, page, comments } = await openComments(t, { theme: "dark" });
  await host.tool("doc_comment", { id: doc.id, quote: "nine euros", comment: "Does that include <b>tax</b>?" });
  await page.locator(".pd-has-news").waitFor();
  await button(page, /1 comment on “nine euros”\. New from the agent/).click();
  assert.equal(await button(comments.card, /Edit|Delete/).count(), 0);
  await host.axe();
  await host.setLocale("de");
  await shows(comments.card, "Neu vom Agenten");
  await button(comments.card, "Gelesen").click();
  await gone(page.locator(".pd-has-news"));
  like(await doc.threads(), [{ unseen: false }]);
});
