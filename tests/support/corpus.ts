/** Markdown to test and measure with: our own fixtures, and real files where a variable names their folder. */
import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./package.mjs";

export interface Sample {
  name: string;
  markdown: string;
}

const filesIn = (folder: string): Sample[] =>
  fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .sort()
    .map((name) => ({ name, markdown: fs.readFileSync(path.join(folder, name), "utf8") }));

const { DOCS_CORPUS, DOCS_MATH, DOCS_TREE } = process.env;

export const fixtures = filesIn(path.join(REPOSITORY, "fixtures/markdown"));
/** Has every construct. */
export const paper = {
  name: "paper.md",
  markdown: fs.readFileSync(path.join(REPOSITORY, "fixtures/paper.md"), "utf8"),
};

export const corpus = DOCS_CORPUS ? filesIn(path.join(DOCS_CORPUS, "files")) : undefined;
export const papers = DOCS_MATH ? filesIn(DOCS_MATH) : undefined;
export const realFiles = [...(corpus ?? []), ...(papers ?? []), ...(DOCS_TREE ? filesIn(DOCS_TREE) : [])];
