// What the tests of review, history and authors do on the page.
import assert from "node:assert/strict";
import { eventually } from "../support/check.mjs";

export { agentChanges, holds } from "./writing.mjs";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const editable = (page) => page.locator(".pd-editor[contenteditable=true], .pd-editor [contenteditable=true]");

/** Waits until the elements hold exactly these texts, white space at their ends aside. */
export const shows = (elements, texts) =>
  eventually(async () =>
    assert.deepEqual(
      (await elements.allTextContents()).map((text) => text.trim()),
      texts,
    ),
  );

export const focused = (element) =>
  eventually(async () => assert.ok(await element.evaluate((it) => it === it.ownerDocument.activeElement)));

export async function typeAtEnd(page, text) {
  await editable(page).focus();
  // The editor puts its own selection back on a short timer after the focus; a longer timer fires after that one.
  await page.evaluate("new Promise((done) => setTimeout(done, 50))");
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

export async function chooseInMenu(page, name) {
  await button(page, "Document actions").click();
  await page.getByRole("menuitemcheckbox", { name }).click();
}
