import assert from "node:assert/strict";
import { test } from "node:test";
import MarkdownIt from "markdown-it";
import { addFastPaths } from "../../web-client/src/markdown/read/fast-paths";
import { Random } from "../support/random";
import { examples, files, rounds } from "./samples";
import { scraps } from "./scraps";

const OTHER_OPENERS = ["\n+ ", "\n0) ", "\n9. ", "\n~~~", "\n___", "\n***", "\n\t- ", "\n \t"];
const FIELDS = ["type", "tag", "nesting", "level", "content", "map", "attrs", "children", "markup", "info"];

test("with its fast paths, markdown-it reads every text as it does without", () => {
  const [stock, quick] = [new MarkdownIt({ html: true }), new MarkdownIt({ html: true })];
  addFastPaths(quick);
  const random = new Random();
  const texts = [
    ...[...files, ...examples].map(({ markdown }) => markdown),
    ...Array.from({ length: rounds(5000) }, () => scraps(random, 25, OTHER_OPENERS)),
  ];
  for (const text of texts) {
    const [wanted, read] = [stock, quick].map((parser) => JSON.stringify(parser.parse(text, {}), FIELDS));
    assert.equal(read, wanted, JSON.stringify(text));
  }
});
