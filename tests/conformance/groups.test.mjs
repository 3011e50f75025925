// Changes that are one decision, and taking a decision back.
import assert from "node:assert/strict";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

const FOOD = "## Food\n\nSoup and bread for everyone who comes.\n\nBring a bowl.\n\nAnd a spoon.\n\n";
const MUSIC = "## Music\n\nA brass band 🎺 plays from noon until dusk.\n\n";
const [HEAD, COSTS] = ["# Fair\n\n", "## Costs\n\nNine euros.\n"];
const FAIR = HEAD + FOOD + MUSIC + COSTS;

const waiting = async (doc) => (await answers(doc.ask("GET", "/changes"), 200)).changes;
const decide = (doc, route, wanted) => answers(doc.ask("POST", `/changes/${route}`), 200, wanted);

test("a moved section is one change with its changed words inside, and takes its comment along", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(FAIR);
  await doc.comment("band");
  site.put(doc.name, HEAD + MUSIC.replace("noon", "ten") + FOOD + COSTS);
  const [arrived, left] = await waiting(doc);
  const start = doc.text.indexOf("ten");
  const inner = [{ start, end: start + 3, text: "ten", before: "noon" }];
  like(arrived, { kind: "move", group: left.group, source: left.id, before: "", inner });
  like(left, { kind: "move", before: MUSIC, text: "" });
  like(await doc.threads(), [{ start: doc.text.indexOf("band") }]);
  await portal.restart();
  await doc.read({ unreviewed: 1 });
  await decide(doc, `${left.id}/revert`);
  assert.equal(doc.text, FAIR);
  like(await doc.threads(), [{ start: FAIR.indexOf("band") }]);
  assert.deepEqual(await waiting(doc), []);
});

test("other line breaks and one other word are two changes, and a save on the old text merges", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(FAIR);
  const rewrapped = (text) => text.replace("bread for", "bread\nfor").replaceAll("\n", "\r\n");
  site.put(doc.name, rewrapped(FAIR.replace("brass", "jazz")));
  await doc.read({ unreviewed: 2 });
  await answers(doc.save(FAIR.replace("Soup", "Stew"), 1), 200, { merged: true });
  assert.equal(doc.text, rewrapped(FAIR.replace("brass", "jazz").replace("Soup", "Stew")));
  await decide(doc, `${(await waiting(doc)).find(({ kind }) => kind === "format").group}/revert`);
  assert.equal(doc.text, FAIR.replace("brass", "jazz").replace("Soup", "Stew"));
  like(await waiting(doc), [{ before: "brass", text: "jazz" }]);
});

test("all, through a revision, leaves a group that a later one completed", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(FAIR);
  await site.agent.call("doc_edit", doc.edits(1, [MUSIC, ""]));
  await site.agent.call("doc_edit", doc.edits(2, ["## Food", `${MUSIC}## Food`]));
  await decide(doc, "all/keep?through=2");
  await decide(doc, "all/revert?through=3");
  assert.equal(doc.text, FAIR);
});

test("keep all like this settles the equal replacements that were seen", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("A stall.\n\nThe stall opens.\n\nNo stall here.\n\nOne stall more.\n");
  await site.agent.call(
    "doc_edit",
    doc.edits(1, ["A stall", "A booth"], ["The stall", "The booth"], ["No stall", "No tent"]),
  );
  await site.agent.call("doc_edit", doc.edits(2, ["One stall", "One booth"]));
  await decide(doc, `${(await waiting(doc))[1].id}/keep?like=1&through=2`);
  like(await waiting(doc), [{ text: "tent" }, { text: "booth", revision: 3 }]);
});

test("decisions are taken back, the last first, and once too often does nothing", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  await site.agent.call("doc_edit", doc.edits(1, ["Monday", "Friday"], ["nine", "ten"]));
  const [edited, changes] = [doc.text, await waiting(doc)];
  await decide(doc, `${changes[0].id}/keep`);
  await decide(doc, `${changes[1].id}/revert`);
  await decide(doc, "undo", { reopened: [changes[1].id], revision: 4, changed: true });
  await decide(doc, "undo", { reopened: [changes[0].id], revision: 4, changed: false });
  await decide(doc, "undo", { reopened: [], revision: 4 });
  assert.equal(doc.text, edited);
  assert.deepEqual(await waiting(doc), changes);
});

test("taking a decision back keeps what was typed since, unless that is in the same words", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(FAIR);
  const moved = HEAD + MUSIC + FOOD + COSTS;
  site.put(doc.name, moved.replace("Nine", "Ten"));
  const changes = await waiting(doc);
  await decide(doc, `${changes[0].id}/revert`);
  await decide(doc, `${changes.at(-1).id}/revert`);
  await doc.rewrite(doc.text.replace("Nine", "Six").replace("# Fair", "# Our fair"));
  await answers(doc.ask("POST", "/changes/undo"), 409, { code: "overlap" });
  await decide(doc, "undo", { reopened: [changes[0].id, changes[1].id] });
  assert.equal(doc.text, moved.replace("Nine", "Six").replace("# Fair", "# Our fair"));
  await doc.read({ unreviewed: 1 });
});
