import assert from "node:assert/strict";
import { test } from "node:test";
import { like, PLAN } from "../support/browser.mjs";
import { openComments } from "./commenting.mjs";
import { answer, asksBeforeLeaving, becomes, button, gone, hasFocus, PORTALS, shows } from "./seeing.mjs";

const bodies = async (doc) => (await doc.threads()).map((thread) => thread.comments.map(({ body }) => body));

for (const [portal, later] of PORTALS) {
  test(`a comment is written, answered, changed, resolved and deleted (${portal})`, async (t) => {
    const { host, doc, page, comments } = await openComments(t, { later });
    const { card, box, list } = comments;
    await comments.begin("on Monday");
    await box.fill("Is **Monday** firm?");
    assert.deepEqual(await doc.threads(), []);
    await host.axe();
    await button(card, "Send").click();
    await shows(card.locator(".pd-comment"), "firm?");
    like(await doc.threads(), [{ quote: "on Monday", toAgent: false }]);
    await becomes(() => comments.marked(), "on Monday");
    await hasFocus(box);
    assert.equal(await button(card, "Delete").count(), 0, "an only comment goes with its thread");

    await comments.send("Or Tuesday.");
    await button(card, "Edit").last().click();
    const change = card.getByRole("textbox", { name: "Edit comment" });
    assert.ok(await button(card, "Save").isDisabled());
    await change.press("Control+Enter");
    await gone(change);
    await button(card, "Edit").last().click();
    await change.fill("Never mind");
    await change.press("Escape");
    await shows(card, "Or Tuesday.");
    await button(card, "Edit").last().click();
    await change.fill("Or Friday.");
    await button(card, "Save").click();
    await shows(card, "edited");
    await host.axe();

    await button(card, "Delete").last().click();
    await answer(page, "Cancel");
    assert.deepEqual(await bodies(doc), [["Is **Monday** firm?", "Or Friday."]]);
    await button(card, "Delete").last().click();
    await answer(page, "Delete");
    await gone(card.getByText("Or Friday."));

    await box.fill("It is.");
    await button(card, "Resolve").click();
    await gone(card);
    await hasFocus(comments.text);
    await becomes(() => comments.marked(), "");
    assert.deepEqual(await bodies(doc), [["Is **Monday** firm?", "It is."]]);

    await comments.listButton.click();
    await shows(list, "No open comments");
    await button(list, /Show resolved/).click();
    assert.equal(await list.getByRole("textbox").count(), 0);
    await host.axe();
    await button(list, "Reopen").click();
    await button(list, /on Monday.*It is\./).click();
    await button(card, "Delete thread").click();
    await answer(page, "Delete");
    await becomes(() => doc.threads(), []);
    await gone(page.locator(".pd-commented").first());
    assert.equal(doc.text, PLAN);
  });

  test(`unsent words outlast a closed card, the list, and the extension switched off and on (${portal})`, async (t) => {
    const prepare = (doc) => doc.comment("nine euros", "Too dear?");
    const { host, doc, page, comments } = await openComments(t, { later, prepare });
    const { card, box, list } = comments;
    await comments.begin("harbour");
    await box.press("Escape");
    await becomes(() => comments.marked(), "nine euros");
    assert.equal(await asksBeforeLeaving(page), false);

    await comments.begin("harbour");
    await box.fill("Which one?");
    await box.press("Escape");
    await hasFocus(comments.text);
    assert.equal(await comments.marked(), "harbournine euros");
    assert.equal(await asksBeforeLeaving(page), true);

    await comments.select("volunteers");
    await page.keyboard.press("Control+Alt+m");
    await shows(page, "Discard the comment you started?");
    await answer(page, "Cancel");
    await becomes(() => box.inputValue(), "Which one?");

    await comments.open("nine euros");
    await card.getByRole("textbox", { name: "Reply" }).fill("Half a reply");
    await button(card, "Edit").click();
    await card.getByRole("textbox", { name: "Edit comment" }).fill("Half a change");
    await comments.listButton.click();
    await gone(card);
    await button(list, /Too dear\?.*Unsent comment/).waitFor();

    await host.switchExtension(false);
    await gone(comments.text);
    await host.switchExtension(true);
    await comments.open("nine euros");
    const kept = await card.getByRole("textbox").evaluateAll((boxes) => boxes.map(({ value }) => value));
    assert.deepEqual(kept, ["Half a change", "Half a reply"]);
    await comments.listButton.click();
    await button(list, /New comment/).click();
    await becomes(() => box.inputValue(), "Which one?");
    assert.deepEqual(await bodies(doc), [["Too dear?"]]);
    await comments.send("Which one?");
    like(await doc.threads(), [{}, { quote: "harbour" }]);
  });
}

test("a comment that cannot be sent stays in its box with the reason", async (t) => {
  const { doc, page, comments } = await openComments(t);
  const { card, box } = comments;
  await comments.begin("harbour");
  await page.keyboard.insertText("a".repeat(4001));
  await shows(card, "The box is full");
  assert.equal((await box.inputValue()).length, 4000);
  assert.ok(await button(card, "Send").isEnabled());
  await box.fill("ü".repeat(2049));
  await shows(card, "too long for one comment");
  assert.ok(await button(card, "Send").isDisabled());

  await page.route("**/threads", (route) => (route.request().method() === "POST" ? route.abort() : route.continue()));
  await box.fill("Try me");
  await box.press("Control+Enter");
  await shows(card.getByRole("alert"), "cannot be reached");
  assert.equal(await box.inputValue(), "Try me");
  await page.unrouteAll();

  await doc.rewrite(PLAN.replace("The launch is on Monday at the harbour.\n\n", ""));
  await shows(card, "no longer in the text");
  await comments.begin("gate");
  await button(card, "Send").click();
  await becomes(async () => (await doc.threads()).map(({ quote }) => quote), ["gate"]);
  assert.deepEqual(await bodies(doc), [["Try me"]]);
});

test("words just typed are saved before they are commented on, and Cancel leaves nothing", async (t) => {
  const { doc, page, comments } = await openComments(t);
  await comments.begin("gate");
  await comments.box.fill("Dropped");
  await button(comments.card, "Cancel").click();
  await becomes(() => comments.marked(), "");
  assert.equal(await asksBeforeLeaving(page), false);

  await comments.select("nine");
  await page.keyboard.type("eleven 🎟️");
  await comments.begin("eleven", "euros");
  await comments.send("Raised.");
  like(await doc.threads(), [{ quote: "eleven 🎟️ euros", revision: (await doc.read()).revision }]);
  assert.equal(doc.text, PLAN.replace("nine", "eleven 🎟️"));
});

test("an open card takes in the agent's words and keeps the person's, also when its passage goes", async (t) => {
  const prepare = (doc) => doc.comment("We need four volunteers for the gate.", "Enough?");
  const { host, doc, comments, prepared: thread } = await openComments(t, { prepare });
  const { card, box, list } = comments;
  await comments.open("volunteers");
  await box.fill("I was about to");
  await host.tool("doc_reply", { id: doc.id, thread: thread.id, comment: "Probably." });
  await shows(card, "Probably.");
  assert.equal(await button(card, "Delete thread").count(), 0);
  assert.equal(await button(card, "Edit").count(), 1);

  const { y } = await card.boundingBox();
  await host.tool("doc_edit", doc.edits(1, ["We need four volunteers for the gate.", ""]));
  await shows(card, "These words are no longer in the document.");
  assert.equal((await card.boundingBox()).y, y);
  assert.equal(await box.inputValue(), "I was about to");

  await comments.listButton.click();
  await shows(list, "We need four volunteers");
  await button(list, "Send").click();
  await becomes(() => bodies(doc), [["Enough?", "Probably.", "I was about to"]]);
});

test("a reply goes on as a new comment when the agent deletes its thread, and is guarded on the list too", async (t) => {
  const prepare = (doc, host) => host.tool("doc_comment", { id: doc.id, quote: "gate", comment: "Which one?" });
  const { host, doc, page, comments } = await openComments(t, { prepare });
  await comments.open("gate");
  await comments.box.fill("The north");
  const [{ id: thread, comments: said }] = await doc.threads();
  await host.tool("doc_delete_comment", { id: doc.id, thread, comment_id: said[0].id });
  await hasFocus(comments.card.getByRole("textbox", { name: "Comment" }));
  await page.keyboard.type(" one");

  await button(page, "All documents").click();
  await shows(page, "Unsent comment");
  assert.equal(await asksBeforeLeaving(page), true);
  await button(page, /^Plan/).click();
  await comments.open("gate");
  await button(comments.card, "Send").click();
  await becomes(() => bodies(doc), [["The north one"]]);
  await becomes(() => asksBeforeLeaving(page), false);
});
