import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, NARROW, openHost, PLAN } from "../support/browser.mjs";
import { answer, button, editable, hasFocus, reads, shows } from "./seeing.mjs";
import { agentChanges, holds, View } from "./writing.mjs";

const THREE = [
  ["Monday", "Friday"],
  ["four", "six"],
  ["nine", "twelve"],
];

const reviewButton = (page, count) => page.getByRole("button", { name: new RegExp(`^Review ${count}$`) });
const struck = (page, within = "") => page.locator(`.pd-editor ${within} del.pd-removed`);
const inserted = (page, within = "") => page.locator(`.pd-editor ${within} .pd-inserted`);
const currentCard = (page) => page.getByRole("group", { name: "Current change" });
const at = (page, position, count) => page.getByText(`Change ${position} of ${count}`, { exact: true }).waitFor();
const waitsFor = (doc, count) => eventually(() => doc.read({ unreviewed: count }));

/** A document that the agent has edited, with its review open. */
async function reviewing(t, text, pairs, settings) {
  const host = await openHost(t, settings);
  const doc = await host.site.make(text);
  await agentChanges(host, doc, ...pairs);
  await host.openDocument(doc);
  await reviewButton(host.page, "\\d+").click();
  await currentCard(host.page).waitFor();
  return { host, doc, page: host.page };
}

test("the agent's changes are marked quietly, and each is kept or reverted from its card", async (t) => {
  const host = await openHost(t);
  const { page } = host;
  const doc = await host.site.make(PLAN);
  await host.openDocument(doc);
  await editable(page).waitFor();
  await agentChanges(host, doc, ...THREE);
  await reviewButton(page, 3).waitFor();
  const marks = button(page, "Review this change");
  await eventually(async () => assert.equal(await marks.count(), 3));
  assert.equal(await struck(page).count(), 0);

  await marks.nth(1).click();
  await at(page, 2, 3);
  await reads(struck(page), ["Monday", "four", "nine"]);
  await reads(inserted(page), ["Friday", "six", "twelve"]);
  await reads(currentCard(page).locator(".pd-writer"), [`Agent ${host.chat.title}`]);
  await host.axe();

  await button(currentCard(page), "Revert").click();
  await reads(struck(page), ["Monday", "nine"]);
  await button(page.getByRole("group", { name: "Change", exact: true }), "Keep").click();
  await waitsFor(doc, 1);
  await reads(struck(page), ["nine"]);
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("nine", "twelve"));
  assert.deepEqual(
    (await doc.history()).map(({ author }) => author),
    ["user", "agent", "user"],
  );
});

test("keys go through the changes and decide them without waiting for the server", async (t) => {
  const { page, doc } = await reviewing(t, PLAN, THREE);
  await page.keyboard.press("p");
  await at(page, 3, 3);
  await page.keyboard.press("ArrowDown");
  await at(page, 1, 3);
  await page.keyboard.press("Escape");
  await hasFocus(reviewButton(page, 3));
  await reads(struck(page), []);

  await page.keyboard.press("Control+Alt+n");
  await at(page, 1, 3);
  await page.keyboard.type("rkr");
  await waitsFor(doc, 0);
  assert.equal(doc.text, PLAN.replace("four", "six"));
  await hasFocus(page.locator(".pd-document"));
  assert.equal(await reviewButton(page, "\\d+").count(), 0);
});

test("the person types on during a review, and Revert all leaves their words", async (t) => {
  const { page, doc } = await reviewing(t, PLAN, THREE);
  await new View(page).typeAfter("each.", " Park nearby.");
  await page.keyboard.press("Control+Alt+k");
  await waitsFor(doc, 2);
  await page.keyboard.type(" Bring a coat.");
  await reads(struck(page), ["four", "nine"]);

  await button(page, "Revert all").click();
  await answer(page, "Revert all");
  await holds(doc, PLAN.replace("Monday", "Friday").replace("each.", "each. Park nearby. Bring a coat."));
});

test("Keep all and Revert all leave a change that the person has not seen", async (t) => {
  const { host, page, doc } = await reviewing(t, PLAN, THREE.slice(0, 2));
  await button(page, "Revert all").click();
  await agentChanges(host, doc, ["nine", "twelve"], ["gate", "door"]);
  await reads(struck(page), ["Monday", "four", "gate", "nine"]);
  await answer(page, "Revert all");
  const unseen = PLAN.replace("nine", "twelve").replace("gate", "door");
  await holds(doc, unseen);
  await reads(struck(page), ["gate", "nine"]);

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/changes", (route) => released.then(() => route.fallback()));
  await agentChanges(host, doc, ["harbour", "pier"]);
  await button(page, "Keep all").click();
  release();
  await reviewButton(page, 1).click();
  await reads(struck(page), ["harbour"]);
  await waitsFor(doc, 1);
});

test("the list and the tool's card count what waits, and follow the review", async (t) => {
  const host = await openHost(t);
  const { page, panel } = host;
  const doc = await host.site.make(PLAN);
  for (const [index, pairs] of [THREE.slice(0, 2), THREE.slice(2)].entries()) {
    host.recordCall({ name: "doc_edit", ...(await host.tool("doc_edit", doc.edits(index + 1, ...pairs))) });
  }
  const onCards = page.locator(".pd-tool-review");
  await host.openChat();
  await reads(onCards, ["2 changes to review", "1 change to review"]);
  await host.togglePanel();
  await button(panel, /^Plan.*3 changes to review/).click();
  await reviewButton(page, 3).click();
  await button(currentCard(page), "Keep").click();
  await reads(onCards, ["1 change to review", "1 change to review"]);
  await button(currentCard(page), "Revert").click();
  await reads(onCards, ["1 change to review"]);
  await button(panel, "All documents").click();
  await shows(panel, "1 change to review");
});

test("writing inside a change keeps it", async (t) => {
  const { page, doc } = await reviewing(t, PLAN, THREE);
  await inserted(page).getByText("twelve").click();
  await at(page, 3, 3);
  await page.keyboard.type("x");
  await waitsFor(doc, 2);
  await reads(struck(page), ["Monday", "four"]);
});

test("typing at the end of the line above a struck paragraph goes into that line", async (t) => {
  const gone = "We need four volunteers for the gate.\n\n";
  const { page, doc } = await reviewing(t, PLAN, [[gone, ""]]);
  await reads(struck(page), [gone.trim()]);
  const line = editable(page).locator("p").first();
  await line.click({ position: { x: (await line.boundingBox()).width - 20, y: 10 } });
  await page.keyboard.type(" Be early.");
  await eventually(() => assert.equal(doc.text, PLAN.replace(gone, "").replace("harbour.", "harbour. Be early.")));
  await page.keyboard.press("Control+Alt+r");
  await holds(doc, PLAN.replace("harbour.", "harbour. Be early."));
});

test("changes in tables, lists and code are drawn in place, and reverting them gives the bytes back", async (t) => {
  const text = [
    "# Stock\n",
    "| Item  | Count |\n|-------|------:|\n| Rope  | four  |\n| Tent  | two   |\n| Stove | one   |\n",
    "* Pack the van\n* Check the **oil** first\n* Lock the shed\n",
    "```js\nconst days = 7;\n```\n",
  ].join("\r\n");
  const pairs = [
    ["four", "nine"],
    ["| Stove | one   |\n", ""],
    ["* Check the **oil** first\n", ""],
    ["shed", "gate"],
    ["days = 7", "days = 5"],
  ];
  const { page, doc, host } = await reviewing(t, text, pairs, { askBeforeDeleting: false });
  await reads(inserted(page, "table"), ["nine"]);
  await reads(struck(page, "table"), ["four", "Stoveone"]);
  const columns = (cells) => cells.evaluateAll((all) => all.map((it) => Math.round(it.getBoundingClientRect().left)));
  assert.deepEqual(await columns(page.locator(".pd-redline-cell")), await columns(page.locator(".pd-editor th")));
  await reads(struck(page, "li"), ["Check the oil first", "shed"]);
  await reads(struck(page, "pre"), ["7"]);
  await reads(inserted(page, "pre"), ["5"]);
  await host.axe();
  await button(page, "Revert all").click();
  await holds(doc, text);
});

test("in a long document the current change is brought into view with its card", async (t) => {
  const days = Array.from({ length: 300 }, (_, day) => `On day ${day} the wind was fair.\n\n`).join("");
  const pairs = [0, 150, 299].map((day) => [`day ${day} the wind was fair`, `day ${day} the wind was foul`]);
  const { page } = await reviewing(t, `# Log\n\n${days}`, pairs);
  for (const position of [3, 2, 1]) {
    await page.keyboard.press("p");
    await at(page, position, 3);
    await eventually(async () => {
      const card = await currentCard(page).boundingBox();
      const words = await page.locator(".pd-editor del.pd-change-current").boundingBox();
      assert.ok(card.y > 0 && card.y + card.height < page.viewportSize().height, "the card is in view");
      assert.ok(Math.abs(card.y - words.y) < words.height, "the card is beside its words");
    });
  }
});

test("a change of formatting alone marks its words and strikes nothing", async (t) => {
  const { page, doc } = await reviewing(t, PLAN, [["four volunteers", "**four volunteers**"]]);
  await at(page, 1, 1);
  await reads(page.locator(".pd-editor .pd-reformatted"), ["four volunteers"]);
  await currentCard(page).getByText("Format").waitFor();
  assert.equal(await struck(page).count(), 0);
  await page.keyboard.press("r");
  await holds(doc, PLAN);
});

test("a change in front matter has a card, though it has no words on the page", async (t) => {
  const text = `---\nstatus: draft\n---\n\n${PLAN}`;
  const { page, doc } = await reviewing(t, text, [["draft", "final"]]);
  await reads(currentCard(page).locator("del, ins"), ["draft", "final"]);
  await button(currentCard(page), "Revert").click();
  await holds(doc, text);
});

test("an outside editor's rewrite of the whole document is reviewed, and its HTML stays text", async (t) => {
  const host = await openHost(t, { theme: "dark" });
  const { page } = host;
  const doc = await host.site.make(`${PLAN}\n<img src=x onerror=alert(1)>\n`);
  await host.openDocument(doc);
  await editable(page).waitFor();
  const rewritten = "## 計画\n\n- 出発は金曜日です\n- 港に集合\n";
  host.site.put(doc.name, rewritten);
  await reviewButton(page, "\\d+").click();
  await currentCard(page).getByText("Outside change").waitFor();
  await eventually(async () => {
    const removed = (await struck(page).allTextContents()).join(" ");
    assert.match(removed, /launch is on Monday.*Tickets cost nine euros.*<img src=x/s);
  });
  await host.axe();
  await button(page, "Keep all").click();
  await waitsFor(doc, 0);
  assert.equal(doc.text, rewritten);
});

test("an edit by pi's own file tool is reviewed as the agent's", async (t) => {
  const host = await openHost(t);
  const doc = await host.site.make(PLAN);
  await host.openDocument(doc);
  host.model.call("edit", { path: "documents/plan.md", edits: [{ oldText: "Monday", newText: "Friday" }] });
  await host.prompt();
  await host.idle();
  await reviewButton(host.page, 1).click();
  await reads(currentCard(host.page).locator(".pd-writer-name, del, ins"), ["Agent", "Monday", "Friday"]);
});

test("a review goes on after the portal restarts in the middle of it", async (t) => {
  const { page, doc, host } = await reviewing(t, PLAN, THREE);
  const kept = page.waitForResponse("**/keep?*");
  await page.keyboard.press("k");
  await (await kept).finished();
  await host.stop();
  await page.keyboard.press("k");
  await page.locator(".pd-toasts").getByRole("alert").waitFor();
  await reads(struck(page), ["four", "nine"]);

  await host.start();
  await page.keyboard.press("r");
  await holds(doc, PLAN.replace("Monday", "Friday").replace("four", "six"));
  await host.openDocument(doc);
  await reviewButton(page, 1).click();
  await reads(struck(page), ["four"]);
});

test("on a phone and in the Markdown box the current change's card is under the bar", async (t) => {
  const { page, doc, host } = await reviewing(t, PLAN, THREE, { viewport: NARROW });
  const strip = page.getByRole("region", { name: "Review" });
  await button(currentCard(strip), "Revert").click();
  await at(page, 1, 2);
  await host.axe();
  await button(page, "Markdown").click();
  await button(strip, "Next change").click();
  await reads(currentCard(strip).locator("del, ins"), ["nine", "twelve"]);
  await button(currentCard(strip), "Revert").click();
  await holds(doc, PLAN.replace("four", "six"));
});

test("Suggestions only turns the agent's edits into suggestions until it is switched off", async (t) => {
  const host = await openHost(t);
  const { page } = host;
  const doc = await host.site.make(PLAN);
  await host.openDocument(doc);
  await new View(page).choose("Document actions", "Suggestions only");
  await page.getByText("The agent only suggests").waitFor();
  await agentChanges(host, doc, ["Monday", "Friday"]);
  await reads(page.locator(".pd-editor ins.pd-inserted"), ["Friday"]);
  assert.equal(doc.text, PLAN);

  await new View(page).choose("Document actions", "Suggestions only");
  await page.getByText("The agent only suggests").waitFor({ state: "detached" });
  await agentChanges(host, doc, ["four", "six"]);
  assert.equal(doc.text, PLAN.replace("four", "six"));
});

test("Who wrote what tints each writer's words, and pointing at them leads to their revision", async (t) => {
  const host = await openHost(t);
  const { page } = host;
  const doc = await host.site.make(PLAN);
  await agentChanges(host, doc, ["Monday", "Friday"]);
  await agentChanges(host, doc, [" for the gate", ""]);
  host.site.put(doc.name, doc.text.replace("nine", "twelve"));
  await host.openDocument(doc);
  await new View(page).choose("Document actions", "Who wrote what");
  await reads(page.locator(".pd-editor .pd-by-agent"), ["Friday"]);
  await reads(page.locator(".pd-editor .pd-by-external"), ["twelve"]);

  await page.locator(".pd-editor .pd-by-agent").hover();
  const card = page.getByRole("group", { name: "Who wrote this" });
  await reads(card.locator(".pd-writer"), [`Agent ${host.chat.title}`]);
  assert.equal(await card.locator("time").getAttribute("datetime"), (await doc.history())[2].at);
  await host.axe();
  await button(card, "Revision 2").click();
  await page.getByText("You are reading revision 2, an earlier text.").waitFor();
  await button(page, "Undo this").waitFor();
  await reads(page.locator(".pd-revision del"), ["Monday"]);
});
