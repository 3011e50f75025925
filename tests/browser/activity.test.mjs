import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openHost, PLAN } from "../support/browser.mjs";
import { Comments } from "./commenting.mjs";
import { answer, button, editable, gone, hasFocus, reads, shows } from "./seeing.mjs";
import { agentChanges, holds, View } from "./writing.mjs";

const NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const note = (n, first = "harbour", second = "harbour") =>
  `# Note ${n}\n\nWe meet at the ${first} at ${n}.\n\nBring a coat.\n\nThe ${second} closes late.\n`;
const notes = (numbers) => Object.fromEntries(numbers.map((n) => [`documents/note-${n}.md`, note(n)]));
const rename = (id) => ({ id, edits: [{ quote: "harbour", replacement: "pier", all: true }] });

const strip = (page) => page.getByRole("region", { name: "Review" });
const runs = (page) => page.locator(".pd-run");

async function at(page, document, position, count) {
  await button(page, new RegExp(`^Document ${document} of`)).waitFor();
  await page.getByText(`Change ${position} of ${count}`, { exact: true }).waitFor();
  await hasFocus(strip(page));
}

async function choose(within, page, item) {
  await button(within, "Run actions").click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("one turn changes ten documents: keys go through it from the chat's card, and the rest is undone after a restart", async (t) => {
  const host = await openHost(t, { files: notes(NUMBERS) });
  const { page, panel, site } = host;
  const texts = () => NUMBERS.map((n) => site.text(`note-${n}.md`));
  const onCards = page.locator(".pd-tool-review");
  await host.openChat();
  for (const { id } of await site.all()) host.model.call("doc_edit", { ...rename(id), expected_revision: 1 });
  await host.prompt("Call the harbour a pier everywhere.");
  await host.idle();
  await reads(onCards, Array(10).fill("2 changes to review"));

  await button(host.messages, "Review all 10 documents").last().click();
  await at(page, 1, 1, 2);
  await shows(strip(page), "Call the harbour a pier everywhere.");
  await host.axe();
  await page.keyboard.type("kr");
  await at(page, 2, 1, 2);
  await page.keyboard.press("l");
  await at(page, 3, 1, 2);

  // Ctrl+Z goes back into the document before.
  await page.keyboard.press("Control+z");
  await at(page, 2, 1, 2);
  await page.keyboard.type("kk");
  await at(page, 3, 1, 2);
  await page.keyboard.type("nn");
  await at(page, 4, 1, 2);
  await page.keyboard.press("p");
  await at(page, 3, 2, 2);
  await page.keyboard.press("k");
  await reads(onCards, ["1 change to review", ...Array(7).fill("2 changes to review")]);
  const kept = [note(0, "pier"), note(1, "pier", "pier"), note(2, "harbour", "pier")];

  await host.restart();
  await host.openChat();
  await button(host.messages, "Review all 10 documents").last().click();
  await at(page, 3, 1, 1);
  await choose(panel, page, "Undo what still waits");
  await shows(page, "Undo the 15 changes that still wait?");
  await answer(page, "Undo");
  await eventually(() => assert.deepEqual(texts(), [...kept, ...NUMBERS.slice(3).map((n) => note(n))]));
  await shows(strip(page), "Nothing of this run is left to review.");
  await reads(onCards, []);
});

test("Activity lists runs with their words, marks what is new, and says which document is in an undo's way", async (t) => {
  const host = await openHost(t, { files: notes([0, 1]), askBeforeDeleting: false });
  const { page, site } = host;
  const [first, second] = [await host.doc("note-0.md"), await host.doc("note-1.md")];
  host.model.call("doc_edit", rename("documents/"));
  host.model.call("doc_create", { title: "Packing", markdown: "Rope." });
  await host.prompt("Say <b>pier</b>, and list what to pack.");
  await host.idle();
  await second.rewrite(note(1, "quay", "pier"));
  await host.openChat();
  await shows(host.messages, "Edited 2 documents");
  await shows(host.messages, "4 places replaced");
  await reads(page.locator(".pd-tool-review"), ["3 changes to review"]);

  await host.openList();
  await button(page, /^Packing.*New/).waitFor();
  await button(page, "Activity").click();
  const turn = runs(page).filter({ hasText: "Say <b>pier</b>, and list what to pack." });
  await reads(turn.locator(".pd-run-documents li"), ["PackingNew", "Note 02", "Note 11"]);
  site.put(first.name, `${first.text}\nAnd a hat.\n`);
  await shows(runs(page).first(), "Outside change");
  await host.axe();

  await choose(turn, page, "Undo the whole run");
  await shows(turn, "the same words were changed later in documents/note-1.md.");
  assert.deepEqual(site.names(), ["note-0.md", "note-1.md", "packing.md"]);

  // The run's review leaves the outside change alone, survives a reload, and ends by offering that change.
  await button(turn, "Review 3 changes").click();
  await page.reload();
  await at(page, 1, 1, 2);
  await button(page, "Keep all").click();
  await at(page, 2, 1, 1);
  await page.keyboard.press("k");
  await shows(strip(page), "The run made this document.");
  await button(page, "Next: Note 0").click();
  await reads(page.locator(".pd-editor .pd-inserted"), ["And a hat."]);

  await second.rewrite(note(1, "pier", "pier"));
  await new View(page).choose("Document actions", "Activity");
  await choose(turn, page, "Undo the whole run");
  await shows(turn, "Undone");
  assert.deepEqual(site.names(), ["note-0.md", "note-1.md"]);
  assert.deepEqual([first.text, second.text], [`${note(0)}\nAnd a hat.\n`, note(1)]);
});

test("the end of a review offers the next document that waits", async (t) => {
  const host = await openHost(t, { files: notes([0, 1, 2]), model: false });
  const { page } = host;
  const [first, last] = [await host.doc("note-0.md"), await host.doc("note-2.md")];
  await agentChanges(host, first, ["coat", "hat"]);
  await agentChanges(host, last, ["coat", "lamp"], ["late", "early"]);
  await host.openDocument(first);
  await button(page, "Review 1").click();
  await page.keyboard.type("kk");
  await shows(strip(page), "Still waiting: 2 changes in 1 document.");
  await hasFocus(strip(page));
  await page.keyboard.press("n");
  await reads(page.locator(".pd-editor .pd-inserted"), ["lamp", "early"]);
  await hasFocus(strip(page));
  await page.keyboard.type("kr");
  await shows(page, "Nothing is left to review.");
  await holds(last, note(2).replace("coat", "lamp"));
});

test("the panel shows what the chat will be told, the agent gets it, and what is dismissed is not told", async (t) => {
  const host = await openHost(t);
  const { page, panel, model } = host;
  await host.site.make(PLAN);
  await host.openChat();
  await host.togglePanel();
  await button(panel, /^Plan/).click();
  await editable(page).waitFor();
  const told = page.getByRole("region", { name: "What the chat will be told" });
  async function turn(words) {
    const said = model.say("Fine.");
    await host.prompt(words);
    await host.idle();
    const { messages } = said.request;
    return JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
  }

  await new Comments(page).select("four volunteers");
  await shows(told, "you selected “four volunteers” · Plan is open");
  await host.axe();
  assert.match(await turn("Tighten what I selected."), /four volunteers/);
  await gone(told);

  await new Comments(page).select("nine euros");
  await shows(told, "you selected “nine euros”");
  await button(told, "Do not tell the chat").click();
  await gone(told);
  assert.doesNotMatch(await turn("Something else."), /nine euros/);
});
