// Inserting and moving blocks, and pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, like } from "../support/browser.mjs";
import { becomes, button, gone, hasFocus, reads } from "./seeing.mjs";
import { holds, openView, PIXEL } from "./writing.mjs";

test("a slash on an empty line opens the menu, and any other slash is text", async (t) => {
  const { host, doc, page, view } = await openView(t, "Start\n");
  const menu = page.getByRole("listbox", { name: "Insert" });
  await view.typeAfter("Start", " and/or");
  await view.type("{Enter}/");
  await menu.waitFor();
  await host.axe();
  await view.type("h5{Enter}Small{Enter}/usr/bin{Enter}/{Escape}");
  await gone(menu);
  await view.type("quote{Enter}/list");
  await reads(menu.getByRole("option"), ["Bulleted list", "Numbered list", "Check list"]);
  await view.type("{ArrowDown}{Enter}One{Enter}{Enter}/");
  await menu.getByText("Quote").click();
  await view.type("Said");
  await holds(doc, `Start and/or\n\n##### Small\n\n/usr/bin\n\n/quote\n\n1. One\n\n> Said\n`);
});

test("blocks and sections move by keys and by dragging, with their bytes and comments", async (t) => {
  const [odd, two] = ["An __odd__  line\r\nwrapped&nbsp;here", "+   two _b_\r\n    more"];
  const parts = {
    title: "Title\r\n=====",
    a: "## A ##",
    odd,
    sub: "### Under A",
    b: "## B",
    list: `+   one\r\n${two}`,
    edited: `+   one!\r\n${two}`,
  };
  const text = (order) => `${order.replace(/\w+/g, (name) => parts[name]).replaceAll(",", "\r\n\r\n")}\r\n`;
  const { doc, page, view } = await openView(t, text("title,a,odd,sub,b,list"));
  await doc.comment("wrapped", "Why?");
  const marked = view.text.locator(".pd-commented");
  await marked.waitFor();
  async function isIn(order) {
    await reads(marked, ["wrapped"]);
    await view.save();
    assert.equal(doc.text, text(order));
    like(await doc.threads(), [{ orphaned: false, start: doc.text.indexOf("wrapped") }]);
  }

  await view.select("An ", { after: true });
  await view.type("{Alt+ArrowDown}{Alt+ArrowDown}");
  await isIn("title,a,sub,b,odd,list");
  await view.typeAfter("one", "?");
  await view.type("{Alt+ArrowDown}{Backspace}!{Alt+ArrowUp}");
  await isIn("title,a,sub,b,odd,edited");

  await view.text.getByText("odd").hover();
  await page.locator(".pd-grip").hover();
  await page.mouse.down();
  const { x, y } = await view.text.getByText("Under A").boundingBox();
  await page.mouse.move(x, y + 2, { steps: 3 });
  await page.mouse.up();
  await isIn("title,a,odd,sub,b,edited");

  await view.button("Outline").click();
  const outline = page.locator(".pd-outline");
  await button(outline, "A").press("Alt+ArrowDown");
  await hasFocus(button(outline, "A"));
  await isIn("title,b,edited,a,odd,sub");
  await button(outline, "A").dragTo(button(outline, "B"), { targetPosition: { x: 20, y: 2 } });
  await reads(outline.getByRole("button"), ["Title", "A", "Under A", "B"]);
  await isIn("title,a,odd,sub,b,edited");
  await view.button("Undo").click();
  await holds(doc, text("title,b,edited,a,odd,sub"));

  await view.button("Markdown").click();
  await view.box.waitFor();
  await button(outline, "A").press("Alt+ArrowUp");
  await holds(doc, text("title,a,odd,sub,b,edited"));
  like(await doc.threads(), [{ orphaned: false, start: doc.text.indexOf("wrapped") }]);
});

test("a picture is inserted or typed, described and sized, and one that is not shown says why", async (t) => {
  const others = "![gone](gone.png) ![far](https://example.org/far.png) ![drawn](drawn.svg)";
  const files = { "documents/drawn.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>' };
  const { host, doc, page, view } = await openView(t, `${others}\n\nHere\n`, { files });
  const problems = (pictures) => pictures.map(({ dataset }) => dataset.problem ?? "");
  await becomes(
    () => view.text.locator(".pd-picture").evaluateAll(problems),
    ["not found", "on another site, not loaded", ""],
  );
  const widthOf = (name) => async () => (await view.text.getByAltText(name).boundingBox()).width;
  await becomes(widthOf("drawn"), 30);

  await view.typeAfter("Here", " ![typed|40](drawn.svg) ");
  await becomes(widthOf("typed"), 40);
  const choosing = page.waitForEvent("filechooser");
  await view.button("Picture").click();
  await (await choosing).setFiles({ name: "dot.png", mimeType: "image/png", buffer: PIXEL });
  await view.text.getByAltText("dot").waitFor({ state: "attached" });

  await view.text.getByAltText("typed").click();
  await page.keyboard.press("Tab");
  await hasFocus(page.getByRole("textbox", { name: "Description" }));
  await host.axe();
  await view.type("{Control+a}A [map]{Tab}120{Enter}!");
  await becomes(widthOf("A [map]"), 120);
  const wanted = `${others}\n\nHere ![A \\[map\\]|120](drawn.svg)! ![dot](images/dot.png)\n`;
  await eventually(() => assert.equal(doc.text.replace(/dot-\w+/, "dot"), wanted));
});
