// Request bodies and the files that go in and out.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, MB, PLAN, setUp } from "../support/index.mjs";

const PNG = fs.readFileSync(new URL("../../fixtures/samples/documents/images/orchard.png", import.meta.url));

test("8 MB of small JSON objects are skipped, not built", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const junk = `[${'{"a":0},'.repeat(1_000_000)}0]`;
  const peakMb = () => process.resourceUsage().maxRSS / 1024;
  const before = peakMb();
  for (const [status, fields] of [
    [200, `"markdown":"# Plan","base":1,"other":${junk}`],
    [400, `"markdown":"# Plan","base":${junk}`],
    [400, `"base":1,"markdown":${junk}`],
  ]) {
    const json = { "content-type": "application/json" };
    await answers(portal.request("PUT", doc.route, Buffer.from(`{${fields}}`), json), status);
  }
  assert.ok(peakMb() - before < 200, `${peakMb() - before} MB more`);
});

test("a file is uploaded as its bytes, in any encoding", async (t) => {
  const { portal, site } = await setUp(t);
  const upload = (body) => portal.request("POST", `${site.route}/upload`, { name: "old.md", ...body });
  const text = "# Köln\r\n\r\nSchöne Grüße aus der Südstadt.\r\n";
  for (const [bytes, wanted] of [
    [Buffer.from(text, "latin1"), { encoding: "windows-1252", readOnly: true }],
    [Buffer.from(`\ufeff${text}`, "utf16le"), { encoding: "utf-16le", readOnly: false }],
    [Buffer.from(text), { readOnly: false }],
  ]) {
    const made = await answers(upload({ base64: bytes.toString("base64") }), 201, { title: "Köln", ...wanted });
    assert.deepEqual(fs.readFileSync(site.file(made.name)), bytes);
  }
  await answers(upload({ base64: "not base64!" }), 400, { code: "invalid" });
  await answers(upload({}), 400, { code: "invalid" });
  await answers(upload({ base64: Buffer.alloc(MB + 1, "a").toString("base64") }), 413);
});

test("a download's charset is one that a browser knows", async (t) => {
  const { site } = await setUp(t);
  site.put("damaged.md", Buffer.concat([Buffer.from("# Grüße aus Köln, schön und größer\n\n"), Buffer.of(0xff)]));
  site.put("latin.md", Buffer.from("# Schöne Grüße\n", "latin1"));
  for (const name of site.names()) {
    const { headers } = await (await site.find(name)).ask("GET", "/download");
    const [, charset] = /^text\/markdown; charset=([\w-]+)$/.exec(headers.get("content-type"));
    assert.doesNotThrow(() => new TextDecoder(charset));
  }
});

test("a picture in the folder is shown up to 32 MB", async (t) => {
  const { portal, site } = await setUp(t);
  const draw = (name) => portal.request("GET", `/folders/${site.id}/picture?path=${name}`);
  const photo = Buffer.concat([PNG, Buffer.alloc(3 * MB, 7)]);
  site.put("photo.png", photo);
  assert.ok(photo.equals((await draw("photo.png")).bytes));
  fs.truncateSync(site.file("photo.png"), 32 * MB + 1);
  await answers(draw("photo.png"), 413, { reason: "picture_too_large" });
});
