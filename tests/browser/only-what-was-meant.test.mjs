// A key or a click too many, undo across modes and reverts, and the agent's draft beside someone who is writing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, NARROW, openHost, PLAN } from "../support/browser.mjs";
import { Comments } from "./commenting.mjs";
import { asksBeforeLeaving, becomes, button, gone, hasFocus, question, shows } from "./seeing.mjs";
import { agentChanges, holds, openListView, openView, View } from "./writing.mjs";

const THREE = [
  ["Monday", "Friday"],
  ["four", "six"],
  ["nine", "twelve"],
];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async function startReview({ host, doc, page, view }, ...pairs) {
  await agentChanges(host, doc, ...pairs);
  await view.button(`Review ${pairs.length}`).click();
  const card = page.getByRole("group", { name: "Current change" });
  await card.locator(".pd-change-summary").waitFor();
  return card;
}

/** Holds the requests to `address` until the returned function is called. */
async function hold(page, address) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(address, (route) => released.then(() => route.fallback()));
  return release;
}

for (const mode of ["Visual", "Markdown"]) {
  test(`keys too many at the end of a review are not typed (${mode})`, async (t) => {
    const opened = await openView(t);
    const { doc, view } = opened;
    await view.button(mode).click();
    await startReview(opened, ...THREE);
    const reviewed = doc.text;
    await view.type("kkkkk");
    await view.says("Nothing is left to review.");
    await view.type("kr");
    await view.save();
    assert.equal(doc.text, reviewed);
  });
}

for (const decision of ["Keep", "Revert"]) {
  test(`a double click on ${decision} decides one change`, async (t) => {
    const opened = await openView(t, PLAN, { viewport: NARROW });
    const { doc, view } = opened;
    await button(await startReview(opened, ...THREE), decision).dblclick();
    await view.says("Change 1 of 2");
    await eventually(() => doc.read({ unreviewed: 2 }));
    await view.button("Review 2").waitFor();
  });
}

test("a review is called done only once its decisions are stored", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await startReview(opened, ...THREE);
  const done = page.getByText("Nothing is left to review.");
  const release = await hold(page, /\/keep\?/);
  await view.type("kkk");
  await gone(page.locator(".pd-review"));
  assert.equal(await done.count(), 0);
  assert.equal(await asksBeforeLeaving(page), true);
  release();
  await done.waitFor();
  await doc.read({ unreviewed: 0 });
});

test("a review whose last decision fails is not called done", async (t) => {
  const opened = await openView(t);
  const { page, view } = opened;
  await startReview(opened, THREE[0]);
  await page.route(/\/keep\?/, (route) => route.abort());
  await view.type("k");
  await view.says("The portal cannot be reached.");
  await view.button("Review 1").waitFor();
  assert.equal(await page.getByText("Nothing is left to review.").count(), 0);
});

test("Ctrl+Z after Revert takes the revert back, and leaves earlier typing", async (t) => {
  const opened = await openView(t);
  const { doc, page, view } = opened;
  await view.typeAfter("harbour", " gate");
  await view.save();
  await startReview(opened, ...THREE);
  const changed = doc.text;
  await view.type("r");
  await view.text.getByText("Monday").waitFor();
  await view.type("{Control+z}");
  await holds(doc, changed);
  await hasFocus(page.locator(".pd-review"));
});

test("undo outlasts Markdown mode, takes back what was typed there, and leaves the agent's words", async (t) => {
  const { host, doc, view } = await openView(t);
  await view.typeAfter("Monday", " week");
  await view.button("Markdown").click();
  await view.typeInBoxAfter("four", " more");
  await view.save();
  await agentChanges(host, doc, ["nine", "ten"]);
  await view.status("Revision 4");
  await view.button("Visual").click();
  await view.button("Undo").click();
  await holds(doc, PLAN.replace("Monday", "Monday week").replace("nine", "ten"));
  await view.button("Undo").click();
  await holds(doc, PLAN.replace("nine", "ten"));
});

for (const askBeforeDeleting of [true, false]) {
  test(`a double click on Delete deletes one row and opens none (${askBeforeDeleting ? "asked" : "unasked"})`, async (t) => {
    const files = Object.fromEntries([..."abcdefghijkl"].map((name) => [`${name}.md`, `# ${name}\n`]));
    const { site, page, view } = await openListView(t, files, { askBeforeDeleting });
    const row = view.button(/^Delete /).first();
    if (askBeforeDeleting) await row.click();
    const target = askBeforeDeleting ? button(question(page), "Delete") : row;
    await target.hover();
    await page.mouse.down();
    await page.mouse.up();
    await becomes(() => page.locator(".pd-row").count(), 11);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await view.button("New document").click();
    await becomes(() => page.locator(".pd-row").count(), 11);
    assert.equal(site.names().length, 11);
  });
}

test("a new document's caret is under its title", async (t) => {
  const { site, page, view } = await openListView(t, {});
  await page.getByRole("textbox", { name: "Title of a new document" }).fill("Rota");
  await view.button("New document").click();
  await hasFocus(view.text);
  await view.type("First");
  await view.save();
  assert.equal(site.text("rota.md").trimEnd(), "# Rota\n\nFirst");
});

test("the Enter that ends a composition submits no form and replaces nothing", async (t) => {
  const { host, doc, page, view } = await openView(t);
  const keyboard = await host.context.newCDPSession(page);
  /** As Safari sends it: after the composition's end, and told only by its code. */
  async function endComposition(name, words) {
    const field = page.getByLabel(name, { exact: true });
    await field.fill(words);
    await keyboard.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      windowsVirtualKeyCode: 229,
      text: "\r",
    });
    await view.type("!");
    assert.equal(await field.inputValue(), `${words}!`);
  }
  await view.button("Find and replace").click();
  await page.getByLabel("Find", { exact: true }).fill("Monday");
  await endComposition("Replace with", "月曜");
  await view.select("harbour");
  await view.button("Link").click();
  await endComposition("Link address", "例");
  await view.choose("Document actions", "Rename");
  await endComposition("File name", "計画");
  await view.button("All documents").click();
  await page.getByLabel("Search the documents").fill("Monday");
  await page.locator(".pd-hit").waitFor();
  await endComposition("Search the documents", "Monday");
  await view.button("New document").click();
  await endComposition("Title of a new document", "計画");
  assert.deepEqual([host.site.names(), doc.text], [["plan.md"], PLAN]);
});

test("the link field completes a site's and a mail address", async (t) => {
  const { doc, page, view } = await openView(t, "Ask us here.\n");
  for (const [words, address] of [
    ["here", "example.com"],
    ["us", "help@example.com"],
  ]) {
    await view.select(words);
    await view.button("Link").click();
    await page.getByLabel("Link address").fill(address);
    await view.type("{Enter}");
  }
  await holds(doc, "Ask [us](mailto:help@example.com) [here](https://example.com).\n");
});

function pastePicture(target) {
  return target.evaluate((element, png) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "dot.png", { type: "image/png" }));
    element.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
  }, PIXEL);
}

for (const [from, to] of [
  ["Visual", "Markdown"],
  ["Markdown", "Visual"],
  ["Markdown", "Markdown"],
]) {
  test(`a picture pasted in ${from} arrives at its place in ${to}, after more typing`, async (t) => {
    const { doc, page, view } = await openView(t, "One\r\n\r\nTwo and three\r\n");
    const typeAfter = (mode, ...what) => (mode === "Visual" ? view.typeAfter(...what) : view.typeInBoxAfter(...what));
    const release = await hold(page, /\/pictures\?/);
    await view.button(from).click();
    await typeAfter(from, "Two", "");
    await pastePicture(from === "Visual" ? view.text : view.box);
    await view.button(to).click();
    await typeAfter(to, "One", " more");
    release();
    await eventually(() => assert.match(doc.text, /^One more\r\n\r\nTwo!\[dot\]\(images\/\S+\.png\) and three\r\n$/));
  });
}

for (const when of ["before", "during"]) {
  test(`the agent's draft leaves a comment box alone that was opened ${when} its call`, async (t) => {
    const host = await openHost(t);
    const doc = await host.site.make(PLAN);
    await host.openChat();
    await host.togglePanel();
    await button(host.panel, /^Plan/).click();
    const comments = new Comments(host.page);
    await comments.text.waitFor();
    const edit = host.model.call("doc_edit", doc.edits(1, ["Monday", "Friday at noon"]), {
      holdAfter: when === "before" ? "Friday at" : ["Mond", "Friday at"],
    });
    if (when === "before") await comments.begin("volunteers");
    const lookedUp = host.page.waitForResponse(/\/chats\/.*\/documents/);
    await host.prompt();
    await edit.held();
    await (await lookedUp).finished();
    if (when === "during") {
      await shows(host.panel, "The agent is writing…");
      await comments.begin("volunteers");
      await edit.release();
      await edit.held();
      await gone(host.panel.getByText("The agent is writing…"));
    }
    await comments.box.pressSequentially("Enough?");
    await edit.release();
    await shows(new View(host.page).text, "Friday at noon");
    await hasFocus(comments.box);
    assert.equal(await comments.box.inputValue(), "Enough?");
  });
}
