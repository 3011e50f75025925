// To Word and back, beside pandoc on the same texts and files.
import assert from "node:assert/strict";
import { installPrograms, PANDOC } from "../../hosts/scripts/programs.ts";
import { answers } from "../support/index.mjs";
import { pandoc } from "../support/pandoc.mjs";
import { longestHold } from "./load.mjs";
import { folderOf, text, withPortal } from "./setting.mjs";
import { compare, heading, row } from "./table.mjs";

const SIZES = [
  ["100 KB", 100_000, 5],
  ["1 MB", 1_000_000, 3],
];

installPrograms([PANDOC]);

await withPortal(async (portal) => {
  const site = folderOf(portal, 0);
  const jobs = [];
  for (const [size, characters, runs] of SIZES) {
    const markdown = text(characters);
    const doc = await site.make(markdown);
    const exported = () => doc.ask("GET", "/export?format=docx");
    const file = (await exported()).bytes;
    const writes = () => pandoc(markdown, "-f", "gfm-yaml_metadata_block", "-t", "docx", "-o", "-");
    const reads = () => pandoc(file, "-f", "docx", "-t", "gfm");
    const created = () => answers(site.ask("POST", "/documents/import?name=new.docx", file), 201).then(() => []);
    jobs.push(
      [`export, ${size}`, runs, () => exported().then(({ status }) => (assert.equal(status, 200), [])), writes],
      [`import into its document, ${size}`, runs, () => doc.ask("POST", "/import", file), reads],
      [`import as a new document, ${size}`, runs, created, reads],
    );
  }

  heading("Word", "ms", "pandoc ms", "ratio");
  for (const [name, runs, job, theirs] of jobs)
    await compare(name, 1 / 10, runs, { job, against: () => theirs().then(() => []) });

  heading("The portal's thread", "held, ms", "one call", "the rest");
  for (const [name, , job] of jobs.slice(-3)) {
    const [held, call] = await longestHold(portal.files, job);
    row(name, 25, held, call, held - call);
  }
});
