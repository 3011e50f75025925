import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, eventually, like, PLAN, Project, setUp, sleep, TEXT, TIME } from "../support/index.mjs";

test("a document's stream says where it stands, then each revision in order", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make("one\n");
  const other = await site.make("other\n", "other.md");
  await doc.rewrite("two\n");
  const stream = await doc.events();
  like(stream, { status: 200, headers: { "content-type": /^text\/event-stream/, "cache-control": /no-cache/ } });
  await other.rewrite("not this one\n");
  await site.agent.call("doc_edit", doc.edits(2, ["two", "three"]));
  await answers(doc.ask("POST", "/rename", { name: "new.md" }), 200);
  for (const [revision, author] of [
    [2, "user"],
    [3, "agent"],
    [4, "user"],
  ])
    like(await stream.next("revision"), { id: String(revision), data: { revision, author, at: TIME } });
  assert.equal(stream.events[0].event, "revision");
});

test("an outside change is told without any request", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const stream = await doc.events();
  await stream.next("revision");
  fs.appendFileSync(site.file(doc.name), "\nFrom an editor.\n");
  like(await stream.next("revision"), { id: "2", data: { revision: 2, author: "external" } });
});

test("comments and the deletion are told without an id, a missing file not at all", async (t) => {
  const { site } = await setUp(t);
  const doc = await site.make(PLAN);
  const stream = await doc.events();
  await site.agent.call("doc_comment", { id: doc.id, quote: "Monday", comment: "Sure?" });
  like(await stream.next("threads"), { id: undefined, data: { at: TIME } });
  fs.rmSync(site.file(doc.name));
  await sleep(400);
  assert.equal(stream.all("deleted").length, 0);
  await answers(doc.ask("DELETE"), 200);
  like(await stream.next("deleted"), { id: undefined, data: { at: TIME } });
  await sleep(300);
  assert.deepEqual([stream.all("deleted").length, stream.all("revision").length], [1, 1]);
});

test("the list's stream gives the list's version, and is quiet while nothing changes", async (t) => {
  const { portal, site } = await setUp(t);
  const doc = await site.make(PLAN);
  const stream = await portal.stream("/folders/events");
  const version = async () => (await answers(portal.request("GET", "/folders"), 200)).version;
  like(await stream.next("documents"), { id: undefined, data: { version: await version() } });
  await sleep(400);
  assert.equal(stream.events.length, 1);
  await doc.rewrite("changed\n");
  like(await stream.next("documents"), { data: { version: await version() } });
  for (const name of [site.id, doc.id, "plan"]) assert.ok(!JSON.stringify(stream.events).includes(name));
});

test("the list's stream notices a folder's first document and a file that goes", async (t) => {
  const { portal } = await setUp(t);
  const stream = await portal.stream("/folders/events");
  const empty = (await stream.next("documents")).data.version;
  const blog = new Project(portal, "blog");
  blog.put("post.md", "# Post\n");
  like(await stream.next("documents"), { data: { version: TEXT } });
  assert.notEqual(stream.events.at(-1).data.version, empty);
  fs.rmSync(blog.file("post.md"));
  await eventually(() => assert.equal(stream.events.at(-1).data.version, empty));
});

test("streams are kept alive by comment lines and end when the extension stops", async (t) => {
  const { portal, site } = await setUp(t, { pingMs: 50 });
  const streams = [await (await site.make(PLAN)).events(), await portal.stream("/folders/events")];
  await eventually(() => assert.ok(streams.every((stream) => stream.comments >= 2)));
  await portal.stop();
  await eventually(() => assert.ok(streams.every((stream) => stream.ended)));
});
