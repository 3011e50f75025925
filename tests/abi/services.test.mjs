// The host calls, from the plugin through the loader to the portal and back.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { descriptors } from "../support/process.mjs";
import { withProbe } from "./probe.mjs";

const { setUp, UI_CHANNEL } = await withProbe();

const read = (site, rel, unlessChange) => ({ type: "readBytes", base: site.dir, rel, plain: true, unlessChange });
const replace = (site, expected) => ({ type: "replace", base: site.dir, name: "a.md", expected });

test("each call of a batch has its own outcome and its own bytes", async (t) => {
  const { site, run, one } = await setUp(t);
  site.put("a.md", "first");
  site.put("b.md", "");
  const create = (name) => ({ type: "create", base: site.dir, name });
  const calls = [
    read(site, "a.md"),
    read(site, "none"),
    create("a.md"),
    create("c.md"),
    read(site, "b.md"),
    read(site, "c.md"),
  ];
  const { outcomes, texts } = await run(calls);
  assert.deepEqual([outcomes[1], outcomes[2], texts], ["missing", "exists", ["first", "", "written"]]);
  assert.equal((await run(calls, { stopAtError: true })).outcomes.length, 2);
  assert.equal(await one(read(site, "a.md", outcomes[0].file.facts.change)), "unchanged");
  assert.deepEqual((await run([read(site, "a.md", "stale")])).texts, ["first"]);
});

test("folders and files are made, listed, renamed and removed, in the expected folder only", async (t) => {
  const { site, run, one } = await setUp(t);
  const base = site.dir;
  const { outcomes } = await run([
    { type: "makeFolder", base: site.path, name: "documents" },
    { type: "folder", base: site.path, rel: "documents", direct: true },
    { type: "identity", base: site.path, rel: "documents", direct: true },
    { type: "create", base, name: "a.md" },
    { type: "list", base, rel: "" },
    { type: "lstat", path: base },
    { type: "lstat", path: site.file("a.md/below") },
    { type: "canRead", dir: base },
    { type: "sweepTemp", base },
  ]);
  const [, folder, { identity }, , { listing }, { stat }, ...rest] = outcomes;
  assert.deepEqual([folder, stat.kind, stat.identity], [{ path: base }, "dir", identity]);
  assert.deepEqual(rest, ["missing", { flag: true }, "done"]);
  assert.deepEqual(
    listing.entries.map(({ name, kind, size }) => [name, kind, size]),
    [["a.md", "file", 7]],
  );
  assert.equal(
    await one({ type: "removeFile", base, name: "a.md", alone: true, expect: { dev: "1", ino: "1" } }),
    "conflict",
  );
  assert.equal(await one({ type: "renameFile", base, name: "a.md", to: "b.md", expect: identity }), "done");
  assert.equal(await one({ type: "removeFile", base, name: "b.md", alone: true }), "done");
  assert.deepEqual(site.names(), []);
});

test("a replace gives back what landed in the old file meanwhile, even at the same size and time", async (t) => {
  const { portal, site, run, one } = await setUp(t);
  const now = Math.floor(Date.now() / 1000) + 3600;
  const put = (text) => (site.put("a.md", text), fs.utimesSync(site.file("a.md"), now, now));
  put("mine");
  const { facts } = (await one(read(site, "a.md"))).file;
  assert.equal(await one(replace(site, { ...facts, change: "stale" })), "conflict");
  portal.duringWrite = () => put("ours");
  const { written } = await one(replace(site, facts));
  assert.deepEqual(
    [(await run([{ type: "release", handle: written.handle }])).texts, site.text("a.md")],
    [["ours"], "written"],
  );

  portal.duringWrite = null;
  const release = { type: "release", handle: (await one(replace(site, written.facts))).written.handle };
  assert.deepEqual((await run([release, release])).outcomes, ["unchanged", "invalid"]);
  fs.rmSync(site.file("a.md"));
  assert.equal(await one(replace(site, facts)), "conflict");
  assert.equal((await one(replace(site))).written.handle, null);
});

test("a stop closes the files that were never released", { skip: process.platform !== "linux" }, async (t) => {
  const { portal, site, one } = await setUp(t);
  const held = () => descriptors().filter((to) => to.startsWith(site.dir)).length;
  site.put("a.md", "old");
  await one(replace(site));
  assert.equal(held(), 1);
  await portal.stop();
  assert.equal(held(), 0);
});

test("a failure of the system keeps its errno", async (t) => {
  const { portal, site, run } = await setUp(t);
  site.put("a.md", "old");
  for (const code of ["ENOSPC", "EMFILE"]) {
    portal.duringWrite = () => assert.fail(Object.assign(new Error(code), { code }));
    const [error] = (await run([replace(site)])).errors;
    assert.deepEqual([error.code, error.errno], ["failed", code]);
  }
});

test("the agents' rights apply from the moment the sandbox comes on", async (t) => {
  const { portal, site, run } = await setUp(t);
  site.put("open.md", "open");
  site.put("closed.md", "closed");
  fs.chmodSync(site.dir, 0o755);
  fs.chmodSync(site.file("open.md"), 0o644);
  fs.chmodSync(site.file("closed.md"), 0o600);
  const readable = async (more) => (await run([read(site, "open.md"), read(site, "closed.md")], more)).texts;
  assert.deepEqual(await readable(), ["open", "closed"]);
  portal.sandbox = true;
  assert.deepEqual(await readable(), ["open"]);
  assert.deepEqual(await readable({ chat: "no such chat" }), []);
  assert.deepEqual(await readable({ folder: null }), []);
  portal.sandbox = false;
  assert.deepEqual(await readable(), ["open", "closed"]);
});

test("chats come with their real folders, whatever their titles hold", async (t) => {
  const { portal, site, run } = await setUp(t);
  const link = path.join(portal.workspaces, "link");
  fs.symlinkSync(site.path, link);
  site.chat.title = "Cut \ud83d";
  const routine = portal.addChat(link, { task: false });
  const homeless = portal.addChat(path.join(portal.workspaces, "gone"));
  const { outcomes } = await run([
    { type: "chats" },
    ...[routine.id, "unknown"].map((id) => ({ type: "chat", id })),
    { type: "folders" },
    ...[site.path, portal.workspaces].map((dir) => ({ type: "hasSession", path: dir })),
  ]);
  assert.deepEqual(outcomes, [
    {
      chats: [
        { id: site.chat.id, title: "Cut \ufffd", folder: site.path },
        { id: homeless.id, title: homeless.title, folder: null },
      ],
    },
    { chat: { id: routine.id, title: routine.title, folder: site.path } },
    { chat: null },
    { paths: [site.path] },
    { flag: true },
    { flag: false },
  ]);
});

test("a wake is delivered once, or says why not and is never delivered later", async (t) => {
  const { portal, site, one } = await setUp(t);
  const message = { customType: "note", content: "Look", details: { n: 1 } };
  const wake = (limitMs = 60_000) => one({ type: "wake", chat: site.chat.id, messages: [message], limitMs });
  assert.equal(await wake(), "done");
  const failures = [
    [() => false, { cause: "noAgent" }],
    [() => true, { cause: "unheard" }],
    [
      () => (site.agent.bus.emit(UI_CHANNEL, { extension: "another", data: { type: "ping" } }), true),
      { cause: "unheard" },
    ],
    [() => Promise.reject(new Error("no model")), { cause: "notStarted", message: "no model" }],
    [() => new Promise(() => {}), { cause: "timedOut" }, 20],
  ];
  for (const [tell, notWoken, limitMs] of failures) {
    portal.tell = tell;
    assert.deepEqual(await wake(limitMs), { notWoken });
  }
  portal.ring(site.chat.id, { type: "ping" });
  assert.deepEqual(site.agent.messages, [
    { message: { ...message, display: true }, options: { deliverAs: "followUp", triggerTurn: true } },
  ]);
});

const onAnotherDisk = fs.existsSync("/dev/shm") ? ["/dev/shm"] : [];
for (const disk of [undefined, ...onAnotherDisk]) {
  test(`a folder is moved in from ${disk ?? "the same disk"}, unless it holds a link`, async (t) => {
    const { portal, one } = await setUp(t);
    const from = fs.mkdtempSync(path.join(disk ?? portal.workspaces, "old-"));
    t.after(() => fs.rmSync(from, { recursive: true, force: true }));
    const to = path.join(portal.dataDir, "moved");
    fs.mkdirSync(path.join(from, "a/empty"), { recursive: true });
    fs.writeFileSync(path.join(from, "a/file"), "kept");
    fs.symlinkSync("file", path.join(from, "a/link"));
    assert.equal(await one({ type: "moveFolderIn", from, to }), "invalid");
    assert.deepEqual(fs.readdirSync(portal.dataDir), []);
    fs.rmSync(path.join(from, "a/link"));
    assert.equal(await one({ type: "moveFolderIn", from, to: portal.dataDir }), "exists");
    assert.equal(await one({ type: "moveFolderIn", from, to }), "done");
    assert.deepEqual(fs.readdirSync(portal.dataDir, { recursive: true }).sort(), [
      "moved",
      "moved/a",
      "moved/a/empty",
      "moved/a/file",
    ]);
    assert.deepEqual([fs.readFileSync(path.join(to, "a/file"), "utf8"), fs.existsSync(from)], ["kept", false]);
  });
}
