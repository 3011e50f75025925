import assert from "node:assert/strict";
import { test } from "node:test";
import { answers, like, MB, NARROW, openHost, PLAN } from "../support/browser.mjs";
import { answer, button, editable, hasFocus, question, reads } from "./seeing.mjs";
import { agentChanges, holds, View } from "./writing.mjs";

const panel = (page) => page.getByRole("complementary", { name: "History" });
const entry = (page, name) =>
  panel(page)
    .getByRole("button")
    .filter({ has: page.getByText(name, { exact: true }) });
const names = (page) => panel(page).getByText(/^Revisions? \d/);
const struck = (page) => page.locator(".pd-revision del");

/** Revision 1 by the person, 2 and 3 by the agent, 4 from outside, with the history open. */
async function withHistory(t, settings) {
  const host = await openHost(t, settings);
  const doc = await host.site.make(PLAN);
  await agentChanges(host, doc, ["Monday", "Friday morning"]);
  await agentChanges(host, doc, ["four", "six"]);
  host.site.put(doc.name, doc.text.replace("nine", "twelve"));
  await host.openDocument(doc);
  await button(host.page, "History").click();
  await reads(names(host.page), ["Revision 4", "Revisions 2–3", "Revision 1"]);
  return { host, doc, page: host.page };
}

test("the history says who did what, and a run of one chat's saves unfolds", async (t) => {
  const { host, doc, page } = await withHistory(t);
  await reads(panel(page).locator(".pd-writer"), ["Outside change", `Agent ${host.chat.title}`, "You"]);
  await entry(page, "Revisions 2–3").getByRole("img", { name: "3 words added" }).waitFor();
  await entry(page, "Revisions 2–3").getByRole("img", { name: "2 words removed" }).waitFor();
  await button(panel(page), "2 saves").click();
  await reads(names(page), ["Revision 4", "Revisions 2–3", "Revision 3", "Revision 2", "Revision 1"]);
  await host.axe();

  await answers(doc.ask("POST", "/rename", { name: "launch.md" }), 200);
  await entry(page, "Revision 5").getByText("Renamed from plan.md").waitFor();
});

test("History and Comments share one place, and Escape gives the focus back", async (t) => {
  const { page } = await withHistory(t);
  await page.keyboard.press("Escape");
  await panel(page).waitFor({ state: "detached" });
  await hasFocus(button(page, "History"));
  await button(page, "History").click();
  assert.equal(await button(page, "History").getAttribute("aria-expanded"), "true");
  await page.getByRole("button", { name: /^Comments/ }).click();
  await panel(page).waitFor({ state: "detached" });
  assert.equal(await button(page, "History").getAttribute("aria-expanded"), "false");
});

test("an entry is read in the text's place with its changes, and there are three ways back", async (t) => {
  const { host, doc, page } = await withHistory(t, { theme: "dark" });
  const before = doc.text;
  const waysBack = [
    button(page, "Back to the current text"),
    entry(page, "Revisions 2–3"),
    button(panel(page), "Close"),
  ];
  await entry(page, "Revisions 2–3").click();
  await page.getByText("You are reading revision 3, an earlier text.").waitFor();
  await reads(struck(page), ["Monday", "four"]);
  await reads(page.locator(".pd-revision .pd-inserted"), ["Friday morning", "six"]);
  await host.axe();
  await button(page, "Show changes").click();
  await reads(struck(page), []);
  await page.locator(".pd-revision").getByText("Tickets cost nine euros each.").waitFor();
  await entry(page, "Revisions 2–3").click();

  for (const way of waysBack) {
    await entry(page, "Revisions 2–3").click();
    await editable(page).waitFor({ state: "hidden" });
    await way.click();
    await editable(page).waitFor();
  }
  assert.equal(doc.text, before);
  await doc.read({ revision: 4 });
});

test("any two entries are compared", async (t) => {
  const { page } = await withHistory(t);
  await entry(page, "Revision 1").click();
  await button(page, "Compare with…").click();
  await entry(page, "Revision 4").click();
  await page.getByText("You are comparing revision 1 with revision 4.").waitFor();
  await reads(struck(page), ["Monday", "four", "nine"]);
  await entry(page, "Revisions 2–3").click({ modifiers: ["Shift"] });
  await reads(struck(page), ["nine"]);
});

test("Undo this takes back the agent's whole run and keeps what came after", async (t) => {
  const { doc, page } = await withHistory(t);
  await entry(page, "Revisions 2–3").click();
  await button(page, "Undo this").click();
  await holds(doc, PLAN.replace("nine", "twelve"));
  await editable(page).getByText("The launch is on Monday at the harbour.").waitFor();

  await doc.rewrite(PLAN.replace("nine", "twenty"));
  await entry(page, "Revision 4").click();
  await button(page, "Undo this").click();
  await page.getByRole("alert").getByText("Later revisions changed the same words").waitFor();
  assert.equal(doc.text, PLAN.replace("nine", "twenty"));
});

test("a restore asks first, saves what was typed, and leaves the cursor in the text", async (t) => {
  const { doc, page } = await withHistory(t);
  await new View(page).typeAfter("each.", " Cash only.");
  await entry(page, "Revision 1").click();
  await button(page, "Restore this revision").click();
  await question(page).getByText("Restore revision 1?").waitFor();
  await answer(page, "Cancel");
  await hasFocus(button(page, "Restore this revision"));
  assert.notEqual(doc.text, PLAN);

  await button(page, "Restore this revision").click();
  await answer(page, "Restore");
  await holds(doc, PLAN);
  await hasFocus(editable(page));
  await panel(page).getByText("Restored revision 1").waitFor();
  const [restored, typed] = await doc.history();
  like(restored, { kind: "restore", restoredFrom: 1 });
  await answers(doc.ask("GET", `/revisions/${typed.revision}`), 200, { markdown: /Cash only\./ });
});

test("a restore is not made over a change that the page has not seen", async (t) => {
  const { doc, page } = await withHistory(t, { askBeforeDeleting: false });
  const newer = `${doc.text}\nBring a coat.\n`;
  await page.route(
    "**/restore",
    async (route) => {
      await doc.rewrite(newer);
      await route.continue();
    },
    { times: 1 },
  );
  await entry(page, "Revision 1").click();
  await button(page, "Restore this revision").click();
  await page.getByText("so nothing was restored").waitFor();
  await editable(page).getByText("Bring a coat.").waitFor();
  assert.equal(doc.text, newer);

  await entry(page, "Revision 1").click();
  await button(page, "Restore this revision").click();
  await holds(doc, PLAN);
});

test("a file past 1 MB is written over only after a question that cannot be switched off", async (t) => {
  const { host, doc, page } = await withHistory(t, { askBeforeDeleting: false });
  host.site.put(doc.name, "x".repeat(MB + 1));
  await entry(page, "Revision 1").click();
  await button(page, "Restore this revision").click();
  await question(page).getByText("Write over the file?").waitFor();
  await answer(page, "Cancel");
  assert.equal(doc.text.length, MB + 1);
  await button(page, "Restore this revision").click();
  await answer(page, "Restore");
  await holds(doc, PLAN);
});

test("nothing is restored while the person's text cannot be saved", async (t) => {
  const { doc, page } = await withHistory(t, { askBeforeDeleting: false });
  await page.route(`**/documents/${doc.id}`, (route) =>
    route.request().method() === "PUT" ? route.abort() : route.continue(),
  );
  await new View(page).typeAfter("each.", " Cash only.");
  await entry(page, "Revision 1").click();
  await button(page, "Restore this revision").click();
  await page.getByText("Your text has to be saved first.").waitFor();
  await editable(page).getByText("Cash only.").waitFor();
  await doc.read({ revision: 4 });
});

test("fifty revisions are shown at a time, but a run is never cut, so Undo this takes back all of it", async (t) => {
  const host = await openHost(t, { model: false });
  const { page } = host;
  const doc = await host.site.make(PLAN);
  await agentChanges(host, doc, ["Monday", "Friday"]);
  const earlier = doc.text;
  for (let base = 2; base < 57; base++) await answers(doc.save(`${earlier}\nDraft ${base}\n`, base), 200);
  await host.openDocument(doc);
  await button(page, "History").click();
  await reads(names(page), ["Revisions 3–57"]);
  await entry(page, "Revisions 3–57").click();
  await button(page, "Undo this").click();
  await holds(doc, earlier);

  await button(page, "Show older revisions").click();
  await reads(names(page), ["Revisions 3–58", "Revision 2", "Revision 1"]);
  assert.equal(await button(page, "Show older revisions").count(), 0);
});

test("on a phone the panel leaves room for the revision that is read", async (t) => {
  const { host, page } = await withHistory(t, { viewport: NARROW });
  await entry(page, "Revisions 2–3").click();
  await struck(page).getByText("Monday").click();
  await button(page, "Undo this").click({ trial: true });
  await host.axe();
});
