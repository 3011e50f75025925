// Markdown anywhere in a project: including it, the tree, quick open, moves, the trash, and a file that goes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, NARROW, openHost, PLAN } from "../support/browser.mjs";
import { answer, becomes, button, gone, hasFocus, question, reads, shows } from "./seeing.mjs";
import { holds, openView, View } from "./writing.mjs";

const FILLER = Array.from({ length: 120 }, (_, line) => `Paragraph ${line} of the guide.\n\n`).join("");
const FILES = {
  "README.md": "# Read me\n\nSee the [guide](docs/guide.md) and the [keys](docs/more/keys.md).\n",
  "docs/guide.md": `---\ntitle: The guide\n---\n\n[Home](../README.md)\n\n${FILLER}`,
  "docs/more/keys.md": "No heading.\n",
};

const titles = (within) => within.locator(".pd-rows .pd-row-title");

async function openProject(t, settings) {
  const host = await openHost(t, { model: false, files: FILES, askBeforeDeleting: false, ...settings });
  const { page, site } = host;
  const file = (name) => path.join(site.path, name);
  const text = (name) => (fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : null);
  await host.openList();
  return {
    host,
    page,
    text,
    view: new View(page),
    tree: page.getByRole("navigation", { name: "Documents in this folder" }),
  };
}

test("a project's Markdown is offered, included in part and then whole, ordered and filtered", async (t) => {
  const { host, page, view } = await openProject(t);
  await view.says("has 3 Markdown files that are not included.");
  await view.button("Choose…").click();
  await question(page).getByRole("checkbox", { name: /^docs/ }).check();
  await host.axe();
  await answer(page, "Apply");
  await reads(titles(page), ["keys", "The guide"]);
  await view.button(/^Included files of .* 1 left out/).click();
  await question(page).getByRole("checkbox", { name: "The whole folder" }).check();
  await answer(page, "Apply");
  await reads(titles(page), ["keys", "Read me", "The guide"]);

  await host.tool("doc_edit", {
    id: "README.md",
    expected_revision: 1,
    edits: [{ quote: "See", replacement: "Read" }],
  });
  await page.getByLabel("Order").selectOption("Newest first");
  await becomes(() => titles(page).first().textContent(), "Read me");
  await view.button("Waits for you").click();
  await reads(titles(page), ["Read me"]);
  await host.axe();
  assert.match(await page.getByRole("link", { name: /^Read me/ }).getAttribute("href"), /\?folder=\w{16}&doc=\w{16}$/);

  // The filter can still be switched off when one document is left.
  for (const name of ["README.md", "docs/guide.md"]) fs.rmSync(path.join(host.site.path, name));
  await page.getByText("2 documents whose file is gone").waitFor();
  await view.button("Waits for you").click();
  await reads(titles(page), ["keys"]);
});

test("the tree and quick open lead through a project, and a document reopens where it was left", async (t) => {
  const { host, page, view, tree } = await openProject(t);
  await view.button("Include all").click();
  await view.button(/^The guide/).click();
  await reads(tree.locator(".pd-tree-name"), ["docs", "more", "The guide", "Read me"]);
  await becomes(() => page.title(), "The guide");
  await host.axe();
  const far = view.text.getByText("Paragraph 90 of");
  await far.click();

  await button(tree, "more").click();
  await view.type("{ArrowDown}{Enter}");
  await shows(view.text, "No heading.");
  await view.type("{Control+o}rdm");
  await reads(page.getByRole("option").first(), ["Read me README.md"]);
  await host.axe();
  await view.type("{Enter}");
  await shows(view.text, "See the");
  await view.type("{Control+o}");
  await reads(page.getByRole("option").first(), ["keys docs/more/keys.md"]);
  await view.type("{ArrowDown}{Enter}");
  await eventually(async () => {
    const { y } = await far.boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height, `${y}`);
  });

  await page.setViewportSize(NARROW);
  await gone(tree);
  await view.button("Show the tree").click();
  await tree.getByRole("link", { name: "Read me" }).click();
  await gone(tree);
  await shows(view.text, "See the");
});

test("the tree makes, moves, renames and deletes, and says first how many links change", async (t) => {
  const { page, view, tree, text } = await openProject(t);
  const row = (name) => tree.locator(".pd-tree-name").getByText(name, { exact: true });
  await view.button("Include all").click();
  await view.button(/^The guide/).click();

  await row("The guide").dragTo(row("more"));
  await shows(question(page), "2 links in 2 documents are changed");
  await answer(page, "Cancel");
  assert.equal(text("docs/guide.md"), FILES["docs/guide.md"]);
  await row("The guide").dragTo(row("more"));
  await answer(page, "Update links");
  await shows(page.locator(".pd-foot"), "docs/more/guide.md");
  assert.equal(text("docs/more/guide.md"), FILES["docs/guide.md"].replace("../", "../../"));
  await view.status("Revision 2");
  assert.equal(await page.getByText("changed from elsewhere").count(), 0);

  await tree.getByRole("button", { name: "more", exact: true }).press("F2");
  await view.type("manual{Enter}");
  await answer(page, "Update links");
  await becomes(
    () => text("README.md"),
    "# Read me\n\nSee the [guide](docs/manual/guide.md) and the [keys](docs/manual/keys.md).\n",
  );

  await view.choose("Document actions", "Move…");
  await page.getByLabel("Directory").fill("../outside");
  await view.type("{Enter}");
  await question(page).getByRole("alert").waitFor();
  await page.getByLabel("Directory").fill("docs/other.md");
  await view.type("{Enter}");
  await shows(question(page), "ends like a file");
  await view.type("{Escape}");

  await button(tree, "New document").click();
  await view.type("Questions{Enter}");
  await hasFocus(view.text);
  await becomes(() => text("docs/manual/Questions.md")?.trim(), "# Questions");

  await tree.getByRole("link", { name: "keys" }).press("Delete");
  await becomes(() => text("docs/manual/keys.md"), null);
  await button(tree, "Undo").click();
  await row("keys").waitFor();
  assert.equal(text("docs/manual/keys.md"), FILES["docs/more/keys.md"]);

  await row("Read me").click();
  await tree.getByRole("button", { name: "manual", exact: true }).press("F2");
  await view.type("book{Enter}");
  await answer(page, "Update links");
  await tree.getByRole("button", { name: "book", exact: true, expanded: true }).waitFor();
});

test("a deleted document comes back by Undo or from the trash, until it is deleted for good", async (t) => {
  const { host, doc, page, view } = await openView(t, PLAN, { askBeforeDeleting: false });
  await doc.comment("harbour");
  await view.choose("Document actions", "Delete");
  await view.says("“Plan” is in the trash.");
  await view.button("Undo").click();
  await view.button(/^Plan.*1 open comment/).waitFor();

  await view.button("Delete plan.md").click();
  await page.getByText("1 document in the trash").click();
  await view.button("Restore plan.md").click();
  await holds(doc, PLAN);
  await view.button("Delete plan.md").click();
  await page.getByText("1 document in the trash").click();
  await view.button("Delete for good: plan.md").click();
  await answer(page, "Delete for good");
  await gone(page.getByText("in the trash").first());
  assert.deepEqual(host.site.names(), []);
});

test("an open page says that its file is gone, and makes it again only when asked", async (t) => {
  const { host, doc, page, view } = await openView(t);
  const note = page.getByText("This document's file is gone.");
  fs.rmSync(host.site.file("plan.md"));
  await note.waitFor();
  host.site.put("plan.md", PLAN);
  await gone(note);

  fs.rmSync(host.site.file("plan.md"));
  await note.waitFor();
  await view.typeAfter("Monday", " week");
  await view.button("Discard my changes").waitFor();
  assert.deepEqual(host.site.names(), []);
  await view.button("Make the file again").click();
  await holds(doc, PLAN.replace("Monday", "Monday week"));
  await gone(note);
});

test("the panel follows the agent into a nested document, whose card has its label and path", async (t) => {
  const host = await openHost(t, { files: { "documents/trips/day one.markdown": "No heading, and Monday.\n" } });
  await host.openChat();
  const input = {
    id: "documents/trips/day one.markdown",
    expected_revision: 1,
    edits: [{ quote: "Monday", replacement: "Friday at noon" }],
  };
  const edit = host.model.call("doc_edit", input, { holdAfter: "Friday at" });
  await host.prompt();
  await shows(host.panel.getByLabel("The agent’s draft"), "and Friday at");
  await edit.release();
  await reads(host.messages.locator(".pd-tool-title"), ["day one"]);
  await shows(host.messages, "documents/trips/day one.markdown · Revision 1 → 2");
});
