// A standalone host with a signed-in page in Chromium.
//
//   const host = await openHost(t, { files: { "documents/plan.md": "# Plan\n" } });
//   await host.openDocument(await host.doc("plan.md"));
//   const edit = host.model.call("doc_edit", { … }, { holdAfter: "half of the replacem" });
//   await host.prompt();
//   await edit.held();
//   await edit.release();
//
// `Host` (host.mjs) has the server's side, `Model` (model.mjs) the script, `Project` and `Doc` (project.mjs) the documents.
import assert from "node:assert/strict";
import path from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./check.mjs";
import { findChromium } from "./chromium.mjs";
import { Host } from "./host.mjs";
import { manifest, REPOSITORY } from "./package.mjs";

export * from "./check.mjs";
export { PLAN, SECRETS } from "./texts.mjs";

const WIDE = { width: 1440, height: 900 };
export const NARROW = { width: 390, height: 800 };

let browser;
after(async () => (await browser)?.close());
const launched = () => (browser ??= chromium.launch({ executablePath: findChromium(), timeout: 180_000 }));

/** A page at this address, for a host in a process of its own. It goes away with the test `t`. */
export async function openPage(t, address, options) {
  const page = await (await launched()).newPage({ viewport: WIDE, reducedMotion: "reduce", ...options });
  t.after(() => page.context().close());
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(address);
  return page;
}

/**
 * Takes the settings of `Host.open`, and `viewport` (`WIDE`), `theme` ("light"), `locale` ("en"), `askBeforeDeleting`
 * (true) and `context` (more options for Playwright's context). `host.page` is blank until an `open…` call.
 * The test fails on an uncaught error in a page, a component that throws, or a breach of the Content-Security-Policy.
 */
export async function openHost(t, settings = {}) {
  const host = await BrowserHost.open(t, settings);
  const { viewport = WIDE, theme = "light", locale = "en", askBeforeDeleting = true } = settings;
  const context = await (
    await launched()
  ).newContext({
    viewport,
    colorScheme: theme,
    locale,
    baseURL: host.origin,
    reducedMotion: "reduce",
    ...settings.context,
  });
  host.context = context;
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (event) => host.pageErrors.push(event.error().stack ?? String(event.error())));
  context.on("console", (message) => {
    if (/^\[portal\]|Content Security Policy/.test(message.text())) host.pageErrors.push(message.text());
  });
  await context.addCookies([{ ...host.running.cookie, url: host.origin, httpOnly: true }]);
  if (!askBeforeDeleting)
    await context.addInitScript(`if (location.host) localStorage.setItem("portal/ask-before-deleting", "no")`);
  host.page = await host.newPage();
  return host;
}

class BrowserHost extends Host {
  /** What would fail the test. A test that expects one takes it out. */
  pageErrors = [];

  /** Another tab with the same login and local storage. */
  newPage() {
    return this.context.newPage();
  }

  /** The first folder's document with this file name, as a `Doc`. */
  doc(name) {
    return this.site.find(name);
  }

  /** Loads an address of the host, and waits until the extensions have been loaded. */
  async goto(address, page = this.page) {
    await page.goto(address);
    await page.locator("html[data-extensions=loaded]").waitFor({ state: "attached" });
  }

  openList(page) {
    return this.goto(`/x/${manifest.name}/documents`, page);
  }

  openDocument(doc, page) {
    return this.goto(`/x/${manifest.name}/documents?folder=${doc.project.id}&doc=${doc.id}`, page);
  }

  async openChat(chat = this.chat, page = this.page) {
    await this.goto(`/s/${chat.id}`, page);
    await page.locator(".chat[aria-busy=false]").waitFor();
  }

  /** The Documents panel beside the chat, header included. */
  get panel() {
    return this.page.locator('[data-panel="documents"]');
  }

  /** The chat's messages and tool cards. */
  get messages() {
    return this.page.getByRole("log");
  }

  /** Presses the panel's button in the chat's header: opens the panel, or closes it. */
  togglePanel() {
    return this.page.locator('[data-panel-button="documents"]').click();
  }

  /** Switches the language without a reload, as Settings does. */
  setLocale(code) {
    return this.page.evaluate((newValue) => {
      globalThis.localStorage.setItem("portal/language", newValue);
      globalThis.dispatchEvent(new globalThis.StorageEvent("storage", { key: "portal/language", newValue }));
    }, code);
  }

  /** Fails on any violation that axe finds in the page as it is now. */
  async axe(page = this.page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 160)}\n${node.failureSummary}`),
    );
    assert.deepEqual(found, []);
  }

  /** Saves test-results/<name>.png. */
  screenshot(name, page = this.page) {
    return page.screenshot({ path: path.join(REPOSITORY, "test-results", `${name}.png`) });
  }

  /** A failed test leaves a picture of its page, if the page can still give one. */
  async close(t) {
    if (t?.error && this.page) {
      for (const error of this.pageErrors) t.diagnostic(error);
      await this.screenshot(`failed-${t.name.replace(/\W+/g, "-").slice(0, 80)}`).catch(() => {});
    }
    await this.context?.close();
    await super.close();
    assert.deepEqual(this.pageErrors, []);
  }
}
