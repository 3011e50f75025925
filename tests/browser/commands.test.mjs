// The list of all commands, and the bar and toolbar where there is little room.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW } from "../support/browser.mjs";
import { reads } from "./seeing.mjs";
import { holds, openView } from "./writing.mjs";

test("Ctrl+Shift+P finds the commands of every button and menu, with their keys", async (t) => {
  const { host, doc, page, view } = await openView(t, "One two\n\nThree\n");
  const options = page.getByRole("listbox", { name: "Commands" }).getByRole("option");
  await view.select("two");
  await view.type("{Control+Shift+P}");
  for (const name of ["History", "Rename", "Who wrote what", "Word (.docx)", "Heading 6", "Callout", "Save now"])
    await options.getByText(name).waitFor();
  await host.axe();
  await view.type("bold");
  await reads(options, ["Bold  Ctrl+B"]);
  await view.type(
    "{Enter}{Control+Shift+P}heading 2{Enter}{Control+Shift+P}{Escape}{Control+Shift+P}block down{Enter}{End}",
  );
  await holds(doc, "Three\n\n## One **two**\n");
  await view.choose("Document actions", "All commands…");
  await view.type("rename{Enter}");
  await page.locator(".pd-rename input:focus").waitFor();
});

test("the toolbar keeps to one line, and on a phone every control is named and large enough", async (t) => {
  const { host, page, view } = await openView(t, "| a |\n| - |\n", {
    viewport: NARROW,
    context: { hasTouch: true, isMobile: true },
  });
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  for (const { width, height } of await boxes(".pd-document button:visible")) assert.ok(width >= 32 && height >= 40);
  await host.axe();
  for (const [open, rows] of [
    [() => view.choose("Document actions", "All commands…"), "[role=option]"],
    [() => view.button("Show the tree").click(), ".pd-tree-name"],
  ]) {
    await open();
    await page.locator(rows).first().waitFor();
    for (const { height } of await boxes(rows)) assert.ok(height >= 40, rows);
    await page.keyboard.press("Escape");
  }
  for (let width = 360; width <= 1200; width += 30) {
    await page.setViewportSize({ width, height: 800 });
    const tools = await boxes(".pd-toolbar button:visible");
    assert.equal(new Set(tools.map(({ top }) => top)).size, 1, `one line at ${width}`);
    assert.ok(tools.at(-1).right <= width, `all of it is seen at ${width}`);
  }
});

test("a notice is not hidden by a side panel that lies over the text", async (t) => {
  const { doc, page, view } = await openView(t, "One.\n", { viewport: NARROW });
  await view.button("History").click();
  await page.locator(".pd-side").waitFor();
  await doc.rewrite("Two.\n");
  await page.locator(".pd-toasts").getByRole("button", { name: "Dismiss" }).click();
});
