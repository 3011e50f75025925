import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { button, reads, shows } from "./seeing.mjs";
import { holds, View } from "./writing.mjs";

const currentCard = (page) => page.getByRole("group", { name: "Current change" });
const at = (page, position, count) => page.getByText(`Change ${position} of ${count}`, { exact: true }).waitFor();
const waitsFor = (doc, count) => eventually(() => doc.read({ unreviewed: count }));

/** A document that an outside editor has rewritten, with its review open. */
async function reviewing(t, before, after, count) {
  const host = await openHost(t, { model: false });
  const doc = await host.site.make(before);
  host.site.put(doc.name, after);
  await host.openDocument(doc);
  await button(host.page, `Review ${count}`).click();
  await at(host.page, 1, count);
  return { host, doc, page: host.page };
}

const FOOD =
  "## Food\n\nSoup is served at noon in the long tent, and there is bread for everyone who brings a bowl.\n\n";
const REST = ["Tickets", "Music", "Boats"]
  .map(
    (name) =>
      `## ${name}\n\n${name} are the concern of another group, which meets each week and has a plan of its own.\n\n`,
  )
  .join("");

test("a moved section is one change, drawn as a move with the word that changed in it", async (t) => {
  const before = `# Plan\n\n${FOOD}${REST}The end.\n`;
  const after = `# Plan\n\n${REST}${FOOD.replace("noon", "dusk")}The end.\n`;
  const { host, page, doc } = await reviewing(t, before, after, 1);
  await reads(page.locator(".pd-moved-away"), ["Moved down: Food"]);
  await reads(page.locator(".pd-editor .pd-moved-block").first(), ["Food"]);
  await reads(page.locator(".pd-editor :is(del, .pd-inserted)"), ["noon", "dusk"]);
  await shows(currentCard(page), "Moved and edited");
  await host.axe();
  await page.keyboard.press("r");
  await holds(doc, before);
  await shows(page, "Nothing is left to review.");
  await page.keyboard.press("Control+z");
  await holds(doc, after);
  await reads(page.locator(".pd-moved-away"), ["Moved down: Food"]);
});

test("rewrapping is one change that comes last and marks nothing in the text", async (t) => {
  const before = `# Plan\n\n${FOOD}${REST}`;
  const wrapped = (text) => text.replaceAll(", ", ",\n");
  const { page, doc } = await reviewing(t, before, wrapped(before.replace("## Boats", "## Ships")), 2);
  await reads(page.locator(".pd-editor :is(del, .pd-inserted, .pd-reformatted)"), ["Boats", "Ships"]);
  assert.equal(await button(page, "Review this change").count(), 1);
  await page.keyboard.press("k");
  await shows(currentCard(page), "written differently, and read the same");
  await page.keyboard.press("r");
  await holds(doc, before.replace("## Boats", "## Ships"));
});

test("a new column has one card, and a long insertion is one block", async (t) => {
  const before = "# Stock\n\n| Item | Count |\n| - | - |\n| Rope | four |\n| Tent | two |\n\nThe end.\n";
  const table = "| Item | Count | Where |\n| - | - | - |\n| Rope | four | van |\n| Tent | two | shed |\n";
  const { page, doc } = await reviewing(t, before, `# Stock\n\n${table}\nThe end.\n\n${REST}`, 2);
  await reads(page.locator(".pd-change-card ins").first(), ["Where … van … shed"]);
  assert.equal(await page.locator(".pd-editor > .pd-inserted-block").count(), 6);
  await page.keyboard.type("rr");
  await holds(doc, before);
});

test("Keep all like this settles the equal changes, and Ctrl+Z takes decisions back in order, around typing", async (t) => {
  const before = `${PLAN}\nThe gate opens at ten.\n\nA gate is a door.\n`;
  const after = before.replaceAll("gate", "arch").replace("Monday", "Friday");
  const { page, doc } = await reviewing(t, before, after, 4);
  assert.equal(await button(page, "Keep all like this").count(), 0);
  await page.keyboard.press("r");
  await button(page, "Keep all like this").click();
  await waitsFor(doc, 0);
  await shows(page, "Nothing is left to review.");

  await new View(page).typeAfter("each.", " Hm.");
  await page.keyboard.press("Control+z");
  await holds(doc, after.replace("Friday", "Monday"));
  await waitsFor(doc, 0);
  await page.keyboard.press("Control+z");
  await at(page, 1, 3);
  await page.keyboard.press("Control+z");
  await at(page, 1, 4);
  await holds(doc, after);
  await waitsFor(doc, 4);
});
