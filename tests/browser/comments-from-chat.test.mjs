import { test } from "node:test";
import { openHost, PLAN } from "../support/browser.mjs";
import { Comments } from "./commenting.mjs";
import { button, gone, hasFocus, shows } from "./seeing.mjs";

test("a comment's card in the chat opens at its thread, wherever that is by now", async (t) => {
  const host = await openHost(t);
  const filler = Array.from({ length: 80 }, (_, index) => `Paragraph ${index}.\n\n`).join("");
  const doc = await host.site.make(`${PLAN}\n${filler}The last word.\n`);
  host.model.call("doc_comment", { id: doc.id, quote: "last word", comment: "Is this the end?" });
  await host.prompt();
  await host.idle();
  await host.openChat();
  const { card, list, text } = new Comments(host.page);
  const openIt = () => button(host.messages, "Open in Documents").click();

  await openIt();
  await shows(card, "Is this the end?");
  await hasFocus(card);
  await text.getByText("last word").click({ trial: true });
  await host.page.keyboard.press("Escape");
  await gone(card);
  await button(host.panel, "Markdown").click();
  await openIt();
  await button(card, "Resolve").click();
  await gone(card);

  await openIt();
  await shows(list, "Is this the end?");
  await hasFocus(list.locator(".pd-thread"));

  const [thread] = await doc.threads();
  await doc.on(thread, "POST", "/reopen");
  await host.tool("doc_delete_comment", { id: doc.id, thread: thread.id, comment_id: thread.comments[0].id });
  await openIt();
  await shows(host.panel, "That comment has been deleted.");
});
