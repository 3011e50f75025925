import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, MB, PLAN, SECRETS } from "../support/browser.mjs";
import { answer, asksBeforeLeaving } from "./seeing.mjs";
import { holds, openListView, openView } from "./writing.mjs";

const withWords = (words) => PLAN.replace("Monday", `Monday${words}`);
const draftKeys = (page) => page.evaluate(() => Object.keys(sessionStorage).filter((key) => key.includes("/draft/")));

test("the text is saved after a pause, and looking at it saves nothing", async (t) => {
  const odd = "* one\n* two\n\n\nMonday\n======\n";
  const { doc, page, view } = await openView(t, odd);
  await view.text.click();
  await view.button("Markdown").click();
  await view.box.click();
  await view.button("Visual").click();
  await view.save();
  assert.equal((await doc.read()).revision, 1);

  const release = await view.holdSaves();
  await view.typeAfter("Monday", "s");
  await view.status("Saving…");
  release();
  await view.status("Saved · Revision 2");
  assert.equal(doc.text, odd.replace("Monday", "Mondays"));
  await page.locator(".pd-bar h1", { hasText: "Mondays" }).waitFor();
});

test("with the clock stopped, every way of leaving the text saves it", async (t) => {
  const { doc, page, view } = await openView(t);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  let typed = "";
  async function savedBy(leave) {
    await view.typeAfter(`Monday${typed}`, "x");
    typed += "x";
    await view.status("Unsaved changes");
    await leave();
    await holds(doc, withWords(typed));
  }
  await savedBy(() => page.keyboard.press("Control+s"));
  await savedBy(() => view.text.blur());
  await savedBy(() => view.setHidden(true));
  await view.setHidden(false);
  await savedBy(() => view.button("All documents").dispatchEvent("click"));
  await page.locator(".pd-row-open").click();
  await savedBy(() => page.goBack());
  await page.locator(".pd-row-open").click();
  await savedBy(() => page.goto("about:blank"));
  assert.equal((await doc.history()).length, 7);
});

test("the browser asks before closing only for text that a closing page cannot send", async (t) => {
  const { host, page, view } = await openView(t, PLAN, {
    files: { "documents/long.md": PLAN + "Filler words.\n\n".repeat(5000) },
  });
  await view.holdSaves();
  await view.typeAfter("Monday", "x");
  assert.equal(await asksBeforeLeaving(page), false);
  await page.keyboard.type("y");
  assert.equal(await asksBeforeLeaving(page), true, "a save is under way, and more was typed");
  await host.openDocument(await host.doc("long.md"));
  await view.text.waitFor();
  assert.equal(await asksBeforeLeaving(page), false);
  await view.typeAfter("Monday", "x");
  assert.equal(await asksBeforeLeaving(page), true);
});

test("the server stops in mid-edit and comes back", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await host.stop();
  await view.typeAfter("Monday", " early");
  await view.says("Could not save: The portal cannot be reached.");
  await view.status("Not saved");
  host.site.put("plan.md", PLAN.replace("nine", "ten"));
  await page.keyboard.type(" or late");
  await host.start();
  await view.status(/^Saved/);
  await holds(doc, withWords(" early or late").replace("nine", "ten"));
  await view.text.getByText("ten euros").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("text that could not be saved keeps the page, and outlives a reload", async (t) => {
  const { doc, page, view } = await openView(t);
  // In the page, as the save of a page that is being closed passes by Playwright's routes.
  const breakSaves = () => {
    const { fetch } = window;
    const noRoute = Response.json.bind(Response, { error: "No such API route" }, { status: 404 });
    window.fetch = async (url, init) => (init?.method === "PUT" && !window.mended ? noRoute() : fetch(url, init));
  };
  await page.addInitScript(breakSaves);
  await page.evaluate(breakSaves);
  await view.typeAfter("Monday", " week");
  await view.says("Could not save");
  await view.button("All documents").click();
  await view.says("Your text is not saved yet");
  assert.equal(await asksBeforeLeaving(page), true);

  await page.reload();
  await view.says("Your unsaved text was brought back.");
  await view.text.getByText("Monday week").waitFor();
  await view.says("Could not save");
  assert.equal(doc.text, PLAN);
  await page.evaluate(() => (window.mended = true));
  await holds(doc, withWords(" week"));
  await eventually(async () => assert.deepEqual(await draftKeys(page), []));
});

test("text that could not be saved is guarded and shown after its document is left, also with storage full", async (t) => {
  const { site, page, view } = await openListView(t, { "plan.md": PLAN });
  await page.evaluate(() => (Storage.prototype.setItem = () => {}));
  await page.route("**/documents/*", (route) =>
    route.request().method() === "PUT" ? route.abort() : route.fallback(),
  );
  await view.button(/^Plan/).click();
  await view.typeAfter("Monday", " week");
  await view.says("Could not save");
  await page.goBack();
  await view.button(/^Plan.*Unsaved changes/).waitFor();
  assert.equal(await asksBeforeLeaving(page), true);

  await page.unrouteAll();
  await view.button(/^Plan/).click();
  await view.status("Saved · Revision 2");
  assert.equal(site.text("plan.md"), withWords(" week"));
  assert.equal(await asksBeforeLeaving(page), false);
});

test("unsaved text can be downloaded when its document cannot be opened again", async (t) => {
  const { host, page, view } = await openView(t);
  host.site.put("plan.md", "x".repeat(MB + 1));
  await view.typeAfter("Monday", " week");
  await view.says("Could not save");
  await page.reload();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    view.button("Download my unsaved text").click(),
  ]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), withWords(" week"));
});

test("a refused save says why, and is tried again or given up", async (t) => {
  const { host, doc, page, view } = await openView(t);
  fs.rmSync(host.site.file("plan.md"));
  fs.mkdirSync(host.site.file("plan.md"));
  await view.typeAfter("Monday", "s");
  await view.button("Make the file again").click();
  await view.says("Another file took the document's name");
  fs.rmdirSync(host.site.file("plan.md"));
  await view.button("Make the file again").dispatchEvent("click");
  await view.says("It was made again from your text");
  assert.equal(doc.text, withWords("s"));

  host.site.put("plan.md", "x".repeat(MB + 1));
  await view.typeAfter("Mondays", " only");
  await view.says("Could not save: The document's file is bigger than 1 MB");
  await view.button("Try again").click();
  await view.button("Discard my changes").click();
  await answer(page, "Discard");
  await view.text.getByText("Mondays at").waitFor();
  assert.equal(doc.text.length, MB + 1);
});

test("a secret is warned of once, and again after a save without it", async (t) => {
  const { page, view } = await openView(t);
  const warning = page.locator(".pd-note", { hasText: "seems to hold a secret" });
  await view.button("Markdown").click();
  const saveText = async (text) => {
    await view.box.fill(text);
    await view.save();
  };
  await saveText(SECRETS[2]);
  await warning.getByRole("button", { name: "Dismiss" }).click();
  await saveText(`${SECRETS[2]} more`);
  assert.equal(await warning.count(), 0);
  await saveText("none");
  await saveText(SECRETS[2]);
  await warning.waitFor();
});

test("a document deleted elsewhere keeps its text, which can become a new one", async (t) => {
  const { host, doc, view } = await openView(t);
  await doc.ask("DELETE");
  await view.says("This document was deleted. Your text is kept here and is not saved.");
  assert.equal(await view.button("Document actions").isDisabled(), true);
  await view.typeAfter("Monday", " week");
  await view.button("Save as a new document").click();
  await view.status("Saved · Revision 1");
  const made = await host.doc("plan.md");
  assert.notEqual(made.id, doc.id);
  assert.equal(made.text, withWords(" week"));
});

test("a deleted document goes on saving once it is restored, here or elsewhere", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await doc.ask("DELETE");
  await view.says("This document was deleted.");
  await view.typeAfter("Monday", " week");
  await view.button("Restore from the trash").click();
  await view.status("Saved · Revision 4");
  assert.equal(doc.text, withWords(" week"));

  await doc.ask("DELETE");
  await view.says("This document was deleted.");
  await view.typeAfter("week", "end");
  await host.site.ask("POST", `/trash/${doc.id}/restore`);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await holds(doc, withWords(" weekend"));
});

test("Close on a deleted document gives its text up", async (t) => {
  const { doc, page, view } = await openView(t);
  await doc.ask("DELETE");
  await view.says("This document was deleted.");
  await view.typeAfter("Monday", " week");
  await view.button("Close").click();
  await view.says("No documents yet");
  assert.deepEqual(await draftKeys(page), []);
});

test("a page that was not told of the deletion finds out with its next save, and a reload keeps the text", async (t) => {
  const { host, doc, page, view } = await openView(t);
  await view.setHidden(true);
  await doc.ask("DELETE");
  await view.typeAfter("Monday", " week");
  await view.says("This document was deleted.");
  await page.reload();
  await view.button("Save as a new document").click();
  await view.text.getByText("Monday week").waitFor();
  assert.equal(host.site.text("plan.md"), withWords(" week"));
});

test("UTF-16 is edited as it is, and another encoding after Convert", async (t) => {
  const files = { "documents/old.md": Buffer.from("# Grüße\n\nSchöne Äpfel für März.\n", "latin1") };
  const { host, page, view } = await openView(t, Buffer.from(`\ufeff${PLAN}`, "utf16le"), { files });
  await view.typeAfter("Monday", "ü");
  await view.save();
  assert.deepEqual(fs.readFileSync(host.site.file("plan.md")), Buffer.from(`\ufeff${withWords("ü")}`, "utf16le"));

  const old = await host.doc("old.md");
  await host.openDocument(old);
  await view.status("Read-only");
  await page.locator("[contenteditable=false]").getByText("Schöne Äpfel").waitFor();
  assert.equal(await view.button("Bold").isDisabled(), true);
  await view.button("Convert to UTF-8").click();
  await view.status("Saved · Revision 2");
  await view.typeAfter("März", "!");
  await holds(old, "# Grüße\n\nSchöne Äpfel für März!.\n");
});
