// Files that are not UTF-8, and texts that cannot become UTF-8.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, PLAN, setUp } from "../support/index.mjs";

test("a UTF-16 file is read, edited and stays UTF-16", async (t) => {
  const { site } = await setUp(t);
  const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  site.put("door.md", wide("# Größe\r\n\r\n80 cm\r\n"));
  const [{ id, title }] = await site.listed();
  assert.equal(title, "Größe");
  await site.agent.call("doc_edit", site.doc(id).edits(1, ["80", "90"]));
  assert.deepEqual(fs.readFileSync(site.file("door.md")), wide("# Größe\r\n\r\n90 cm\r\n"));
});

test("a file of unknown encoding is never written over by an edit or a save", async (t) => {
  const { site } = await setUp(t);
  const bytes = Buffer.from("# Men\xfc\n\nSoup\n", "latin1");
  site.put("menu.md", bytes);
  const doc = await site.find("menu.md");
  assert.match(await site.agent.refuses("refused", "doc_edit", doc.edits(1, ["Soup", "Stew"])), /UTF-8/);
  await answers(doc.save("# Men\uFFFD\n\nStew\n", 1), 409, { code: "not_utf8" });
  assert.deepEqual(fs.readFileSync(site.file("menu.md")), bytes);
});

test("a file in another encoding is shown read-only, and converting it is a revision", async (t) => {
  const { site } = await setUp(t);
  const text = "# Menü\n\nKäsespätzle für große Gäste\n";
  site.put("menu.md", Buffer.from(text, "latin1"));
  const doc = await site.find("menu.md");
  await doc.read({ markdown: text, readOnly: true, encoding: /1252/ });
  await answers(doc.ask("POST", "/convert"), 200, { revision: 2, readOnly: false, encoding: undefined });
  assert.equal(doc.text, text);
  await answers(doc.ask("GET", "/revisions/1"), 200, { markdown: text });
});

test("an upload keeps UTF-16, a long stem and the case of .MD", async (t) => {
  const { portal, site } = await setUp(t);
  const [name, markdown] = [`${"long".repeat(30)}.MD`, "\uFEFF# Größe 🎈\r\n"];
  await answers(portal.request("POST", `${site.route}/upload`, { name, markdown, encoding: "utf-16be" }), 201, {
    name,
    title: "Größe 🎈",
  });
  assert.deepEqual(fs.readFileSync(site.file(name)), Buffer.from(markdown, "utf16le").swap16());
});

test("half a surrogate pair is refused wherever it is sent", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const half = "half \uD83C";
  const requests = [
    doc.save(half, 1),
    site.post({ title: half }),
    site.upload("a.md", half),
    doc.ask("POST", "/threads", { base: 1, quote: "Monday", body: half }),
  ];
  for (const request of requests) await answers(request, 400, { code: "invalid" });
  await site.agent.refuses("invalid", "doc_edit", doc.edits(1, ["nine", half]));
  assert.equal(doc.text, PLAN);
});

test("reverting a change that came with another encoding gives the earlier bytes", async (t) => {
  const { site } = await setUp(t);
  const before = "# Post\n\nGrüße aus Köln\n";
  const doc = await site.make(before);
  site.put(doc.name, Buffer.from(before.replace("Köln", "München"), "latin1"));
  await answers(doc.ask("POST", "/changes/all/revert"), 200, { readOnly: false });
  assert.deepEqual(fs.readFileSync(site.file(doc.name)), Buffer.from(before));
});
