// A page's comments, as the person meets them.
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { becomes, button, editable, hasFocus, select } from "./seeing.mjs";

export class Comments {
  constructor(page) {
    this.page = page;
    this.text = editable(page);
    this.card = page.locator(".pd-comment-card");
    this.box = this.card.getByRole("textbox").last();
    this.list = page.getByRole("complementary", { name: "Comments" });
    this.listButton = page.locator(".pd-bar-button", { hasText: "Comments" });
    this.markers = page.locator(".pd-marker");
  }

  mark(words) {
    return this.text.locator(".pd-opens-card", { hasText: words }).first();
  }

  /** All marked words, run together. */
  async marked() {
    return (await this.text.locator(".pd-commented").allTextContents()).join("");
  }

  select(from, to = from) {
    return select(this.text, from, to);
  }

  async begin(from, to) {
    await this.select(from, to);
    await button(this.page, "Comment").click();
    await hasFocus(this.card.getByRole("textbox", { name: "Comment" }));
  }

  /** Sends from the open card's box, and waits until the words are in the thread. */
  async send(body) {
    await this.box.fill(body);
    await this.box.press("Control+Enter");
    await becomes(() => this.box.inputValue(), "");
  }

  /** The editor gives a mark's element to other words when another mark arrives, so a click can miss. */
  open(words) {
    return eventually(async () => {
      await this.mark(words).click();
      await this.card.waitFor({ timeout: 5000 });
    });
  }
}

/** A host with one document, open on the Documents page. `prepare(doc, host)` runs before the page loads. */
export async function openComments(t, { markdown = PLAN, prepare, ...settings } = {}) {
  const host = await openHost(t, settings);
  const doc = await host.site.make(markdown);
  const prepared = await prepare?.(doc, host);
  await host.openDocument(doc);
  const comments = new Comments(host.page);
  await comments.text.waitFor();
  return { host, doc, page: host.page, comments, prepared };
}
