import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, PLAN, setUp } from "../support/index.mjs";

test("an outside write during a save is kept", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  portal.duringWrite = (file) => {
    portal.duringWrite = null;
    fs.appendFileSync(file, "\nAdded from a shell.\n");
  };
  await answers(doc.save(PLAN.replace("Monday", "Friday"), 1), 200);
  await doc.read({ markdown: `${PLAN.replace("Monday", "Friday")}\nAdded from a shell.\n` });
});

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
  const doc = site.doc((await site.listed())[0].id, "menu.md");
  assert.match(await site.agent.refuses("refused", "doc_edit", doc.edits(1, ["Soup", "Stew"])), /UTF-8/);
  await answers(doc.save("# Men\uFFFD\n\nStew\n", 1), 409, { code: "not_utf8" });
  assert.deepEqual(fs.readFileSync(site.file("menu.md")), bytes);
});

test("titles in any script give file names of their own", async (t) => {
  const { site } = await setUp(t);
  for (const title of ["Отчёт", "Смета", "会議メモ"]) await site.agent.call("doc_create", { title });
  assert.equal(site.names().length, 3);
  assert.ok(site.names().includes("会議メモ.md"));
});

test("a title keeps what stands in its code spans", async (t) => {
  const { site } = await setUp(t);
  site.put("a.md", "# `__init__` and `Vec<String>` in [the guide](https://example.org/a_(b))\n");
  like(await site.listed(), [{ title: "__init__ and Vec<String> in the guide" }]);
});

test("lock files left by a killed process do not block the folder", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await portal.restart(() => {
    for (const lock of ["HEAD.lock", "refs/heads/main.lock"])
      fs.writeFileSync(path.join(portal.dataDir, site.id, "git", lock), "");
  });
  await answers(doc.save("# After\n", 1), 200, { revision: 2 });
});

test("a file in another encoding is shown read-only, and converting it is a revision", async (t) => {
  const { site } = await setUp(t);
  const text = "# Menü\n\nKäsespätzle für große Gäste\n";
  site.put("menu.md", Buffer.from(text, "latin1"));
  const doc = site.doc((await site.listed())[0].id, "menu.md");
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
