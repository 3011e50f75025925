import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { MB, PLAN } from "../support/browser.mjs";
import { answer, becomes, hasFocus, ALL_PORTALS } from "./seeing.mjs";
import { openListView } from "./writing.mjs";

const titles = (page) => page.locator(".pd-rows .pd-row-title").allTextContents();
const lists = (page, wanted) => becomes(() => titles(page), wanted);
const row = (page, title) => page.locator(".pd-row-open", { hasText: title });
const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("the list shows titles and counts, and keeps itself up to date", async (t) => {
  const { host, site, page, view } = await openListView(t, { "plan.md": PLAN, "notes.md": "No heading <b>here</b>\n" });
  await lists(page, ["notes", "Plan"]);
  const doc = await host.doc("plan.md");
  const thread = await doc.comment("Monday");
  await view.says("1 open comment");
  await host.tool("doc_reply", { id: doc.id, thread: thread.id, comment: "Yes." });
  await view.says("1 answer from the agent");

  await host.tool("doc_create", { title: "Budget" });
  fs.rmSync(site.file("notes.md"));
  host.addFolder("yard").put("shed.md", "# Shed\n");
  await lists(page, ["Budget", "Plan", "Shed"]);
  assert.deepEqual(await page.locator(".pd-folder h2").allTextContents(), ["site", "yard"]);

  await host.stop();
  site.put("late.md", "# Late\n");
  assert.deepEqual(await titles(page), ["Budget", "Plan", "Shed"]);
  await host.start();
  await lists(page, ["Budget", "Late", "Plan", "Shed"]);
});

for (const [portal, later] of ALL_PORTALS) {
  test(`the address follows the open document and Back works (${portal})`, async (t) => {
    const { host, site, page, view } = await openListView(t, { "plan.md": PLAN }, { later });
    await row(page, "Plan").click();
    await view.text.waitFor();
    assert.equal(new URL(page.url()).search, `?folder=${site.id}&doc=${(await host.doc("plan.md")).id}`);
    await page.goBack();
    await hasFocus(row(page, "Plan"));
    await page.goForward();
    await view.button("All documents").click();
    await row(page, "Plan").click();
    await view.text.waitFor();
    await page.getByRole("navigation").getByText("Documents", { exact: true }).click();
    await lists(page, ["Plan"]);
  });
}

test("New document makes the chosen folder's first document, with the cursor in it", async (t) => {
  const { host, page, view } = await openListView(t, {});
  await view.says("No documents yet");
  const yard = host.addFolder("yard");
  host.site.put("plan.md", PLAN);
  await lists(page, ["Plan"]);
  await view.button("New document").click();
  await hasFocus(page.getByLabel("Title of a new document"));
  await page.keyboard.press("Escape");
  await hasFocus(view.button("New document"));
  await page.keyboard.press("Enter");
  await page.getByLabel("Folder", { exact: true }).selectOption({ label: "yard" });
  await page.getByLabel("Title of a new document").fill("Größe <i>");
  await page.keyboard.press("Enter");
  await hasFocus(view.text);
  await page.keyboard.press("Enter");
  await page.keyboard.type("First words");
  await view.save();
  assert.match(yard.text(yard.names()[0]), /^# Größe .*\n\nFirst words\n$/);
});

test("uploads keep their bytes, and what cannot be one is named", async (t) => {
  const { site, page, view } = await openListView(t, { "plan.md": PLAN });
  const wide = Buffer.from("\ufeff# Grüße\r\n", "utf16le");
  const wider = Buffer.from("\ufeff# Weit 😀\n", "utf16le").swap16();
  const old = Buffer.from("# Schöne Äpfel für März, 5 \x80\n", "latin1");
  await page
    .locator(".pd-folder input[type=file]")
    .setInputFiles([
      file("plan.markdown", "\ufeff# Second\r\n"),
      file("wide.md", wide),
      file("photo.png", "x"),
      file("big.md", "x".repeat(MB + 1)),
      file("wider.md", wider),
      file("old.md", old),
    ]);
  await lists(page, ["Grüße", "Plan", "Schöne Äpfel für März, 5 €", "Second", "Weit 😀"]);
  await view.says("photo.png was not added. It is not a Markdown file");
  await view.says("big.md was not added. It is bigger than 1 MB");
  assert.equal(site.text("plan-2.md"), "\ufeff# Second\r\n");
  for (const [name, bytes] of Object.entries({ wide, wider, old }))
    assert.deepEqual(fs.readFileSync(site.file(`${name}.md`)), bytes);

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["# Dropped\n"], "dropped.md"));
    return dropped;
  });
  await page.locator(".pd-list").dispatchEvent("drop", { dataTransfer });
  await view.text.getByText("Dropped").waitFor();
});

test("a row is renamed from the keyboard, and a refused name stays in the field", async (t) => {
  const { host, site, page, view } = await openListView(t, { "README.MD": "# Read me\n", "taken.MD": "# Taken\n" });
  const doc = await host.doc("README.MD");
  const field = page.getByLabel("File name");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await row(page, "Read me").focus();
  await press("Tab", "Enter");
  assert.deepEqual(await field.evaluate((input) => [input.value, input.selectionStart, input.selectionEnd]), [
    "README",
    0,
    6,
  ]);
  await press("Enter");
  await hasFocus(view.button("Rename README.MD"));
  await press("Enter", "x", "Escape");
  await hasFocus(view.button("Rename README.MD"));
  assert.equal((await doc.read()).revision, 1);

  await press("Enter");
  for (const [name, refusal] of [
    ["taken", "has that name already"],
    ["a/b", "may not start with a dot"],
  ]) {
    await field.fill(name);
    await press("Enter");
    await view.says(refusal);
    assert.equal(await field.inputValue(), name);
  }
  await field.fill("guide.md");
  await press("Enter");
  await hasFocus(view.button("Rename guide.MD"));
  assert.deepEqual(site.names(), ["guide.MD", "taken.MD"]);
});

test("Delete asks first, unless that question is switched off", async (t) => {
  const { site, page, view } = await openListView(t, { "a.md": "# One\n", "b.md": "# Two\n" });
  await view.button("Delete a.md").click();
  await page.getByText("Delete “One”?").waitFor();
  await answer(page, "Cancel");
  assert.deepEqual(site.names(), ["a.md", "b.md"]);
  await view.button("Delete a.md").click();
  await answer(page, "Delete");
  await hasFocus(row(page, "Two"));
  await page.evaluate(() => localStorage.setItem("portal/ask-before-deleting", "no"));
  await page.reload();
  await view.button("Delete b.md").click();
  await view.says("No documents yet");
  assert.deepEqual(site.names(), []);
});

test("skipped files and folders that cannot be opened are said, until they are mended", async (t) => {
  const { host, site, page, view } = await openListView(t, { "plan.md": PLAN, "big.md": "x".repeat(MB + 1) });
  fs.symlinkSync("plan.md", site.file("alias.md"));
  const yard = host.addFolder("yard");
  fs.symlinkSync(site.dir, yard.dir);
  await view.says("big.md is not a document. It is bigger than 1 MB.");
  await view.says("alias.md is not a document. It is a link.");
  await view.says(`The documents in ${yard.path} could not be opened`);
  fs.rmSync(yard.dir);
  await page.getByText("could not be opened").waitFor({ state: "detached" });
});

test("a document whose file is gone is restored or forgotten", async (t) => {
  const { site, page, view } = await openListView(t, { "plan.md": PLAN, "old.md": "# Old\n" });
  await lists(page, ["Old", "Plan"]);
  fs.rmSync(site.file("plan.md"));
  fs.rmSync(site.file("old.md"));
  await page.getByText("2 documents whose file is gone").click();
  await view.button("Forget old.md").click();
  await answer(page, "Forget");
  await view.says("1 document whose file is gone");
  await view.button("Restore plan.md").click();
  await view.text.waitFor();
  assert.equal(site.text("plan.md"), PLAN);
});

test("a file past 1 MB is written over only after a question", async (t) => {
  const { host, site, page, view } = await openListView(t, { "plan.md": PLAN });
  const doc = await host.doc("plan.md");
  site.put("plan.md", "x".repeat(MB + 1));
  await host.openDocument(doc);
  await view.says("bigger than 1 MB");
  await view.button("Restore the last revision").click();
  await answer(page, "Cancel");
  assert.equal(doc.text.length, MB + 1);
  await view.button("Restore the last revision").click();
  await answer(page, "Restore");
  await view.text.waitFor();
  assert.equal(doc.text, PLAN);
});

test("the page holds one stream, and a hidden tab none", async (t) => {
  const { host, page, view } = await openListView(t, { "plan.md": PLAN });
  await page.addInitScript(() => {
    window.sources = [];
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        if (url.includes("/pithagoras-docs/")) window.sources.push(this);
      }
    };
  });
  await page.reload();
  const open = () =>
    page.evaluate(() =>
      window.sources.filter((source) => source.readyState < 2).map(({ url }) => url.split("/").at(-2)),
    );
  const streams = (wanted) => becomes(open, wanted);
  await streams(["folders"]);
  const doc = await host.doc("plan.md");
  await row(page, "Plan").click();
  await streams([doc.id]);
  await view.setHidden(true);
  await streams([]);
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  await view.setHidden(false);
  await view.text.getByText("Friday").waitFor();
  await streams([doc.id]);
});

test("a row's buttons show when it is pointed at or focused, and always on a touch screen", async (t) => {
  const opacity = (page) => page.locator(".pd-row-buttons").evaluate((buttons) => getComputedStyle(buttons).opacity);
  const { page } = await openListView(t, { "plan.md": PLAN });
  assert.equal(await opacity(page), "0");
  await row(page, "Plan").hover();
  assert.equal(await opacity(page), "1");
  await page.mouse.move(0, 0);
  await row(page, "Plan").focus();
  assert.equal(await opacity(page), "1");
  const phone = await openListView(t, { "plan.md": PLAN }, { context: { hasTouch: true, isMobile: true } });
  assert.equal(await opacity(phone.page), "1");
});

test("a documents folder made anew can be accepted, and a store that was set aside is named", async (t) => {
  const { host, site, page, view } = await openListView(
    t,
    { "plan.md": PLAN, "notes.md": "# Notes\n" },
    { askBeforeDeleting: false },
  );
  await lists(page, ["Notes", "Plan"]);
  fs.renameSync(site.dir, `${site.dir}-old`);
  fs.cpSync(`${site.dir}-old`, site.dir, { recursive: true });
  site.put("notes.md", "# Other notes\n");
  await lists(page, ["Other notes", "Plan"]);
  await view.button("Delete notes.md").click();
  await answer(page, "Accept the folder");
  await lists(page, ["Plan"]);

  await host.stop();
  fs.renameSync(site.path, `${site.path}-old`);
  site.put("other.md", "# Other\n");
  await host.start();
  await host.openList();
  const note = page.locator(".pd-note", { hasText: /The earlier ones are kept in .*\.replaced-/ });
  await note.getByRole("button", { name: "Dismiss" }).click();
  await host.openList();
  await lists(page, ["Other"]);
  assert.equal(await note.count(), 0);
});
