// The list and an open document's page, as tests work with them.
import assert from "node:assert/strict";
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { button, editable, select, shows } from "./seeing.mjs";

export const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);

export class View {
  constructor(page) {
    this.page = page;
    this.root = page.locator(".pd-root");
    this.text = editable(page);
    this.box = page.getByRole("textbox", { name: "Markdown text" });
    this.scroller = page.locator(".pd-scroller");
  }

  button(name) {
    return button(this.root, name);
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  says(words) {
    return shows(this.root, words);
  }

  status(words) {
    return this.page.locator(".pd-status").getByText(words).waitFor();
  }

  /** Selects words in the editor, or with `after` puts the caret behind them. */
  async select(words, { after = false } = {}) {
    await this.text.focus();
    await select(this.text, words, words, after);
  }

  /** Types `keys`; a name in braces is pressed, as in "a{Enter}b". */
  async type(keys) {
    for (const [part, name] of keys.matchAll(/\{(.+?)\}|[^{]+/g)) {
      await (name ? this.page.keyboard.press(name) : this.page.keyboard.type(part));
      await this.page.evaluate(() => document.dispatchEvent(new Event("selectionchange")));
    }
  }

  /** Sends the editor a paste or a drop with these flavours of text; `png` is a file, in base 64. */
  transfer(kind, { png, ...flavours }) {
    const send = (editor, { kind, flavours, png }) => {
      const data = new DataTransfer();
      for (const [type, value] of Object.entries(flavours)) data.setData(`text/${type}`, value);
      if (png) {
        const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
        data.items.add(new File([bytes], "dot.png", { type: "image/png" }));
      }
      const { right, top } = editor.firstElementChild.getBoundingClientRect();
      const init = { bubbles: true, cancelable: true, clientX: right - 5, clientY: top + 10 };
      editor.dispatchEvent(
        kind === "paste"
          ? new ClipboardEvent(kind, { ...init, clipboardData: data })
          : new DragEvent(kind, { ...init, dataTransfer: data }),
      );
    };
    return this.text.evaluate(send, { kind, flavours, png });
  }

  async typeAfter(words, typed) {
    await this.select(words, { after: true });
    await this.page.keyboard.type(typed);
  }

  async typeInBoxAfter(words, typed) {
    await select(this.box, words, words, true);
    await this.page.keyboard.type(typed);
  }

  /** The lines of the Markdown box that are drawn, without the struck words of a review. */
  boxText() {
    return this.box.evaluate((box) => {
      const copy = box.cloneNode(true);
      for (const widget of copy.querySelectorAll(".pd-redline-widget")) widget.remove();
      return Array.from(copy.children, (line) => line.textContent).join("\n");
    });
  }

  async save() {
    await this.page.keyboard.press("Control+s");
    await this.status(/^Saved/);
  }

  /** Keeps saves from reaching the server until the returned function is called. */
  async holdSaves() {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(/\/documents\/[0-9a-f]{16}$/, async (route) => {
      if (route.request().method() === "PUT") await released;
      await route.fallback();
    });
    return release;
  }

  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}

export async function openView(t, markdown = PLAN, settings = {}) {
  const host = await openHost(t, {
    model: false,
    ...settings,
    files: { "documents/plan.md": markdown, ...settings.files },
  });
  const doc = await host.doc("plan.md");
  await host.openDocument(doc);
  await host.page.locator(".pd-text [contenteditable]").first().waitFor();
  return { host, doc, page: host.page, view: new View(host.page) };
}

export async function openListView(t, files, settings) {
  const inFolder = Object.entries(files).map(([name, content]) => [`documents/${name}`, content]);
  const host = await openHost(t, { model: false, files: Object.fromEntries(inFolder), ...settings });
  await host.openList();
  return { host, site: host.site, page: host.page, view: new View(host.page) };
}

/** Waits until the document's file holds this text. */
export const holds = (doc, text) => eventually(() => assert.equal(doc.text, text));

export async function agentChanges(host, doc, ...pairs) {
  await host.tool("doc_edit", { ...doc.edits((await doc.read()).revision, ...pairs), allow_newer: true });
}

/** Leaves the page in a conflict: it has "Monday week" and "nine or so", the agent "Friday", "six" and "ten". */
export async function makeConflict({ host, doc, view }) {
  const release = await view.holdSaves();
  await view.typeAfter("Monday", " week");
  await view.typeAfter("nine", " or so");
  await agentChanges(host, doc, ["Monday", "Friday"], ["four", "six"], ["nine", "ten"]);
  release();
  await view.says("Difference 2 of 2");
}
