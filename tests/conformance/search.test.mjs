import test from "node:test";
import { answers, NOBODY, PLAN, Project, setUp } from "../support/index.mjs";

test("a search finds words in every folder's documents", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  await answers(portal.request("GET", "/search?q=Harbour"), 200, {
    hits: [{ folder: site.id, id: doc.id, line: 3, start: PLAN.indexOf("harbour"), snippet: /at the harbour/ }],
  });
});

test("a search takes any script and case literally, keeps to a folder, and says when there is more", async (t) => {
  const { portal, site } = await setUp(t);
  const text = "# İzmir 🎈\n\nОтчёт о 会議メモ costs 100%_.*\n";
  await site.make(text);
  const other = new Project(portal, "other");
  for (let n = 0; n < 60; n++) other.put(`${n}.md`, "отчёт\n".repeat(20));
  const search = (q, folder = "") =>
    portal.request("GET", `/search?q=${encodeURIComponent(q)}${folder && `&folder=${folder}`}`);
  for (const [q, words] of [
    ["ОТЧЁТ", "Отчёт"],
    ["会議", "会議"],
    ["%_.*", "%_.*"],
  ]) {
    const start = text.indexOf(words);
    await answers(search(q, site.id), 200, { hits: [{ line: 3, start, end: start + words.length }], more: false });
  }
  await answers(search("отчёт"), 200, { more: true });
  await answers(search("x", NOBODY), 404);
});
