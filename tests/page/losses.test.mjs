import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { languages } from "../../web-client/src/app/languages.ts";
import { translateLoss } from "../../web-client/src/features/list/losses.ts";

const WORD = new URL("../../docs-core/src/word/", import.meta.url);
const t = (text, { name } = {}) => languages.de[text].replace("{name}", () => name);

test("all that the server says of a Word file's losses has German", () => {
  const files = ["read/mod.rs", "read/inline.rs", "read/blocks.rs", "to_markdown/mod.rs", "new_document.rs"];
  const source = files.map((file) => fs.readFileSync(new URL(file, WORD), "utf8")).join("");
  const plain = source.match(/(?<=")[A-Z][^"{\n]+\.(?=")/g);
  const ofPictures = source.match(/(?<=")was left out: [^"]+/g).map((why) => `The picture $&.emf ${why}.`);
  assert.ok(plain.length >= 14);
  for (const sentence of plain) assert.notEqual(translateLoss(t, sentence), sentence);
  for (const sentence of ofPictures) assert.match(translateLoss(t, sentence), /^Das Bild \$&\.emf /);
});
