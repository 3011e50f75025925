// Finding things on a page, and waiting until they are as wanted.
import assert from "node:assert/strict";
import { eventually } from "../support/check.mjs";

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const editable = (page) => page.getByRole("textbox", { name: "Document text" });
export const question = (page) => page.getByRole("alertdialog").or(page.getByRole("dialog"));

export const shows = (within, words) => within.getByText(words).first().waitFor();
export const gone = (locator) => locator.waitFor({ state: "hidden" });
export const becomes = (read, wanted) => eventually(async () => assert.deepEqual(await read(), wanted));
export const hasFocus = (locator) => becomes(() => locator.evaluate((it) => it === document.activeElement), true);

/** Waits until the elements hold exactly these texts, white space at their ends aside. */
export const reads = (elements, texts) =>
  becomes(async () => (await elements.allTextContents()).map((text) => text.trim()), texts);
