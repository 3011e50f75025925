import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, NARROW } from "../support/browser.mjs";
import { openComments } from "./commenting.mjs";
import { becomes, button, gone, hasFocus, PORTALS, shows } from "./seeing.mjs";

const long = (paragraphs) =>
  `# Notes\n\n${Array.from({ length: paragraphs }, (_, n) => `Item ${n} starts here and stops there.`).join("\n\n")}\n`;

async function boxOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { left: x, top: y, right: x + width, bottom: y + height };
}

const level = (one, other) =>
  eventually(async () => assert.ok(Math.abs((await boxOf(one)).top - (await boxOf(other)).top) < 8));

for (const [portal, later] of PORTALS) {
  test(`markers and cards stand by their words, for the mouse and the keyboard (${portal})`, async (t) => {
    async function prepare(doc) {
      const first = await doc.comment("Item 1 starts", "One");
      for (const body of ["Two", "Three", "Four", "Five"]) await doc.reply(first, body);
      await doc.comment("stops", "Same line", { from: long(2).indexOf("Item 1") });
      await doc.comment("Item 150 starts", "Far down");
    }
    const { host, page, comments } = await openComments(t, { later, prepare, markdown: long(200) });
    const { card, box, list } = comments;
    const marker = button(page, "5 comments on “Item 1 starts”");
    await level(marker, comments.mark("Item 1"));
    assert.ok((await boxOf(button(page, "1 comment on “stops”"))).top >= (await boxOf(marker)).bottom);
    await becomes(() => comments.listButton.innerText().then((words) => words.match(/\d+/)?.[0]), "3");

    await marker.press("Enter");
    await hasFocus(box);
    await gone(marker);
    await level(card, comments.mark("Item 1"));
    assert.ok((await boxOf(card)).left > (await boxOf(comments.mark("Item 1"))).right);
    assert.equal(await card.getByText("Three").count(), 0);
    await button(card, "Show 3 replies").click();
    await shows(card, "Three");
    await host.axe();

    await comments.open("stops");
    await shows(card, "Same line");
    await page.keyboard.press("Tab");
    await hasFocus(box);
    await page.keyboard.press("Escape");
    await hasFocus(comments.text);
    await page.keyboard.press("Control+Alt+m");
    await hasFocus(box);
    await page.getByText("Item 12 starts").click({ position: { x: 5, y: 5 } });
    await gone(card);
    await comments.open("stops");
    await page.keyboard.press("Escape");
    await gone(card);

    const altGr = { key: "µ", code: "KeyM", ctrlKey: true, altKey: true, bubbles: true, cancelable: true };
    assert.ok(
      await comments.text.evaluate((text, init) => text.dispatchEvent(new KeyboardEvent("keydown", init)), altGr),
    );

    await comments.listButton.click();
    await button(list, /Far down/).click();
    await eventually(async () => assert.ok((await boxOf(card)).top > (await boxOf(comments.mark("Item 150"))).bottom));
    await button(list, "Close").press("Escape");
    await gone(list);
    await level(card, comments.mark("Item 150"));
    const before = await boxOf(card);
    assert.ok(before.top > 0 && before.bottom < page.viewportSize().height);
    await page.mouse.move(600, 500);
    await page.mouse.wheel(0, 120);
    await eventually(async () => assert.ok((await boxOf(card)).top < before.top - 100));
    await level(card, comments.mark("Item 150"));

    const { top } = await boxOf(comments.mark("Item 150"));
    await comments.begin("Item 151");
    assert.equal((await boxOf(comments.mark("Item 150"))).top, top, "the page stays where it is");
  });
}

test("a narrow page has no markers, and its card stands under or above the words", async (t) => {
  const prepare = (doc) => doc.comment("Item 0 starts", "At the top");
  const { host, page, comments } = await openComments(t, {
    prepare,
    markdown: long(60),
    viewport: NARROW,
    theme: "dark",
  });
  const { card, list } = comments;
  await comments.listButton.click();
  await host.axe();
  await button(list, /At the top/).click();
  await gone(list);
  await eventually(async () => {
    const [words, shown] = [await boxOf(comments.mark("Item 0")), await boxOf(card)];
    assert.ok(shown.top >= words.bottom && shown.top < words.bottom + 20);
    assert.ok(shown.left >= 0 && shown.right <= NARROW.width);
  });
  assert.equal(await comments.markers.count(), 0);
  await host.axe();

  await page.keyboard.press("Escape");
  await page.getByText("Item 40 starts").evaluate((line) => line.scrollIntoView({ block: "end" }));
  await comments.begin("Item 40");
  await eventually(async () => assert.ok((await boxOf(card)).bottom <= (await boxOf(comments.mark("Item 40"))).top));
});

test("of 1000 threads only the markers near the screen are drawn", async (t) => {
  const markdown = long(1000);
  async function prepare(doc) {
    for (let n = 0; n < 1000; n++) {
      const quote = `Item ${n} starts`;
      await doc.ask("POST", "/threads", { base: 1, quote, start: markdown.indexOf(quote), body: `Note ${n}` });
    }
  }
  const { doc, page, comments } = await openComments(t, { prepare, markdown });
  await button(page, "1 comment on “Item 0 starts”").waitFor();
  assert.ok((await comments.markers.count()) < 100);

  await comments.listButton.click();
  await comments.list.locator(".pd-line").nth(900).click();
  await shows(comments.card, "Note 900");
  await button(comments.list, "Close").click();
  await button(page, "1 comment on “Item 901 starts”").waitFor();
  assert.ok((await comments.markers.count()) < 100);

  await comments.select("901");
  await page.keyboard.type("901b");
  await button(page, "1 comment on “Item 901b starts”").waitFor();
  assert.equal(doc.text, markdown.replace("901", "901b"));
});

test("where the margin has room, comments are readable in it and cover neither the text nor each other", async (t) => {
  async function prepare(doc) {
    await doc.comment("Item 1 starts", "Is this where it really starts? ".repeat(12));
    await doc.comment("Item 2 starts", "Short");
  }
  const { page, comments } = await openComments(t, { prepare, markdown: long(5) });
  const { markers, card, text } = comments;
  await shows(markers.first(), "Is this where it really starts?");
  await shows(markers.last(), "Short");
  const [column, first, second] = await Promise.all([text, markers.first(), markers.last()].map(boxOf));
  assert.ok(first.left > column.right && second.top >= first.bottom);
  await markers.last().click();
  await level(card, comments.mark("Item 2"));
  assert.ok((await boxOf(card)).left > column.right);

  await page.setViewportSize({ width: 1150, height: 800 });
  await becomes(() => markers.allTextContents(), ["1"]);
});
