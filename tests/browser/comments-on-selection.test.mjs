import assert from "node:assert/strict";
import { test } from "node:test";
import { like } from "../support/browser.mjs";
import { openComments } from "./commenting.mjs";
import { button, gone, hasFocus, reads, shows } from "./seeing.mjs";
import { agentChanges } from "./writing.mjs";

test("selected words offer Ask the agent, show that it works on them, and the card keeps what they were", async (t) => {
  const { host, doc, page, comments } = await openComments(t);
  const working = page.locator(".pd-awaits-agent");
  const box = comments.card.getByRole("textbox", { name: "Ask the agent" });
  const edit = host.model.call(
    "doc_edit",
    async () => ({
      ...doc.edits(1, ["four volunteers", "four hands"]),
      thread: (await doc.threads())[0].id,
      reply: "Shorter now.",
    }),
    { holdAfter: "four hands" },
  );
  await comments.select("need four volunteers");
  await button(page, "Ask the agent").click();
  await hasFocus(box);
  await host.axe();
  await button(comments.card, "Shorten").click();
  await edit.held();
  await reads(working, ["need four volunteers"]);
  assert.match(edit.request.last, /^Comment on "Plan": “Make this shorter, and keep what it says.”\n/);
  await edit.release();
  await shows(comments.card, "Shorter now.");
  await shows(comments.card, "Written on “need four volunteers”");
  await gone(working);

  await page.keyboard.press("Escape");
  await comments.select("four hands");
  const [offer, marker] = [await button(page, "Ask the agent").boundingBox(), await comments.markers.boundingBox()];
  assert.ok(offer.x + offer.width <= marker.x, "the offer leaves the thread's marker free");

  await comments.select("nine euros");
  await page.keyboard.press("Control+Alt+a");
  await hasFocus(box);
  await page.keyboard.type("In pounds?\n");
  await shows(comments.card, "@agent In pounds?");
  like((await doc.threads())[1], { quote: "nine euros", toAgent: true, comments: [{ body: "@agent In pounds?" }] });
});

test("a suggested item is drawn with its bullet, and a suggested row as a row", async (t) => {
  const { page, comments } = await openComments(t, {
    markdown: "# Bring\n\n- Rope\n- Tent\n\n1. Pack\n2. Leave\n\n| Day | Who |\n| - | - |\n| Mon | A |\n",
    async prepare(doc, host) {
      await doc.ask("PUT", "/settings", { suggestionsOnly: true });
      await agentChanges(
        host,
        doc,
        ["- Tent", "- Stove\n- Tent"],
        ["2. Leave", "2. Leave\n3. Arrive"],
        ["| A |", "| A |\n| Tue | **B** |"],
      );
    },
  });
  await reads(page.locator(".pd-editor ins"), ["Stove", "Arrive", "TueB"]);
  await reads(page.locator(".pd-editor tbody > ins .pd-redline-cell"), ["Tue", "B"]);
  const signs = await page
    .locator(".pd-editor ins .pd-redline-bullet")
    .evaluateAll((all) => all.map((it) => it.dataset.sign));
  assert.deepEqual(signs, ["•", "3."]);
  await page.locator(".pd-editor ins").first().click();
  await button(comments.card, "Accept").click();
  await reads(page.locator(".pd-editor ul > li"), ["Rope", "Stove", "Tent"]);
});
