// Links between documents, in the visual editor.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { answers, eventually, openHost } from "../support/browser.mjs";
import { becomes, button, gone, reads, shows } from "./seeing.mjs";
import { View } from "./writing.mjs";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const filler = (name) => Array.from({ length: 40 }, (_, at) => `${name} line ${at}.\n\n`).join("");
const INDEX = `# Start

${filler("Upper")}See [[plan#Dates|the days]], [the costs][c], [the root](/notes/june/plan.md) and [the end](#the-end).

Also [outside](../README.md#setup), [[missing]] and [no heading](june/plan.md#nowhere).

${filler("Lower")}## The end

${filler("Last")}[c]: june/plan.md#costs
`;
const PLAN = `# Festival plan\n\n${filler("Plan")}## Dates\n\nIn June.\n\n${filler("Date")}## Costs\n\n${filler("Cost")}`;

/** Opens `notes/index.md`. Only `notes` is included. */
async function openNotes(t, files) {
  const host = await openHost(t, {
    model: false,
    files: { "notes/index.md": INDEX, "notes/june/plan.md": PLAN, "README.md": "# Read me\n\n## Setup\n", ...files },
  });
  const { site, page } = host;
  await answers(host.request("PUT", `/folders/${site.id}/include`, { paths: ["notes"] }), 200);
  const at = async (place) => {
    const { documents } = await answers(host.request("GET", site.route), 200);
    return site.doc(documents.find((doc) => doc.path === place).id);
  };
  await host.openDocument(await at("notes/index.md"));
  const view = new View(page);
  await page.locator(".pd-broken").first().waitFor({ state: "attached" });
  return {
    ...{ host, page, view, at },
    link: (words) => view.text.getByText(words, { exact: true }),
    isOpen: (place) => reads(page.locator(".pd-foot-path"), [place]),
    textAt: (place) => fs.readFileSync(path.join(site.path, place), "utf8"),
  };
}

const isAtTop = (view, name) =>
  eventually(async () => {
    const [heading, scroller] = [
      await view.text.getByRole("heading", { name }).boundingBox(),
      await view.scroller.boundingBox(),
    ];
    assert.ok(heading.y > scroller.y && heading.y < scroller.y + 60, `${name} is at ${heading.y}`);
  });

test("links are followed, previewed and marked", async (t) => {
  const { host, page, view, link, isOpen, textAt } = await openNotes(t);
  const scrollTop = () => view.scroller.evaluate((it) => it.scrollTop);
  const card = page.getByRole("group", { name: "Where the link leads" });

  await t.test("each kind opens at its heading, and Back returns to the place", async () => {
    for (const [words, place, heading] of [
      ["the days", "notes/june/plan.md", "Dates"],
      ["the costs", "notes/june/plan.md", "Costs"],
      ["the root", "notes/june/plan.md"],
      ["the end", "notes/index.md", "The end"],
      ["outside", "README.md"],
    ]) {
      await link(words).scrollIntoViewIfNeeded();
      const before = await scrollTop();
      await link(words).click();
      await isOpen(place);
      if (heading) await isAtTop(view, heading);
      await page.goBack();
      await isOpen("notes/index.md");
      await becomes(scrollTop, before);
      await page.locator(".pd-broken").first().waitFor({ state: "attached" });
    }
    assert.equal(textAt("notes/index.md"), INDEX);
  });

  await t.test("pointing at one previews it from its heading on", async () => {
    await link("the days").hover();
    await shows(card, "In June.");
    assert.doesNotMatch(await card.textContent(), /Plan line/);
    await host.axe();
    await page.mouse.move(0, 0);
    await gone(card);
  });

  await t.test("a broken one is marked, and makes its document", async () => {
    await reads(page.locator(":is(a, .pd-wiki-words):has(.pd-broken)"), ["missing", "no heading"]);
    await link("no heading").click();
    await shows(card, "This document has no such heading.");
    await view.select("[[miss", { after: true });
    await view.type("{Alt+Enter}");
    await shows(card, "There is no such document yet.");
    await view.type("{Enter}");
    await isOpen("notes/missing.md");
    await button(page, "Back to Start").click();
    await reads(page.locator(":is(a, .pd-wiki-words):has(.pd-broken)"), ["no heading"]);
  });

  await t.test("a chat's panel has a way back of its own", async () => {
    await host.openChat();
    await host.togglePanel();
    await button(host.panel, /^Start/).click();
    await page.locator(".pd-broken").first().waitFor({ state: "attached" });
    await link("the days").scrollIntoViewIfNeeded();
    const before = await scrollTop();
    await link("the days").click();
    await isAtTop(view, "Dates");
    await button(host.panel, "Back to Start").click();
    await isOpen("notes/index.md");
    await becomes(scrollTop, before);
    await gone(button(host.panel, /^Back to/));
  });
});

test("links and pictures are written", async (t) => {
  const { host, page, view, textAt } = await openNotes(t, {
    "notes/index.md":
      "First [[missing]]\n\nSecond\n\nThird\n\n![[dot.png|40]] ![d](../assets/dot.png) ![r](/assets/dot.png)\n",
    "assets/dot.png": Buffer.from(PNG, "base64"),
  });
  const line = (at, wanted) => becomes(async () => textAt("notes/index.md").split("\n\n")[at], wanted);
  const option = (name) => page.getByRole("option", { name, selected: true }).waitFor();

  await t.test("the markup shows only at the caret, and End or a click beside it is after it", async () => {
    const width = async () => (await page.locator(".pd-wiki-markup").first().boundingBox()).width;
    await view.select("Fir", { after: true });
    assert.equal(await width(), 0);
    await view.type("{End}");
    await eventually(async () => assert.ok((await width()) > 0));
    await view.type("s{ArrowLeft}{ArrowLeft}{ArrowLeft}|gone");
    await line(0, "First [[missing|gone]]s");
    await view.type("{End}{Backspace}{ArrowDown}");
    await view.text.locator("p").first().click();
    await view.type(".");
    await line(0, "First [[missing|gone]].");
  });

  await t.test("[[ completes documents and headings, and Escape leaves Enter to the text", async () => {
    await view.select("Second", { after: true });
    await view.type(" [[festpl");
    await option(/Festival plan/);
    await host.axe();
    await view.type("{Enter}]] [[plan#");
    await option(/Festival plan/);
    await view.type("{ArrowDown}{Tab} [[pl");
    await option(/Festival plan/);
    await view.type("{Escape}a{Enter}{Backspace}");
    await line(1, "Second [[plan]] [[plan#Dates]] [[pla");
  });

  await t.test("Ctrl+K writes a relative address", async () => {
    await view.select("Third", { after: true });
    await view.type(" {Control+k}plan#cos");
    await option(/Costs/);
    await view.type("{Enter}");
    await line(2, "Third [Costs](june/plan.md#costs)");
  });

  await t.test("pictures are found from the document, and stored beside it", async () => {
    const widths = () =>
      view.text.locator("img[src]").evaluateAll((all) => all.map((image) => image.naturalWidth && image.width));
    await becomes(widths, [40, 1, 1]);
    await view.transfer("paste", { png: PNG });
    await becomes(widths, [1, 40, 1, 1]);
    await line(2, "Third [Costs](june/plan.md#costs)![dot](images/dot.png)");
    assert.ok(textAt("notes/images/dot.png"));
  });
});

test("backlinks lead to their lines, and follow a renamed heading", async (t) => {
  const { host, page, view, at, link, isOpen, textAt } = await openNotes(t, {
    "notes/crew.md": "Ask on [these](june/plan.md#dates).\n",
  });
  await host.openDocument(await at("notes/june/plan.md"));
  await view.button("3 backlinks").click();
  const backlinks = page.getByRole("complementary", { name: "Backlinks" });
  await reads(backlinks.locator("h3"), ["crew notes/crew.md", "Start notes/index.md"]);
  await host.axe();

  await view.typeAfter("Dates", " and");
  await view.says("“Dates” is now “Dates and”.");
  await view.type(" times");
  await view.says("“Dates” is now “Dates and times”. 2 links in 2 documents still have the old heading.");
  assert.equal(textAt("notes/index.md"), INDEX);
  await view.button("Repair links").click();
  await view.says("2 links were repaired.");
  await gone(view.button("Repair links"));
  assert.equal(textAt("notes/index.md"), INDEX.replace("#Dates|", "#Dates and times|"));
  assert.equal(textAt("notes/crew.md"), "Ask on [these](june/plan.md#dates-and-times).\n");

  await button(backlinks, /the days/).click();
  await isOpen("notes/index.md");
  await eventually(async () => assert.ok((await link("the days").boundingBox()).y < 300));
});
