// Whether a long history slows the everyday jobs, and how quickly its index is rebuilt.
import fs from "node:fs";
import path from "node:path";
import { answers } from "../support/index.mjs";
import { edited, folderOf, text, withPortal } from "./setting.mjs";
import { compare, heading, row, timed } from "./table.mjs";

const markdown = text(10_000);

/** A document in a folder of its own. `savingMs` is what its revisions took to save. */
async function withRevisions(portal, count) {
  const doc = await folderOf(portal, 0).make(markdown);
  let base = 1;
  const save = () => doc.save(edited(markdown, base), base++);
  let savingMs = 0;
  while (base < count) savingMs += await timed(save);
  return { doc, save, savingMs };
}

/** A document whose revisions are the agent's, in turns of `perTurn`. All that it changed waits for review. */
async function withRuns(portal, count, perTurn) {
  const site = folderOf(portal, 0);
  const doc = await site.make(`${markdown}\nDraft 1.\n`);
  for (let base = 1; base < count;) {
    await site.agent.turn(`Write draft ${base + 1}.`, async () => {
      for (const end = Math.min(count, base + perTurn); base < end; base++)
        await site.agent.call("doc_edit", doc.edits(base, [`Draft ${base}.`, `Draft ${base + 1}.`]));
    });
  }
  const page = () => site.ask("GET", "/runs?limit=50");
  await answers(page(), 200, { runs: Array(50).fill({ author: "agent" }) });
  return page;
}

await withPortal(async (portal) => {
  heading("At 10,000 revisions", "ms", "at 100, ms", "ratio");
  const long = await withRevisions(portal, 10_000);
  const short = await withRevisions(portal, 100);
  const jobs = {
    read: ({ doc }) => doc.ask("GET"),
    "history page": ({ doc }) => doc.ask("GET", "/history?limit=50"),
    save: ({ save }) => save(),
  };
  for (const [name, job] of Object.entries(jobs))
    await compare(name, 1.3, 40, { job: () => job(long), against: () => job(short) });
  await compare("page of runs", 1.3, 40, {
    job: await withRuns(portal, 10_000, 2),
    against: await withRuns(portal, 100, 2),
  });

  heading("Rebuilding the index", "ms", "saving ms", "ratio");
  portal.chats.clear();
  const { doc, savingMs } = await withRevisions(portal, 1000);
  await portal.restart(() => {
    const index = path.join(portal.dataDir, doc.project.id, "docs.sqlite");
    for (const ending of ["", "-wal", "-shm"]) fs.rmSync(index + ending, { force: true });
  });
  const rebuildMs = await timed(() => portal.request("GET", "/folders"));
  await answers(doc.ask("GET", "/history"), 200, { revision: 1000 });
  row("1000 revisions", 1 / 20, rebuildMs, savingMs, rebuildMs / savingMs);
});
