// The socket in a portal: its switch, its limits, asks that reach outside agents, and the hook.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { agentFiles } from "../../hosts/common/places.ts";
import { connect } from "../../hosts/common/unix-socket.ts";
import { connectAgent, hook, run } from "../support/command.mjs";
import {
  answers,
  eventually,
  like,
  LONG,
  mentions,
  omits,
  PATIENCE_MS,
  PLAN,
  Project,
  setUp,
  sleep,
} from "../support/index.mjs";

const WAIT = { wait: PATIENCE_MS / 1000 };

async function open(t, { on = true, ...settings } = {}) {
  const { portal, site } = await setUp(t, settings);
  const data = path.join(portal.root, "data");
  const switchTo = (on) =>
    answers(portal.request("PUT", "/socket", { on, origin: "https://portal.example" }), 200, { on });
  if (on) await switchTo(true);
  async function agent(name, folder = site.path) {
    const connected = await connectAgent(data, folder, { name });
    t.after(() => connected.client.close());
    return connected;
  }
  /** Gives the agent once the page would show it so. */
  const shown = (name, listening) =>
    eventually(async () => {
      const found = (await answers(portal.request("GET", "/agents"), 200)).agents.find((it) => it.name === name);
      assert.equal(found?.listening, listening);
      return found;
    });
  return { portal, site, data, switchTo, agent, shown, doc: await site.make(PLAN) };
}

test("it is absent until it is switched on, stays on over a restart, and no host is started in its place", async (t) => {
  const { portal, site, data, switchTo, agent, shown, doc } = await open(t, { on: false });
  const sockets = () => fs.readdirSync(data, { recursive: true, withFileTypes: true }).filter((it) => it.isSocket());
  await answers(portal.request("GET", "/socket"), 200, { on: false, switchable: true, data });
  await answers(portal.request("PUT", "/socket", { on: "yes" }), 400);
  like(await run(["mcp", site.path, "--data", portal.dataDir]), { code: 1, stdout: "", stderr: /switched off/ });
  like(await run([site.path, "--data", data]), { code: 1, stderr: /portal's data folder/ });
  assert.deepEqual([sockets(), fs.readdirSync(data)], [[], ["extension-data"]]);

  await switchTo(true);
  const { call } = await agent("A");
  const waiting = call("doc_list", WAIT);
  await shown("A", true);
  await portal.restart(() => sleep(200));
  await doc.comment("Monday", "@agent after the restart");
  mentions(await waiting, "after the restart");
  mentions(await call("doc_read", { id: doc.id }), "https://portal.example/x/pithagoras-docs/documents?folder=");
  await switchTo(false);
  await assert.rejects(call("doc_list"), /switched off/);
  await portal.restart();
  assert.deepEqual([sockets(), portal.log], [[], []]);
});

test("another user cannot open it", { skip: process.getuid() !== 0 && "only root can be another user" }, async (t) => {
  const { data } = await open(t);
  const { socket } = agentFiles(data);
  // As if every folder on the way were open to all.
  for (let folder = socket; (folder = path.dirname(folder)) !== path.dirname(path.dirname(data));)
    fs.chmodSync(folder, 0o755);
  const script = (uid) => `process.setuid(${uid});
    net.connect(process.argv[1]).on("connect", () => process.exit(console.log("open"))).on("error", (e) => console.log(e.code))`;
  const attempt = (uid) => spawnSync(process.execPath, ["-e", script(uid), socket], { encoding: "utf8" }).stdout.trim();
  assert.deepEqual([attempt(0), attempt(65534)], ["open", "EACCES"]);
});

test("an agent reaches its folder alone, no chat's own document, and nothing under the sandbox", async (t) => {
  const { portal, site, data, agent, doc } = await open(t);
  const other = await new Project(portal, "other").make("# Other\n");
  const { details: own } = await site.agent.call("doc_create", { title: "Private", scope: "chat" });
  like(await run(["mcp", portal.workspaces, "--data", data]), { code: 1, stderr: /No chat works in/ });

  // Whatever else is written to the socket harms nobody.
  const raw = await connect(agentFiles(data).socket);
  raw.write(
    'nonsense\n{"id":1,"method":"constructor"}\n{"id":2,"method":"tool","params":{}}\n{"id":3,"method":"open"}\n{"id',
  );
  let replies = "";
  raw.on("data", (chunk) => (replies += chunk));
  await eventually(() => assert.equal(replies.match(/"error"/g).length, 4));
  raw.destroy();

  const { call } = await agent("A");
  omits(await call("doc_list"), own.id, other.id);
  for (const id of [own.id, other.id, "../other/documents/plan.md"])
    await assert.rejects(call("doc_read", { id }), /not_found/);
  portal.sandbox = true;
  await assert.rejects(call("doc_read", { id: doc.id }), /sandbox/);
  portal.sandbox = false;
  await call("doc_read", { id: doc.id });
  portal.chats.delete(site.chat.id);
  await assert.rejects(call("doc_read", { id: doc.id }), /No chat works in/);
});

test("each ask reaches one agent: the chosen one, or whoever listens now or later", async (t) => {
  const { agent, shown, doc } = await open(t);
  const ping = (thread, wanted) => eventually(async () => like((await doc.thread(thread)).ping, wanted));
  const early = await doc.comment("Monday", "@agent before anybody came");
  const [a, b] = await Promise.all([agent("A"), agent("B")]);
  mentions(await a.call("doc_list", WAIT), "before anybody came");
  mentions(await b.call("doc_list", { wait: 0.2 }), "No thread asked");

  // To listen again is to be done with the last ask.
  const listening = a.call("doc_list", WAIT);
  await ping(early, { name: "A", sent: true, outcome: "unanswered" });
  await a.call("doc_create", { title: "Unasked", markdown: "Words.\n" });
  const { runs } = await answers(doc.project.ask("GET", "/runs"), 200);
  assert.deepEqual([runs[0].name, runs[0].prompt], ["A", undefined]);
  const forB = await doc.comment("four", "@agent for B", { chat: (await shown("B", false)).id });
  await ping(forB, { name: "B", chat: null, state: "failed", reason: "not_listening" });
  const forChat = await doc.askAgent("volunteers", "@agent for the chat");
  await ping(forChat, { chat: doc.project.chat.id, sent: true });
  await doc.comment("Monday", "@agent for anybody");
  const heard = await listening;
  mentions(heard, "for anybody");
  omits(heard, "for B", "for the chat", "before anybody");
  mentions(await b.call("doc_list", WAIT), "for B");

  // A wait that was cancelled, or whose agent died, takes no ask with it.
  const cancel = new AbortController();
  const ended = [a.call("doc_list", WAIT, cancel.signal), b.call("doc_list", WAIT)].map((wait) => assert.rejects(wait));
  await Promise.all([shown("A", true), shown("B", true)]);
  cancel.abort();
  process.kill(b.transport.pid, "SIGKILL");
  await Promise.all([...ended, shown("A", false), shown("B", undefined)]);
  const last = await doc.comment("four", "@agent still there?");
  await ping(last, { reason: "not_listening" });
  mentions(await a.call("doc_list", WAIT), "still there?");
  await a.client.close();
  await ping(last, { name: "A", outcome: "lost" });
});

test("the hook names Claude Code's writes, and blocks a stale one with the call that makes it", async (t) => {
  const { site, data, agent, doc } = await open(t);
  const file_path = site.file("plan.md");
  const around = async (tool, input, act) => {
    const reason = await hook(data, "PreToolUse", tool, { file_path, ...input });
    if (reason !== undefined) return reason;
    await act?.();
    await hook(data, "PostToolUse", tool, { file_path, ...input });
  };
  const write = (content) => around("Write", { content }, () => fs.writeFileSync(file_path, content));
  const readyCall = (reason) => JSON.parse(/^doc_edit (.*)$/m.exec(reason)[1]);

  await around("Read");
  assert.equal(await write(PLAN.replace("four", "five")), undefined);
  like((await doc.history())[0], { author: "agent", name: "claude-code" });

  // What it reads through MCP counts too.
  const { call } = await agent("claude-code");
  await call("doc_read", { id: doc.id });
  await doc.rewrite(doc.text.replace("Monday", "Friday"));
  const reason = await write(PLAN.replace("four", "six"));
  mentions(reason, "Friday");
  await call("doc_edit", readyCall(reason));
  assert.equal(doc.text, PLAN.replace("four", "six").replace("Monday", "Friday"));

  // The person may take long to allow a write, and something else may look at the file before the hook does.
  if (LONG) {
    await around("Edit", { old_string: "nine", new_string: "two" }, async () => {
      await sleep(10_500);
      fs.writeFileSync(file_path, doc.text.replace("nine", "two"));
      like((await doc.history())[0], { revision: 5, name: "claude-code" });
    });
  }

  await answers(doc.ask("PUT", "/settings", { suggestionsOnly: true }), 200);
  await call("doc_edit", readyCall(await around("Edit", { old_string: "six", new_string: "ten" })));
  like(await doc.threads(), [{ suggestion: { replacement: "ten" } }]);

  for (const other of ["notes.txt", "README.md", "../elsewhere.md"]) {
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      cwd: site.path,
      tool_input: { file_path: other, content: "" },
    });
    like(await run(["hook", "--data", data], { input }), { code: 0, stdout: "" });
  }
  for (const input of ["", "{", "null", "{}"])
    like(await run(["hook", "--data", data], { input }), { code: 0, stdout: "" });
});
