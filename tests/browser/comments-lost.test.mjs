// A thread that has lost its words, and a comment whose answer is lost on the way back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { like, PLAN } from "../support/browser.mjs";
import { openComments } from "./commenting.mjs";
import { becomes, button, gone, reads, shows } from "./seeing.mjs";

const bodies = async (doc) => (await doc.threads()).map(({ comments }) => comments.map(({ body }) => body));

test("a lost thread is put on other words, by the button or by the key", async (t) => {
  const prepare = (doc) => doc.comment("nine euros", "Too much?");
  const { host, doc, page, comments } = await openComments(t, { prepare });
  const putHere = button(page, "Put it here");
  async function startMoving() {
    await comments.listButton.click();
    await button(comments.list, "Put on other words").click();
    await putHere.waitFor();
  }
  const without = (sentence) => doc.rewrite(doc.text.replace(sentence, ""));
  await without(/[^.\n]*nine euros[^.]*\./);
  await startMoving();
  assert.ok(await putHere.isDisabled());
  await host.axe();
  await page.keyboard.press("Escape");
  await gone(putHere);

  await startMoving();
  await comments.select("harbour");
  await putHere.click();
  await shows(comments.card, "Too much?");
  await gone(putHere);
  await becomes(() => comments.marked(), "harbour");
  like(await doc.threads(), [{ quote: "harbour", orphaned: false, start: PLAN.indexOf("harbour") }]);

  await without(/The launch[^.]*\./);
  await button(comments.card, "Put on other words").click();
  await comments.select("gate");
  await page.keyboard.press("Control+Alt+M");
  await becomes(() => comments.marked(), "gate");
  assert.deepEqual(await bodies(doc), [["Too much?"]]);
});

test("a comment whose answer was lost is in its thread once, however it is sent again", async (t) => {
  const { doc, page, comments } = await openComments(t);
  const { card, box } = comments;
  /** Requests reach the server, and no answer comes back. */
  const loseAnswers = (pattern) =>
    page.route(pattern, async (route) => {
      await route.fetch();
      await route.abort();
    });
  async function sendInVain(words) {
    await loseAnswers(/\/threads/);
    await box.fill(words);
    await box.press("Control+Enter");
    await shows(card.getByRole("alert"), "cannot be reached");
  }

  await comments.begin("gate");
  await sendInVain("Which gate?");
  await page.unrouteAll();
  await comments.send("Which gate?");
  await sendInVain("The nort one");
  await page.unrouteAll();
  await comments.send("The north one");
  assert.deepEqual(await bodies(doc), [["Which gate?", "The north one"]]);

  await sendInVain("The north one");
  await page.unrouteAll();
  await page.reload();
  await comments.open("gate");
  await reads(card.locator(".pd-comment-body"), ["Which gate?", "The north one", "The north one"]);
  await becomes(() => box.inputValue(), "");

  await loseAnswers(/\/resolve$/);
  await box.fill("Settled");
  await button(card, "Resolve").click();
  await gone(card);
  assert.deepEqual(await bodies(doc), [["Which gate?", "The north one", "The north one", "Settled"]]);
});
