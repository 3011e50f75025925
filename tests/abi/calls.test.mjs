// The server part's routes, streams, tools and hooks.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { withProbe } from "./probe.mjs";

const { setUp, eventually } = await withProbe();

const openStreams = async (portal) => (await portal.request("GET", "/streams")).body;
const noStreamIsOpen = (portal) => eventually(async () => assert.equal(await openStreams(portal), 0));

async function get(t, url) {
  const request = http.get(url, { agent: false }).on("error", () => {});
  t.after(() => request.destroy());
  const [response] = await once(request, "response");
  return response.on("error", () => {});
}

test("a JSON body reaches the plugin as it was sent, and another type not at all", async (t) => {
  const { portal } = await setUp(t);
  const sent = Buffer.from('{ "a":"\\ud800 ü" }');
  const as = (type, bytes = sent) =>
    fetch(`${portal.url}/echo`, { method: "POST", body: bytes, headers: { "content-type": type } });
  assert.equal(await (await as("application/json; charset=utf-8")).text(), sent.toString());
  assert.equal(await (await as("text/plain")).text(), "");
  assert.equal((await as("application/json", Buffer.alloc(1001))).status, 413);
});

test("a panic fails its own request, and its words go to the log only", async (t) => {
  const { portal, site } = await setUp(t);
  const [failed, beside] = await Promise.all([portal.request("GET", "/panic"), portal.request("POST", "/echo", [1])]);
  assert.equal(failed.status, 500);
  assert.doesNotMatch(failed.body.error, /told to/);
  assert.deepEqual(beside.body, [1]);
  assert.match(portal.log.join("\n"), /panicked: told to panic/);
  await site.agent.refuses("refused", "probe", { please: "panic" });
  assert.deepEqual(await site.agent.call("probe", { a: 1 }), { text: '{"a":1}', details: { chat: site.chat.id } });
});

test("a panic at start, or a bad option, fails that start only", async (t) => {
  await assert.rejects(setUp(t, { wakeMs: 13 }), /told to panic at start/);
  await assert.rejects(setUp(t, { pollMs: -1 }), /pollMs/);
  assert.equal(await openStreams((await setUp(t)).portal), 0);
});

test("events from before the route's answer come first and in order, then pings", async (t) => {
  const { portal } = await setUp(t, { pingMs: 20 });
  const response = await get(t, `${portal.url}/stream?count=3&size=1`);
  let text = "";
  response.on("data", (chunk) => (text += chunk));
  await eventually(() => assert.match(text, /: ping\n\n/));
  const ticks = [0, 1, 2].map((n) => `event: tick\nid: ${n}\ndata: a\ndata: b\n\n`);
  assert.ok(text.startsWith(`retry: 2000\n\n${ticks.join("")}`), text);
  assert.equal(await openStreams(portal), 1);
  response.destroy();
  await noStreamIsOpen(portal);
});

test("the plugin hears of a client that left before the route answered", async (t) => {
  const { portal, site } = await setUp(t);
  let answer;
  portal.tell = () => new Promise((resolve) => (answer = resolve));
  const request = http.get(`${portal.url}/stream?wake=${site.chat.id}`, { agent: false }).on("error", () => {});
  await eventually(() => assert.ok(answer));
  request.destroy();
  assert.equal(await openStreams(portal), 1);
  answer(true);
  await noStreamIsOpen(portal);
});

test("a client that does not read is dropped, and HEAD leaves no stream", async (t) => {
  const { portal } = await setUp(t, { pingMs: 20 });
  (await get(t, `${portal.url}/stream?count=64&size=1000000`)).pause();
  await noStreamIsOpen(portal);
  assert.equal((await fetch(`${portal.url}/stream`, { method: "HEAD" })).status, 200);
  await noStreamIsOpen(portal);
});

test("a stop ends streams, lets a running call finish, and then tools refuse and hooks pass", async (t) => {
  const { portal, site } = await setUp(t);
  const { agent } = site;
  const stream = await portal.stream("/stream");
  let asked = false;
  portal.tell = () => ((asked = true), new Promise(() => {}));
  const running = portal.stream(`/stream?wake=${site.chat.id}`);
  await eventually(() => assert.ok(asked));
  await portal.stop();
  assert.deepEqual(portal.log, ["stopped, host reached: true"]);
  const late = await running;
  await eventually(() => assert.ok(stream.ended && late.ended));
  await agent.refuses("refused", "probe", {});
  assert.deepEqual(await agent.native("write", { path: "a.md" }, () => {}), { blocked: false });
});

test("a hook sees the real path that pi would write to", async (t) => {
  const { site } = await setUp(t);
  site.put("my plan.MD", "");
  const plan = site.file("my plan.MD");
  fs.symlinkSync(plan, path.join(site.path, "link.txt"));
  fs.symlinkSync("documents/new.md", path.join(site.path, "dangling"));
  fs.symlinkSync("documents", path.join(site.path, "docs"));
  const seen = async (written) => (await site.agent.native("write", { path: written }, () => {})).reason;
  for (const written of [
    plan,
    "@documents/my\u00a0plan.MD",
    "docs/../docs/my plan.MD",
    "link.txt",
    `${pathToFileURL(plan)}`,
  ]) {
    assert.equal(await seen(written), plan, written);
  }
  assert.equal(await seen("dangling"), site.file("new.md"));
  assert.equal(await seen("docs/deep/er.md"), site.file("deep/er.md"));
});

test("other files and tools pass unseen, and so does a call whose hook fails", async (t) => {
  const { portal, site } = await setUp(t);
  fs.symlinkSync("loop", path.join(site.path, "loop"));
  const passes = async (tool, input) =>
    assert.deepEqual(await site.agent.native(tool, input, () => {}), { blocked: false });
  await passes("write", { path: "main.rs" });
  await passes("write", { path: "loop" });
  await passes("write", {});
  await passes("edit", { path: "a.md" });
  assert.deepEqual(portal.log, []);
  await passes("write", { path: "panic.md" });
  assert.match(portal.log.join("\n"), /tool_call hook failed.*\n.*write ran on .*panic.md, error: false/);
});
