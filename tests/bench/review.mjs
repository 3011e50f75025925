// Review on a document with a long history, against a read of it; search against the list.
import assert from "node:assert/strict";
import { answers } from "../support/index.mjs";
import { folderOf, text, withPortal } from "./setting.mjs";
import { compare, heading } from "./table.mjs";

const REVISIONS = 5000;
const PLACES = 200;
/** The agent makes every tenth revision, and the person keeps its changes every 300. */
const [AGENT_EVERY, KEEP_EVERY] = [10, 300];

await withPortal(async (portal) => {
  heading("Review of 100 KB with 5,000 revisions", "ms", "read ms", "x read");
  const site = folderOf(portal, 0);
  const marks = Array.from({ length: PLACES }, (_, place) => `mark${place}x0.`);
  let markdown = marks.map((mark, place) => `${text(480, place * 480)}\n${mark}\n`).join("\n");
  const doc = await site.make(markdown);
  for (let base = 1; base < REVISIONS; base++) {
    const place = (base * 37) % 199;
    const [old, next] = [marks[place], `mark${place}x${base}.`];
    marks[place] = next;
    markdown = markdown.replace(old, next);
    if (base % AGENT_EVERY === 0) await site.agent.call("doc_edit", doc.edits(base, [old, next]));
    else await answers(doc.save(markdown, base), 200);
    if (base % KEEP_EVERY === 0) await answers(doc.ask("POST", "/changes/all/keep"), 200);
  }
  await doc.read({ revision: REVISIONS, markdown });
  assert.ok((await doc.ask("GET", "/changes")).body.changes.length > 0);
  const routes = {
    changes: "/changes",
    "diff of the last revision": `/diff?from=${REVISIONS - 1}&to=${REVISIONS}`,
    "diff of the whole history": `/diff?from=1&to=${REVISIONS}`,
    authors: "/authors",
  };
  for (const [name, route] of Object.entries(routes)) {
    await compare(name, 3, 40, { job: () => doc.ask("GET", route), against: () => doc.ask("GET") });
  }

  heading("Search in 1000 documents of 10 KB", "ms", "list ms", "x list");
  portal.chats.clear();
  const full = folderOf(portal, 999);
  await full.make(`${text(10_000)}\nA needle in the last one.\n`);
  const search = (words) => portal.request("GET", `/search?q=${encodeURIComponent(words)}`);
  assert.equal((await search("NEEDLE in the last")).body.hits.length, 1);
  for (const [name, words] of [
    ["a phrase in one", "NEEDLE in the last"],
    ["a word in all", "notes"],
  ]) {
    await compare(name, 2, 12, { job: () => search(words), against: () => portal.request("GET", "/folders") });
  }
});
