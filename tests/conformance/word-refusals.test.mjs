import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import zlib from "node:zlib";
import { BODY, Docx, entry, NOTHING, zip } from "../support/docx.mjs";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

const MB = 1024 * 1024;
const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");

/** An entry that unpacks to so many megabytes of spaces, made without ever holding them. */
function bomb(megabytes, size = megabytes * MB) {
  const block = zlib.deflateRawSync(Buffer.alloc(MB, " "), { finishFlush: zlib.constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(megabytes).fill(block), zlib.deflateRawSync("")]);
  return { name: BODY, packed, crc: 0, size, flags: 0 };
}

const withBody = (xml, prolog = "") => zip([entry(BODY, `${prolog}<w:document><w:body>${xml}</w:body></w:document>`)]);

test("a bad file is refused by name, within a bounded amount of memory, and leaves nothing", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const { bytes } = await Docx.of(doc);
  const nested = (tag) => withBody(`<w:p>${`<w:${tag}>`.repeat(200_000)}${`</w:${tag}>`.repeat(200_000)}</w:p>`);
  const entities = '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>';
  const cases = [
    [Buffer.concat([COMPOUND_FILE, Buffer.alloc(600)]), 400, /\.doc\b/],
    [Buffer.concat([COMPOUND_FILE, Buffer.from("EncryptedPackage", "utf16le")]), 400, /encrypted/],
    [zip([{ ...entry(BODY, "<x/>"), flags: 1 }]), 400, /encrypted/],
    [Buffer.from(PLAN), 400, /not a Word document/],
    [Buffer.alloc(0), 400, /not a Word document/],
    [zip([entry("mimetype", "application/epub+zip")]), 400, /not a Word document/],
    ...[4, 100, bytes.length >> 1, bytes.length - 10].map((length) => [bytes.subarray(0, length), 400, /cut off/]),
    [zip([entry(BODY, "<w:document><w:body><w:p>")]), 400, /cut off/],
    [withBody("<w:p></w:r>"), 400, /well-formed/],
    [withBody("<w:p><w:r><w:t>&b;</w:t></w:r></w:p>", entities), 400, /entities/],
    [nested("ins"), 400, /nested/],
    [nested("oMath"), 400, /nested/],
    [zip([bomb(3000)]), 413, /200 MB/],
    [zip([bomb(3000, 1000)]), 400, /damaged/],
    [withBody(`<w:p><w:r><w:t>${"word ".repeat(3 * MB)}</w:t></w:r></w:p>`), 413, /1 MB/],
  ];
  const before = process.resourceUsage().maxRSS;
  for (const [file, status, error] of cases) await answers(doc.ask("POST", "/import", file), status, { error });
  const grown = (process.resourceUsage().maxRSS - before) / 1024;
  t.diagnostic(`the peak of memory grew by ${Math.round(grown)} MB`);
  assert.ok(grown < 100, `${grown} MB`);
  like(await doc.threads(), []);
});

test("a file of 50 MB is read, and a larger one is refused", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const file = await Docx.of(doc);
  file.parts.set("word/media/film.bin", randomBytes(49.9 * MB));
  const { bytes } = file;
  await answers(doc.ask("POST", "/import", bytes), 200, NOTHING);
  await answers(doc.ask("POST", "/import", Buffer.concat([bytes, Buffer.alloc(MB)])), 413, { error: /50 MB/ });
});
