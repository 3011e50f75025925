/** Markdown to test and measure with: our own fixtures, and the real files of `DOCS_CORPUS` where it is set. */
import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./package.mjs";

export interface Sample {
  name: string;
  markdown: string;
}

const filesIn = (folder: string): Sample[] =>
  fs
    .readdirSync(folder)
    .sort()
    .map((name) => ({ name, markdown: fs.readFileSync(path.join(folder, name), "utf8") }));

const folder = process.env.DOCS_CORPUS;

export const fixtures = filesIn(path.join(REPOSITORY, "fixtures/markdown"));
export const corpus = folder ? filesIn(path.join(folder, "files")) : undefined;
