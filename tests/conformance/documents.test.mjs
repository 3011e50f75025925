import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, ID, NOBODY, PLAN, Project, setUp, TIME } from "../support/index.mjs";

test("a new document is a file named from its title, at revision 1", async (t) => {
  const { site } = await setUp(t);
  const shape = {
    id: ID,
    name: "cafe-menu-2.md",
    title: "Café: Menu 2!",
    scope: "project",
    chat: null,
    revision: 1,
    size: 17,
    modified: TIME,
  };
  const made = await answers(site.post({ title: " Café: Menu 2! " }), 201, shape);
  assert.equal(site.text(made.name), "# Café: Menu 2!\n");
  await site.doc(made.id).read({ ...shape, markdown: "# Café: Menu 2!\n" });
});

test("a taken file name gets a number, and a long one is cut to 80", async (t) => {
  const { site } = await setUp(t);
  site.put("plan.md", "mine\n");
  await answers(site.post({ title: "Plan" }), 201, { name: "plan-2.md" });
  await answers(site.post({ title: "PLAN?" }), 201, { name: "plan-3.md" });
  await answers(site.post({ title: "x".repeat(200) }), 201, { name: `${"x".repeat(80)}.md` });
  await answers(site.post({ title: "?!" }), 201, { name: "document.md" });
  assert.equal(site.text("plan.md"), "mine\n");
});

test("a request for a new document with a bad field makes nothing", async (t) => {
  const { portal, site } = await setUp(t);
  const stranger = new Project(portal, "blog").chat.id;
  const bad = [
    undefined,
    {},
    { title: "  " },
    { title: "x".repeat(201) },
    { title: "A", markdown: 7 },
    { title: "A", scope: "world" },
    { title: "A", scope: "chat" },
    { title: "A", scope: "chat", chat: stranger },
  ];
  for (const body of bad) await answers(site.post(body), 400);
  assert.deepEqual(site.names(), []);
});

test("only a document the store does not hold is answered as deleted", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await answers(site.doc(NOBODY).ask("GET"), 404, { code: "deleted" });
  await answers(site.doc("plan.md").ask("GET"), 404, { code: undefined });
  await answers(portal.request("GET", `/folders/${NOBODY}/documents/${doc.id}`), 404, { code: undefined });
  await answers(new Project(portal, "blog").doc(doc.id).ask("GET"), 404);
});

test("an upload keeps its bytes and its name, and a download gives them back", async (t) => {
  const { site } = await setUp(t);
  const text = "\uFEFF* no heading\r\n* größe 🎈";
  const made = await answers(site.upload("My Größe.markdown", text), 201, {
    name: "My Größe.md",
    title: "My Größe",
    revision: 1,
    size: Buffer.byteLength(text),
  });
  await answers(site.upload("My Größe.md", "again"), 201, { name: "My Größe-2.md" });
  await site.doc(made.id).read({ markdown: text });
  const { status, headers, bytes } = await site.doc(made.id).ask("GET", "/download");
  assert.equal(status, 200);
  assert.deepEqual([bytes, fs.readFileSync(site.file(made.name))], [Buffer.from(text), Buffer.from(text)]);
  assert.match(headers.get("content-type"), /^text\/markdown/);
  assert.match(headers.get("content-disposition"), /^attachment;.*filename\*=UTF-8''My%20Gr%C3%B6%C3%9Fe\.md/);
});

test("an upload must be Markdown, and its name cannot lead anywhere", async (t) => {
  const { site } = await setUp(t);
  for (const [name, text] of [
    ["notes.txt", "a"],
    [undefined, "a"],
    ["notes.md", undefined],
  ])
    await answers(site.upload(name, text), 400);
  await answers(site.upload("../up.md", "a"), 201, { name: "up.md" });
  await answers(site.upload(".dot.md", "a"), 201, { name: "dot.md" });
  assert.deepEqual([site.names(), fs.readdirSync(site.path)], [["dot.md", "up.md"], ["documents"]]);
});
