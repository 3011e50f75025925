// Word files as two readers that we did not write see them: pandoc, and Python's zip and XML.
import { execFile, execFileSync } from "node:child_process";
import "../../hosts/scripts/programs.ts";

const MAX_BUFFER = 1 << 28;

/** Runs pandoc on `input`, and gives its output as bytes. */
export const pandoc = (input, ...args) =>
  new Promise((resolve, reject) => {
    const done = (error, output) => (error ? reject(error) : resolve(output));
    execFile("pandoc", ["--quiet", ...args], { encoding: "buffer", maxBuffer: MAX_BUFFER }, done).stdin.end(input);
  });

/** pandoc's tree. `changes` is `accept`, `reject`, or `all`, which keeps them and the comments as spans. */
export const treeOf = async (input, from = "docx", changes = "all") =>
  JSON.parse(await pandoc(input, "-f", from, "-t", "json", `--track-changes=${changes}`));

/** Every node of this type, outer ones first. */
export function nodes(tree, type, found = []) {
  if (tree?.t === type) found.push(tree);
  if (tree && typeof tree === "object") for (const child of Object.values(tree)) nodes(child, type, found);
  return found;
}

const INLINE = /^(Emph|Strong|Strikeout|Underline|Superscript|Subscript|Link|Span|Quoted|Cite)$/;

/** The words in a tree, code included, with a space between blocks. */
export function textOf(tree) {
  if (!tree || typeof tree !== "object") return "";
  if (tree.t === "Str") return tree.c;
  if (tree.t === "Code") return tree.c[1];
  if (tree.t === "CodeBlock") return ` ${tree.c[1]} `;
  if (tree.t === "RawInline") return /^<(br|li)/.test(tree.c[1]) ? " " : "";
  if (tree.t === "Image") return " ";
  const inner = Object.values(tree).map(textOf).join("");
  return !tree.t || INLINE.test(tree.t) ? inner : ` ${inner} `;
}

export const plain = (tree) => textOf(tree).replace(/\s+/g, " ").trim();

/** The spans of a class, such as `insertion` or `comment-start`, with their attributes and `text`. */
export const spans = (tree, name) =>
  nodes(tree, "Span")
    .filter(({ c: [[, classes]] }) => classes.includes(name))
    .map(({ c: [[, , attributes], content] }) => ({ ...Object.fromEntries(attributes), text: plain(content) }));

/** The words of `wanted` that `text` lacks, or has less often. */
export function missingWords(wanted, text) {
  const words = (all) => all.match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const counts = new Map();
  for (const word of words(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return words(wanted).filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word) < 0);
}

const UNZIP = `
import io, json, sys, zipfile
from xml.etree import ElementTree
file = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))
parts = {name: file.read(name) for name in file.namelist()}
xml = [name for name in parts if name.endswith((".xml", ".rels"))]
for name in xml:
    ElementTree.fromstring(parts[name])
json.dump({name: parts[name].decode(errors="replace") if name in xml else len(parts[name]) for name in parts}, sys.stdout)
`;

/** Each part's XML, or the size of any other file. It throws if a part is not well-formed. */
export const partsOf = (docx) =>
  JSON.parse(execFileSync("python3", ["-c", UNZIP], { input: docx, maxBuffer: MAX_BUFFER }));
