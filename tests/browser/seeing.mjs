// Finding things on a page, acting on them, and waiting until they are as wanted.
import assert from "node:assert/strict";
import { eventually, LONG } from "../support/check.mjs";

/** The name of each version of the portal's contract, and the host's `later` setting for it. */
export const ALL_PORTALS = [
  ["Base", false],
  ["later", true],
];

/** For cases that use nothing of a later portal: only the long run repeats them there. */
export const PORTALS = LONG ? ALL_PORTALS : ALL_PORTALS.slice(0, 1);

/** A button, or a row of the list, which is a link. */
export function button(within, name) {
  const named = { name, exact: typeof name === "string" };
  return within.getByRole("button", named).or(within.getByRole("link", named).and(within.locator(".pd-row-open")));
}
export const editable = (page) => page.getByRole("textbox", { name: "Document text" });
export const question = (page) => page.getByRole("alertdialog").or(page.getByRole("dialog"));

/** Not in a text box: words that are still there have not been sent. */
export function shows(within, words) {
  const page = within.page?.() ?? within;
  return within.getByText(words).and(page.locator(":not(textarea)")).first().waitFor();
}
export const gone = (locator) => locator.waitFor({ state: "hidden" });
export const becomes = (read, wanted) => eventually(async () => assert.deepEqual(await read(), wanted));
export const hasFocus = (locator) => becomes(() => locator.evaluate((it) => it === document.activeElement), true);

/** Waits until the elements hold exactly these texts, white space at their ends aside. */
export const reads = (elements, texts) =>
  becomes(async () => (await elements.allTextContents()).map((text) => text.trim()), texts);

export const answer = (page, name) => button(question(page), name).click();

/** Whether the browser would ask before the tab is closed. */
export const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Selects from the first `from` of the visible text to the end of the next `to`, or puts the caret `after` that. */
export function selectInPage(editor, [from, to, after]) {
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const text = nodes.map((node) => node.data).join("");
  const start = text.indexOf(from);
  if (start < 0 || !text.includes(to, start)) throw new Error(`${from} … ${to} is not in the text`);
  const point = (offset, side) => {
    for (const node of nodes) {
      if (offset < node.length + side) return [node, offset];
      offset -= node.length;
    }
  };
  editor.focus({ preventScroll: true });
  const end = point(text.indexOf(to, start) + to.length, 1);
  getSelection().setBaseAndExtent(...(after ? end : point(start, 0)), ...end);
  // The editor reads the selection at this event, which the browser would send only later.
  document.dispatchEvent(new Event("selectionchange"));
}

export const select = (text, from, to, after = false) => text.evaluate(selectInPage, [from, to, after]);
