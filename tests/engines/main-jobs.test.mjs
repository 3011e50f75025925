// A person's main jobs in Firefox and in WebKit, with real keys and the real clipboard.
import assert from "node:assert/strict";
import test from "node:test";
import { selectInPage } from "../browser/seeing.mjs";
import { eventually, like } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { manifest } from "../support/package.mjs";
import { Browser, ENGINES } from "./webdriver.mjs";

const PLAN = `---
title: Festival plan
---

# Plan

We open on Monday.  The *gates* close at nine.

* See [the costs](costs.md#tents) and $a^2 + b_1$.

| Stage | Seats |
|---|--:|
| North | 40 |

Last words.
`;
const TEXT = ".pd-text .ProseMirror";

for (const [name, engine] of Object.entries(ENGINES)) {
  test(name, async (t) => {
    const files = { "documents/plan.md": PLAN, "documents/costs.md": "# Costs\n\n## Tents\n\nTwelve.\n" };
    const host = await Host.open(t, { model: false, files });
    const [browser, doc] = [await Browser.open(t, engine), await host.site.find("plan.md")];
    t.diagnostic(`${name} ${browser.version}`);
    const select = async (words, after = false) =>
      browser.run(selectInPage, await browser.find(TEXT), [words, words, after]);
    let text = PLAN;
    function saves(before, after) {
      text = text.replace(before, () => after);
      return eventually(() => assert.equal(doc.text, text));
    }
    const job = (title, work) => t.test(title, () => work().finally(() => browser.screenshot(`${name}-${title}`)));

    await job("open", async () => {
      await browser.goto(`${host.origin}/x/${manifest.name}/documents?token=${host.running.cookie.value}`);
      await browser.run(() => {
        window.failures = [];
        addEventListener("error", (event) => window.failures.push(event.message));
        addEventListener("unhandledrejection", (event) => window.failures.push(String(event.reason)));
      });
      await browser.click(".pd-row-open", "Festival plan");
      await browser.find(`${TEXT} .katex`);
    });

    await job("type", async () => {
      await select("Monday", true);
      await browser.type(" weekk{Backspace}");
      await saves("Monday", "Monday week");
      await select("Last words.", true);
      await browser.type("{Enter}Some **bold** and `pkg/__init__.py` here{Enter}## Next{Enter}* one{Enter}two");
      await saves(
        "Last words.\n",
        "Last words.\n\nSome **bold** and `pkg/__init__.py` here\n\n## Next\n\n* one\n* two\n",
      );
      await select("North", true);
      await browser.type(" end");
      await saves("North", "North end");
    });

    await job("paste", async () => {
      await select("The gates close");
      await browser.type("{Control+c}");
      await select("Last words.", true);
      await browser.type(" {Control+v}");
      await saves("Last words.", "Last words. The *gates* close");
    });

    await job("comment", async () => {
      await select("at nine");
      await browser.click("button:not(.pd-bar-button)", "Comment");
      await browser.find(".pd-comment-card textarea:focus");
      await browser.type("Too early?{Control+Enter}");
      await eventually(async () =>
        like(await doc.threads(), [{ quote: "at nine", comments: [{ body: "Too early?" }] }]),
      );
      await browser.type("{Escape}");
    });

    await job("review", async () => {
      const { revision } = await doc.read();
      await host.tool("doc_edit", {
        ...doc.edits(revision, ["We open", "We start"], ["| 40 |", "| 55 |"]),
        allow_newer: true,
      });
      await browser.click(".pd-bar-button", "Review");
      await browser.find("del.pd-removed", "open");
      await browser.screenshot(`${name}-redline`);
      await browser.type("k");
      await eventually(() => doc.read({ unreviewed: 1 }));
      await browser.click('[aria-label="Current change"] button', "Revert");
      await saves("We open", "We start");
      await eventually(() => doc.read({ unreviewed: 0 }));
    });

    await job("print", async () => {
      // The print dialog itself is the system's. What the page hands to it is looked at.
      await browser.run(() => {
        const { get } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "contentWindow");
        Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
          get() {
            const { body, styleSheets } = get.call(this).document;
            return {
              print: () =>
                (window.paper = [body.textContent, body.querySelectorAll(".katex, table").length, styleSheets.length]),
            };
          },
        });
      });
      await browser.click("button", "Download");
      await browser.click("[role=menuitem]", "PDF");
      await eventually(async () => like(await browser.run(() => window.paper), [/We start on Monday week/, 3, 2]));
    });

    await job("follow a link", async () => {
      await browser.click(`${TEXT} a`, "the costs");
      await browser.find(TEXT, "Twelve.");
      await browser.send("POST", "/back", {});
      await browser.find(TEXT, "Last words.");
      assert.deepEqual(await browser.run(() => window.failures), []);
      assert.equal(doc.text, text);
    });
  });
}
