// The whole product at once: Chromium, the standalone host, the built package and real pi.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { eventually, like, mentions, openHost } from "../support/browser.mjs";
import { corpus, fixtures } from "../support/corpus.ts";
import { Comments } from "./commenting.mjs";
import { button, gone, shows } from "./seeing.mjs";
import { holds, View } from "./writing.mjs";

/** The plain opening words of paragraphs, where they stand only once. */
const openings = (text) =>
  [...text.matchAll(/(?<=\n\n)[A-Z][a-z]*(?: [a-z]+){3}(?= )/g)]
    .map(([words]) => words)
    .filter((words) => text.split(words).length === 2);

test("the person types, pi reads and edits, and after a restart each has their revision", async (t) => {
  const files = corpus ?? fixtures;
  const host = await openHost(t, {
    files: Object.fromEntries(files.map(({ name, markdown }) => [`documents/${name}`, markdown])),
  });
  const { page, model } = host;
  const view = new View(page);
  const { name, markdown } = files.find((file) => openings(file.markdown).length >= 2);
  const [mine, theirs] = openings(markdown);
  t.diagnostic(`${name}, of ${files.length} files`);

  await host.openList();
  await view.root.getByText(name).first().click();
  await view.text.waitFor();
  const doc = await host.doc(name);
  await view.select(mine, { after: true });
  await page.keyboard.insertText(" today");
  const typed = markdown.replace(mine, `${mine} today`);
  await holds(doc, typed);

  await page.evaluate("window.notReloaded = true");
  model.call("doc_read", { id: name });
  model.call("doc_edit", doc.edits(2, [theirs, `${theirs} (checked)`]));
  await host.prompt("Check the second paragraph.");
  await shows(view.text, "(checked)");
  await host.idle();
  mentions(model.requests[1].last, `${mine} today`);
  assert.equal(await page.evaluate("window.notReloaded"), true);

  await host.restart();
  await host.openDocument(doc);
  await shows(view.text, "(checked)");
  assert.equal(doc.text, typed.replace(theirs, `${theirs} (checked)`));
  like(await doc.history(), [{ author: "agent", chat: host.chat.id }, { author: "user" }, { author: "external" }]);
  assert.equal((await host.site.listed()).length, files.length);
  await host.stop();
  execFileSync("git", ["--git-dir", path.join(host.dataDir, host.site.id, "git"), "fsck", "--strict"], {
    stdio: "pipe",
  });
});

test("a document is asked for, watched, commented on, changed by the answer, and opened from its card", async (t) => {
  const host = await openHost(t);
  const { page, panel, model } = host;
  const comments = new Comments(page);
  await host.openChat();

  const markdown = "We meet at the **old mill** at five.\n\nBring a lantern and warm boots.\n";
  const create = model.call("doc_create", { title: "Invitation", markdown }, { holdAfter: "Bring a lan" });
  model.say("Here is a first draft.");
  await page.getByRole("textbox", { name: "Message" }).fill("Write an invitation to the lantern walk.");
  await page.keyboard.press("Enter");
  await shows(panel, "Bring a lan");
  assert.deepEqual(host.site.names(), []);
  await create.release();
  await shows(comments.text, "warm boots");
  await shows(host.messages, "Here is a first draft.");
  await host.idle();

  const doc = await host.doc("invitation.md");
  model.call("doc_edit", async () => ({
    ...doc.edits(1, ["warm boots", "a mug for the soup"]),
    thread: (await doc.threads())[0].id,
    reply: "It now asks for a mug.",
  }));
  model.say("I answered your comment.");
  await comments.begin("warm boots");
  await comments.send("@agent ask for a mug instead");
  await shows(comments.card, "It now asks for a mug.");
  await shows(comments.text, "mug for the soup");
  await shows(host.messages, "I answered your comment.");
  mentions(model.requests[2].last, "ask for a mug instead", "warm boots");
  await host.axe();
  await host.screenshot("main-job");
  await button(comments.card, "Got it").click();
  await eventually(async () => like(await doc.threads(), [{ answered: false, quote: "a mug for the soup" }]));

  await button(panel, "Close panel").click();
  await gone(panel);
  await button(host.messages, /^Open in Documents/)
    .first()
    .click();
  await shows(comments.text, "mug for the soup");
  assert.equal(doc.text, `# Invitation\n\n${markdown.replace("warm boots", "a mug for the soup")}`);
});
