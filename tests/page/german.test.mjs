// Reads the page's source, so that a text without German fails here and not in front of someone.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import ts from "typescript";

const SOURCE = fileURLToPath(new URL("../../web-client/src", import.meta.url));
const SPOKEN_ATTRIBUTES = ["aria-label", "alt", "label", "legend", "placeholder", "title"];
const files = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => /\.tsx?$/.test(file));

/** English texts, with whether each is a plural; and what is shown without going through `t`. */
const used = new Map();
const untranslatable = [];

function literalsOf(node) {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literalsOf);
  return [node && ts.isStringLiteralLike(node) ? node.text : null];
}

function scan(file) {
  const text = fs.readFileSync(path.join(SOURCE, file), "utf8");
  const visit = (node) => {
    const called = ts.isCallExpression(node) && /(^|\.)(tp?)$/.exec(node.expression.getText())?.[2];
    // texts.ts hands its arguments on to the portal.
    if (called && !(path.basename(file) === "texts.ts" && node.expression.getText().startsWith("portal."))) {
      for (const literal of literalsOf(node.arguments[called === "tp" ? 2 : 0])) {
        if (literal === null) untranslatable.push(`${file}: ${node.getText()}`);
        else used.set(literal, { plural: called === "tp", file });
      }
    }
    const spoken = ts.isJsxAttribute(node) && SPOKEN_ATTRIBUTES.includes(node.name.getText());
    const bare = ts.isJsxText(node) ? node.text : spoken && literalsOf(node.initializer)[0];
    if (bare && /\p{L}{2}/u.test(bare)) untranslatable.push(`${file}: ${bare.trim()}`);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
}
files.forEach(scan);

const tables = await Promise.all(
  files
    .filter((file) => path.basename(file) === "german.ts")
    .map(async (file) => (await import(pathToFileURL(path.join(SOURCE, file)))).german),
);
const { languages } = await import("../../web-client/src/app/languages.ts");
const german = languages.de;
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

test("every text is a literal that goes through t or tp", () => {
  assert.deepEqual(untranslatable, []);
  assert.ok(used.size > 150, "the scan finds the texts");
});

test("every text has German, with the same placeholders", () => {
  const missing = [...used].filter(([text]) => !german[text]).map(([text, { file }]) => `${file}: ${text}`);
  assert.deepEqual(missing, []);
  for (const [text, { plural }] of used) {
    assert.equal(typeof german[text], plural ? "object" : "string", text);
    assert.deepEqual(placeholders(plural ? german[text].other : german[text]), placeholders(text), text);
  }
});

test("no German is left over, and no text is in two tables", () => {
  const entries = tables.flatMap(Object.entries);
  assert.deepEqual(
    entries.filter(([text]) => !used.has(text)),
    [],
  );
  const texts = entries.map(([text]) => text);
  assert.deepEqual(
    texts.filter((text, index) => texts.indexOf(text) !== index),
    [],
  );
});
