import assert from "node:assert/strict";
import { test } from "node:test";
import { like, NARROW, openHost, PLAN } from "../support/browser.mjs";
import { Comments } from "./commenting.mjs";
import { becomes, button, gone, hasFocus, PORTALS, reads, shows } from "./seeing.mjs";

async function openBesideChat(t, settings) {
  const host = await openHost(t, settings);
  const doc = await host.site.make(PLAN);
  await host.openChat();
  const { page, panel } = host;
  return { host, doc, page, panel, draft: panel.getByLabel("The agent’s draft"), comments: new Comments(page) };
}

for (const [portal, later] of PORTALS) {
  test(`a narrow panel lists the folder's documents, makes one, and has room for its comments (${portal})`, async (t) => {
    const { host, page, panel, comments } = await openBesideChat(t, { later, viewport: { ...NARROW, width: 320 } });
    await host.togglePanel();
    await button(panel, /^Plan/).waitFor();
    const other = host.addChat(host.site.path, { title: "Catering" });
    await host.agent(other.id).call("doc_create", { title: "Menu", markdown: "Soup.", scope: "chat" });
    await button(panel, /^Menu.*From the chat Catering/).waitFor();

    await panel.getByRole("textbox", { name: "Title of a new document" }).fill("Rota");
    await button(panel, "New document").click();
    await hasFocus(comments.text);
    assert.equal(host.site.text("rota.md").trim(), "# Rota");
    await host.tool("doc_edit", {
      id: "rota.md",
      expected_revision: 1,
      edits: [{ quote: "Rota", replacement: "Gate rota" }],
    });
    await button(panel, "Review 1").waitFor();
    await comments.begin("rota");
    await comments.send("Who is first?");
    for (const part of [comments.card, button(panel, "Full page")]) {
      const { x, width } = await part.boundingBox();
      assert.ok(x >= 0 && x + width <= page.viewportSize().width);
    }
    await comments.listButton.click();
    await button(comments.list, /Who is first/).click();
    await gone(comments.list);
    await shows(comments.card, "Who is first?");
    await host.axe();
  });

  test(`a new document is watched as it is written, then opens; a refused or stopped one says so (${portal})`, async (t) => {
    const { host, panel, draft, comments } = await openBesideChat(t, { later });
    const markdown = "Bring **rope** and lamps.\n\nThen the tents.";
    const create = host.model.call("doc_create", { title: "Packing", markdown }, { holdAfter: "and lam" });
    await host.prompt();
    await draft.getByRole("heading", { name: "Packing" }).waitFor();
    await shows(draft, "Bring rope and lam");
    assert.deepEqual(host.site.names(), ["plan.md"]);
    await host.axe();
    await create.release();
    await shows(comments.text, "Then the tents.");
    await host.idle();

    const refused = host.model.call("doc_create", { title: "Plan", markdown: "Twice over." }, { holdAfter: "Twice" });
    await host.prompt();
    await shows(draft, "Twice");
    await refused.release();
    await shows(panel.getByRole("alert"), "could not make this document");
    await host.idle();

    host.model.call("doc_create", { title: "Cut", markdown: "Never finished." }, { holdAfter: "Never" });
    await host.prompt();
    await shows(draft, "Never");
    await host.interrupt();
    await shows(panel, "stopped before it made this document");
    await button(panel, "All documents").click();
    await shows(panel, "Packing");
    assert.deepEqual(host.site.names(), ["packing.md", "plan.md"]);
  });

  test(`an edit is watched on its document, and a refused or stopped one leaves no trace (${portal})`, async (t) => {
    const { host, doc, panel, draft, comments } = await openBesideChat(t, { later });
    const first = { ...doc.edits(1, ["Monday", "Monday evening"], ["four", "twelve"]), id: "plan.md" };
    const edit = host.model.call("doc_edit", first, { holdAfter: ["Monday eve", "twel"] });
    await host.prompt();
    await shows(draft, "on Monday eve at the harbour");
    await host.axe();
    await edit.release();
    await becomes(() => draft.locator(".pd-inserted").allTextContents(), ["Monday evening", "twel"]);
    assert.equal(doc.text, PLAN);
    await edit.release();
    await gone(draft);
    await shows(comments.text, "twelve");
    await shows(host.messages, "Revision 1 → 2 · 2 edits");
    await shows(host.messages, "2 changes to review");
    await host.idle();
    const edited = doc.text;

    const bad = doc.edits(2, ["the", "AMBIGUOUS"], ["nowhere", "MISSING"], ["nine", "ninety-nine"]);
    const refused = host.model.call("doc_edit", bad, { holdAfter: "ninety" });
    await host.prompt();
    await becomes(() => draft.locator(".pd-inserted").allTextContents(), ["ninety"]);
    await refused.release();
    await shows(panel, "edit was refused");
    await gone(draft);
    await host.idle();

    host.model.call("doc_edit", doc.edits(2, ["gate", "drawbridge"]), { holdAfter: "drawb" });
    await host.prompt();
    await shows(draft, "drawb");
    await host.interrupt();
    await shows(panel, "stopped before it made its edit");
    await gone(draft);
    await shows(comments.text, "for the gate.");
    assert.equal(doc.text, edited);
  });

  test(`the eight cards tell what old conversations hold, and open the document (${portal})`, async (t) => {
    const { host, doc, page, panel, comments } = await openBesideChat(t, { later });
    const about = { folder: host.site.id, id: doc.id, name: "plan.md", title: "<i>Plan</i>", revision: 3 };
    const cards = [
      [{ action: "create" }, "Created a document", "Revision 3"],
      [{ action: "read", current: 5 }, "Read a document", "Revision 3 · An earlier one, the latest was 5"],
      [
        { action: "edit", from: 2, edits: 1, changed: true, thread: "t" },
        "Edited a document",
        "Revision 2 → 3 · 1 edit · Answers a comment",
      ],
      [{ action: "edit", from: 3, edits: 2, changed: false }, "Edited a document", "No change · 2 edits"],
      [{ action: "edit", edits: 2, changed: false, suggested: 2 }, "Suggested changes", "Revision 3 · 2 suggestions"],
      [{ action: "comment" }, "Commented on a document", "Revision 3"],
      [{ action: "reply" }, "Replied to a comment", "Revision 3"],
      [{ action: "resolve" }, "Resolved a comment", "Revision 3"],
      [{ action: "edit_comment" }, "Changed a comment", "Revision 3"],
      [{ action: "delete_comment" }, "Deleted a comment", "Revision 3"],
    ];
    for (const [details] of cards)
      host.recordCall({ name: `doc_${details.action}`, details: { ...about, ...details } });
    host.recordCall({ name: "doc_edit", status: "error", details: { ...about, action: "edit" } });
    host.recordCall({ name: "doc_list", details: { action: "list", documents: [] } });
    for (const details of [null, "text", { ...about, action: "shred" }, { action: "read", id: 7 }]) {
      host.recordCall({ name: "doc_read", details });
    }
    await host.openChat();
    await becomes(
      () => page.locator(".pd-tool-card p").allTextContents(),
      cards.flatMap(([, heading, facts]) => [heading, "<i>Plan</i>", `documents/plan.md · ${facts}`]),
    );
    await button(page, "Open in Documents").first().click();
    await shows(comments.text, "The launch is on Monday");
    await host.axe();

    // A run that ends would leave the ask unanswered.
    host.model.say("Still working", { holdAfter: "Still" });
    await comments.begin("harbour");
    await comments.send("@agent which?");
    await shows(panel, "Asked the agent");
    like(await doc.threads(), [{ ping: { chat: host.chat.id } }]);

    await host.switchExtension(false);
    await becomes(() => page.locator(".pd-tool-card").count(), 0);
    await host.switchExtension(true);
    await button(page, "Open in Documents").last().click();
    await button(panel, "Full page").click();
    await page.waitForURL(`**/documents?folder=${host.site.id}&doc=${doc.id}`);
    await comments.mark("harbour").waitFor();
  });
}

test("the person decides whether a draft is shown: by closing, by Show the saved text, or by writing", async (t) => {
  const { host, doc, page, panel, draft, comments } = await openBesideChat(t);
  const run = async (revision, pair, holdAfter, meanwhile) => {
    const edit = host.model.call("doc_edit", doc.edits(revision, pair), { holdAfter });
    await host.prompt();
    await meanwhile(edit);
    await edit.release();
    await host.idle();
  };
  const inChat = (words) => shows(host.messages, words);

  await run(1, ["Monday", "Wednesday"], ["Wed", "nesd"], async (edit) => {
    await shows(draft, "on Wed at");
    await host.togglePanel();
    await edit.release();
  });
  await inChat("Revision 1 → 2");
  assert.equal(await panel.count(), 0);

  await run(2, ["four", "seventeen"], ["seven", "te"], async (edit) => {
    await shows(draft, "seven volunteers");
    await button(panel, "Show the saved text").click();
    await edit.release();
    await shows(comments.text, "four volunteers");
  });
  await shows(comments.text, "seventeen");

  await comments.select("Tickets");
  await run(3, ["gate", "drawbridge"], "drawb", async () => {
    await page.locator('[data-panel-button="documents"] .sh-pulse').waitFor();
    await page.keyboard.type("Seats");
    await becomes(() => doc.text.includes("Seats cost"), true);
    assert.equal(await draft.count(), 0);
  });
  await shows(comments.text, "Seats cost nine euros");
});

test("an edit that answers a comment is drawn within its passage, and the card is back with the answer", async (t) => {
  const { host, doc, panel, draft, comments } = await openBesideChat(t, { theme: "dark" });
  const thread = await doc.comment("the gate", "Too vague");
  await host.togglePanel();
  await button(panel, /^Plan/).click();
  await comments.open("the gate");
  const input = { thread: thread.id, ...doc.edits(1, ["the", "the northern"]), reply: "Named it." };
  const edit = host.model.call("doc_edit", input, { holdAfter: "the north" });
  await comments.send("@agent name it");
  await shows(draft, "for the north gate");
  await edit.release();
  await shows(comments.card, "Named it.");
  await becomes(() => comments.marked(), "the northern gate");
  await host.axe();
  await host.messages.locator("summary", { hasText: 'Comment on "Plan": “' }).click();
  await shows(host.messages, "@agent name it");
});

test("a suggestion that is being written is drawn over the words it would replace", async (t) => {
  const { host, doc, draft, comments } = await openBesideChat(t);
  const input = { suggest: true, ...doc.edits(1, ["need four volunteers", "need twenty volunteers"]) };
  const edit = host.model.call("doc_edit", input, { holdAfter: "twenty volunteers" });
  await host.prompt();
  await reads(draft.locator(".pd-removed, ins"), ["four", "twenty"]);
  await edit.release();
  await reads(comments.text.locator(".pd-removed, ins"), ["four", "twenty"]);
  await shows(host.messages, "1 suggestion");
  assert.equal(doc.text, PLAN);
});
