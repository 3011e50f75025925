// Runs: what one writer changed in one go, listed, kept and undone as a whole.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, eventually, ID, like, mentions, NOBODY, omits, setUp, TIME } from "../support/index.mjs";

const [A, B] = ["# A\n\nThe stall opens.\n\nAt six.\n", "# B\n\nA stall, a stall.\n\nNo dogs.\n"];
const runsOf = async (site, query = "") => (await answers(site.ask("GET", `/runs${query}`), 200)).runs;
const undo = (site, run, body) => site.ask("POST", `/runs/${run.id}/undo`, body);
const edit = async (doc, ...pairs) =>
  doc.project.agent.call("doc_edit", doc.edits((await doc.read()).revision, ...pairs));

/** One turn that changes two documents and makes a third. */
async function withTurn(t) {
  const { portal, site } = await setUp(t);
  const [a, b] = [await site.make(A, "a.md"), await site.make(B, "b.md")];
  const results = [];
  await site.agent.turn("Say\nbooth.", async () => {
    results.push(await edit(a, ["stall", "booth"]), await edit(b, ["A stall", "A booth"], ["dogs", "cats"]));
    results.push(await site.agent.call("doc_create", { title: "Map" }));
  });
  const [run] = await runsOf(site);
  return { portal, site, a, b, run, results, map: site.doc(results[2].details.id, "map.md") };
}

test("a turn is one run with its words, which results, changes and revisions name", async (t) => {
  const { site, a, b, map, run, results } = await withTurn(t);
  like(run, { id: ID, kind: "turn", author: "agent", chat: site.chat.id, chatTitle: site.chat.title, at: TIME });
  like(run, { prompt: "Say booth.", name: undefined, undone: false });
  like(run.documents, [
    { id: a.id, path: "documents/a.md", label: "A", from: 1, to: 2, unreviewed: 1, new: false },
    { id: b.id, from: 1, to: 2, unreviewed: 2 },
    { id: map.id, from: 0, to: 1, unreviewed: 0, new: true, deleted: false },
  ]);
  like(results, Array(3).fill({ details: { run: run.id } }));
  await answers(a.ask("GET", "/changes"), 200, { changes: [{ run: run.id }] });
  like(await a.history(), [{ run: run.id }, { run: undefined }]);
  assert.deepEqual(await answers(site.ask("GET", `/runs/${run.id}`), 200), run);

  await site.agent.turn("Only look.", () => site.agent.call("doc_read", { id: a.id }));
  await site.agent.turn("Later.", () =>
    site.agent.native("write", { path: site.file("a.md") }, () => site.put("a.md", "# A\n")),
  );
  like(await runsOf(site), [{ prompt: "Later.", documents: [{ from: 2, to: 3 }] }, { id: run.id }]);
});

test("one call across documents is undone after a restart, and only a result with a revision names a run", async (t) => {
  const { portal, site } = await setUp(t);
  const [a, b, c] = [await site.make(A, "a.md"), await site.make(B, "b.md"), await site.make(A, "c.md")];
  await answers(a.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  const thread = await b.comment("dogs");
  let details;
  await site.agent.turn("Say booth.", async () => {
    ({ details } = await site.agent.call("doc_edit", {
      id: "*",
      edits: [{ quote: "stall", replacement: "booth", all: true }],
    }));
    like(await site.agent.call("doc_resolve", { id: b.id, thread: thread.id }), { details: { run: undefined } });
    like(await edit(a, ["six", "ten"]), { details: { run: undefined } });
  });
  await c.rewrite(c.text.replace("six", "ten"));
  await portal.restart();
  await answers(undo(site, { id: details.run }), 200, { documents: [{ id: b.id }, { id: c.id }] });
  assert.deepEqual([a.text, b.text, c.text], [A, B, A.replace("six", "ten")]);
});

test("runs come in pages, and outlast a restart and the loss of the database", async (t) => {
  const { portal, site, a } = await withTurn(t);
  for (const [from, to] of [
    ["six", "ten"],
    ["ten", "two"],
  ])
    await site.agent.turn(`"${to}"\nRun: x`, () => edit(a, [from, to]));
  const all = await runsOf(site);
  await answers(site.ask("GET", "/runs?limit=2"), 200, { runs: all.slice(0, 2), more: true });
  await answers(site.ask("GET", `/runs?limit=2&before=${all[1].id}`), 200, { runs: [all[2]], more: false });
  await portal.restart();
  assert.deepEqual(await runsOf(site), all);
  await portal.restart(() => {
    for (const ending of ["", "-wal", "-shm"])
      fs.rmSync(path.join(portal.dataDir, site.id, `docs.sqlite${ending}`), { force: true });
  });
  const lasting = ({ id, prompt, chat, documents }) => [
    id,
    prompt,
    chat,
    documents.map((it) => [it.id, it.from, it.to]),
  ];
  assert.deepEqual((await runsOf(site)).map(lasting), all.map(lasting));
});

test("what names no run is refused", async (t) => {
  const { site } = await setUp(t);
  await answers(site.ask("GET", "/runs"), 200, { runs: [], more: false });
  await answers(site.ask("GET", `/runs/${NOBODY}`), 404, { reason: "no_run" });
  await site.make(A);
  for (const tail of [`${NOBODY}/keep`, `${NOBODY}/undo`, "x/undo"])
    await answers(site.ask("POST", `/runs/${tail}`), 404);
  for (const query of ["before=x", "limit=0"]) await answers(site.ask("GET", `/runs?${query}`), 400);
});

test("keeping a run leaves other runs' changes waiting, and its documents are new no longer", async (t) => {
  const { portal, site, a, map, run } = await withTurn(t);
  await site.agent.turn("Later.", () => edit(a, ["six", "ten"]));
  await portal.restart();
  like(await site.all(), [{ new: undefined }, { new: undefined }, { id: map.id, new: true }]);
  await answers(site.ask("POST", `/runs/${run.id}/keep`), 200, { documents: Array(3).fill({ unreviewed: 0 }) });
  await answers(a.ask("GET", "/changes"), 200, { changes: [{ text: "ten" }] });
  like(await site.all(), [{ unreviewed: 1 }, { unreviewed: 0 }, { new: undefined }]);
});

test("a document is new until the person has seen it or written in it", async (t) => {
  const { portal, site, map } = await withTurn(t);
  site.put("zoo.md", "# Zoo\n");
  like((await site.all()).slice(2), [{ new: true }, { new: true }]);
  await answers(map.ask("POST", "/seen"), 200);
  await (await site.find("zoo.md")).rewrite("# Zoo\n\nMine.\n");
  like(await site.all(), Array(4).fill({ new: undefined }));
  await portal.restart();
  like(await site.all(), Array(4).fill({ new: undefined }));
});

test("an undo keeps later work and trashes what the run made, and can itself be undone", async (t) => {
  const { portal, site, a, b, map, run } = await withTurn(t);
  await a.rewrite(a.text.replace("six", "ten"));
  const [kept, reverted] = (await answers(b.ask("GET", "/changes"), 200)).changes;
  await answers(b.ask("POST", `/changes/${kept.id}/keep`), 200);
  await answers(b.ask("POST", `/changes/${reverted.id}/revert`), 200);
  const done = [a.text, b.text];
  await portal.restart();
  for (let times = 0; times < 2; times++) {
    await answers(undo(site, run), 200, {
      undone: true,
      documents: [{ unreviewed: 0 }, {}, { deleted: true, label: "Map" }],
    });
    assert.deepEqual([a.text, b.text, site.names()], [A.replace("six", "ten"), B, ["a.md", "b.md"]]);
  }
  await answers(site.ask("GET", "/trash"), 200, { documents: [{ id: map.id }] });
  const runs = await runsOf(site);
  like(runs, [{ kind: "undo", author: "user", undoes: run.id, prompt: run.prompt }, { id: run.id }]);
  await answers(undo(site, runs[0]), 200);
  assert.deepEqual([a.text, b.text, map.text], [...done, "# Map\n"]);
  like(await runsOf(site), [{ undone: false }, { undone: true }, { id: run.id, undone: false }]);
});

test("what the person wrote in the middle of a turn stays", async (t) => {
  const { site } = await setUp(t);
  const a = await site.make(A.replaceAll("\n", "\r\n"));
  await site.agent.turn("Go.", async () => {
    await edit(a, ["stall", "booth"]);
    await a.rewrite(a.text.replace("# A", "# Fair"));
    await edit(a, ["six", "ten"], ["booth", "tent"]);
  });
  await answers(undo(site, (await runsOf(site))[0]), 200, { documents: [{ from: 1, to: 4 }] });
  assert.equal(a.text, A.replace("# A", "# Fair").replaceAll("\n", "\r\n"));
  await a.read({ unreviewed: 0 });
});

test("later work in the way is named, and nothing is undone anywhere", async (t) => {
  const { site, a, b, map, run } = await withTurn(t);
  site.put("b.md", b.text.replace("cats", "goats"));
  await map.rewrite("# Map\n\nMine.\n");
  const before = [a.text, b.text, map.text];
  const documents = [{ id: b.id, path: "documents/b.md" }, { id: map.id }];
  const { error } = await answers(undo(site, run), 409, { code: "overlap", documents });
  mentions(error, "b.md", "map.md");
  omits(error, "a.md");
  assert.deepEqual([a.text, b.text, map.text], before);
});

test("undoing the rest leaves what was kept", async (t) => {
  const { site, a, b, run } = await withTurn(t);
  const [first] = (await answers(b.ask("GET", "/changes"), 200)).changes;
  await answers(b.ask("POST", `/changes/${first.id}/keep`), 200);
  await answers(undo(site, run, { rest: true }), 200, { undone: false });
  assert.deepEqual([a.text, b.text, site.names()], [A, B.replace("A stall", "A booth"), ["a.md", "b.md"]]);
  await answers(undo(site, run), 200, { undone: true });
  assert.equal(b.text, B);
});

test("outside changes are one run until someone else writes", async (t) => {
  const { site } = await setUp(t);
  const [a, b] = [await site.make(A, "a.md"), await site.make(B, "b.md")];
  site.put("a.md", A.replace("six", "ten"));
  await a.read();
  fs.renameSync(site.file("b.md"), site.file("c.md"));
  site.put("d.md", "# D\n");
  const [run, ...others] = await runsOf(site);
  like([run, ...others], [{ kind: "outside", author: "external", documents: [{}, {}, {}] }]);
  await a.rewrite(a.text.replace("stall", "booth"));
  site.put("a.md", a.text.replace("# A", "# Fair"));
  like(await runsOf(site), [{ documents: [{ from: 3, to: 4 }] }, { id: run.id }]);
  await answers(undo(site, run), 200);
  assert.deepEqual([site.names(), a.text, b.text], [["a.md", "b.md"], "# Fair\n\nThe booth opens.\n\nAt six.\n", B]);
});

test("files that were there before are nobody's run, so no undo can take them away", async (t) => {
  const { site } = await setUp(t);
  site.put("old.md", A);
  fs.utimesSync(site.file("old.md"), 1e9, 1e9);
  await site.all();
  await site.include({ "README.md": B });
  like(await site.all(), [{ new: undefined }, { new: undefined }]);
  assert.deepEqual(await runsOf(site), []);
});

test("a move with its repairs and its pictures is one run", async (t) => {
  const { site } = await setUp(t);
  const files = {
    "README.md": "[Plan](docs/plan.md) ![](docs/map.png)\n",
    "docs/plan.md": "[Up](../README.md)\n",
    "docs/map.png": "PNG",
  };
  await site.include(files);
  await answers(site.ask("POST", "/move", { from: "docs", to: "june/fair", dry: true }), 200);
  await answers(site.ask("POST", "/move", { from: "docs", to: "june/fair" }), 200);
  const runs = await runsOf(site);
  like(runs, [{ kind: "move", author: "user", prompt: "docs/ → june/fair/", documents: [{}, {}] }]);
  site.write("docs/map.png", "another");
  await answers(undo(site, runs[0]), 409, { documents: [{ path: "docs/map.png", id: undefined }] });
  fs.rmSync(path.join(site.path, "docs/map.png"));
  await answers(undo(site, runs[0]), 200);
  for (const [place, content] of Object.entries(files)) assert.equal(site.textAt(place), content);
  assert.deepEqual(fs.readdirSync(path.join(site.path, "june/fair")), []);
});

test("links that were written after a move follow it back, and forth again", async (t) => {
  const { site } = await setUp(t);
  await site.include({ "a.md": "[Plan](./plan.md)\n", "b.md": "B\n", "plan.md": "[A](a.md)\n" });
  await answers((await site.at("plan.md")).ask("POST", "/move", { path: "june/fair.md" }), 200);
  const [run] = await runsOf(site);
  const later = { "a.md": "[Again](june/fair.md)", "b.md": "[[fair]]", "june/fair.md": "[B](../b.md)" };
  for (const [place, link] of Object.entries(later)) site.write(place, `${site.textAt(place)}\n${link}\n`);
  const texts = (...places) => places.map((place) => site.textAt(place));
  const moved = texts(...Object.keys(later));
  await answers(undo(site, run), 200);
  assert.deepEqual(texts("a.md", "b.md", "plan.md"), [
    "[Plan](./plan.md)\n\n[Again](plan.md)\n",
    "B\n\n[[plan]]\n",
    "[A](a.md)\n\n[B](b.md)\n",
  ]);
  await answers(undo(site, (await runsOf(site))[0]), 200);
  assert.deepEqual(texts(...Object.keys(later)), moved);
});

test("a turn that pi starts anew is another run with the same words", async (t) => {
  const { site, a, run } = await withTurn(t);
  await site.agent.turn(undefined, () => edit(a, ["six", "ten"]));
  like(await runsOf(site), [{ prompt: run.prompt }, { id: run.id }]);
});

test("a wake's run has the comment as its words, and the lists hear of each step of a run", async (t) => {
  const { portal, site } = await setUp(t);
  const a = await site.make(A);
  await a.askAgent("stall", "@agent another word?");
  await site.agent.woken();
  const stream = await portal.stream("/folders/events");
  const isHeard = () =>
    eventually(async () => {
      const { version } = await answers(portal.request("GET", "/folders"), 200);
      assert.equal(stream.events.findLast(({ event }) => event === "documents")?.data.version, version);
      return version;
    });
  const versions = [await isHeard()];
  await site.agent.turn(undefined, () => site.agent.call("doc_create", { title: "Words" }));
  versions.push(await isHeard());
  const [run] = await runsOf(site);
  like(run, { prompt: "@agent another word?" });
  await answers(site.ask("POST", `/runs/${run.id}/keep`), 200);
  assert.equal(new Set([...versions, await isHeard()]).size, 3);
});
