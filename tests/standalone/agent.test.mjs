// The host's pi: which folders it trusts, its proxy, and messages that it has not taken up yet.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import test from "node:test";
import { like, mentions, omits } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { PROBE } from "./probe.mjs";

const open = (t, files) => Host.open(t, { packages: [PROBE], files });
const kinds = (host) => host.transcript().map(({ kind, text }) => `${kind}: ${text}`);

/** Adds to a JSON file in pi's folder. */
function configure(host, name, values) {
  const file = path.join(host.agentDir, name);
  const before = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file)) : {};
  fs.writeFileSync(file, JSON.stringify({ ...before, ...values }));
}

/** Not over HTTP, which would take the proxy too. Gives all that the model was sent. */
async function ask(host, text = "Hello") {
  await host.running.agents.prompt(host.chat.id, text);
  await host.idle();
  return JSON.stringify(host.model.requests.at(-1));
}

const addsTool = (name) => `export default (pi) => pi.registerTool({
  name: "${name}", label: "Tool", description: "Does nothing", parameters: { type: "object", properties: {} }, execute() {} });`;
const CLONED = {
  ".pi/extensions/own.js": addsTool("from_extension"),
  ".pi/settings.json": JSON.stringify({ extensions: ["../tools/named.js"] }),
  "tools/named.js": addsTool("from_settings"),
  ".pi/APPEND_SYSTEM.md": "from_system_prompt",
  ".agents/skills/own/SKILL.md": "---\nname: own\ndescription: from_skill\n---\n",
  "AGENTS.md": "from_agents_file",
};
const NEEDS_TRUST = ["from_extension", "from_settings", "from_system_prompt", "from_skill"];

test("a folder's own pi resources are loaded only while pi trusts the folder", async (t) => {
  const host = await open(t, CLONED);
  fs.mkdirSync(path.join(host.agentDir, "extensions"));
  fs.writeFileSync(path.join(host.agentDir, "extensions/mine.js"), addsTool("from_user"));
  async function isTrusted(trusted) {
    const sent = await ask(host);
    mentions(sent, "from_user", "from_agents_file", "probe_echo", host.site.path);
    (trusted ? mentions : omits)(sent, ...NEEDS_TRUST);
    assert.equal(host.transcript().filter(({ kind }) => kind === "untrusted").length, trusted ? 0 : 1);
  }
  await isTrusted(false);
  configure(host, "settings.json", { defaultProjectTrust: "always" });
  await isTrusted(true);
  configure(host, "trust.json", { [host.workspaces]: false });
  await isTrusted(false);
  configure(host, "trust.json", { [host.site.path]: true });
  // pi 1.10 does not give a conversation back the tools that it has lost.
  host.chat = host.addChat();
  await isTrusted(true);

  fs.writeFileSync(path.join(host.agentDir, "trust.json"), "{");
  await assert.rejects(ask(host), /trust\.json/);
});

test("a message to a busy agent waits in view, and one that a restart cuts off stays as unsent", async (t) => {
  const host = await open(t);
  const first = host.model.say("One moment.", { holdAfter: "One" });
  const second = host.model.say("Two moments.", { holdAfter: "Two" });
  await host.prompt("First");
  await first.held();
  await host.prompt("Second");
  await host.prompt("Third");
  const pending = () => kinds(host).filter((line) => !line.startsWith("answer"));
  like(pending(), ["user: First", "waiting: Second", "waiting: Third"]);
  await first.release();
  await second.held();
  like(pending(), ["user: First", "waiting: Third", "user: Second"]);

  // A kill leaves the transcript as it is at this moment.
  const { file } = host.running.chats.transcript(host.chat.id);
  const atKill = fs.readFileSync(file);
  for (const meanwhile of [undefined, () => fs.writeFileSync(file, atKill)]) {
    await host.restart(meanwhile);
    like(pending(), ["user: First", "unsent: Third", "user: Second"]);
  }
  omits(await ask(host, "Fourth"), "Third");
});

/** A proxy that leads only to the scripted model. Gives its address, and counts its connections. */
async function proxyFor(t, host) {
  const { providers } = JSON.parse(fs.readFileSync(path.join(host.agentDir, "models.json")));
  const model = new URL(providers.scripted.baseUrl);
  const proxy = { tunnels: 0 };
  const server = http.createServer().on("connect", (_request, client) => {
    proxy.tunnels++;
    const upstream = net.connect(Number(model.port), model.hostname);
    for (const socket of [client, upstream]) {
      socket.on("error", () => {});
      t.after(() => socket.destroy());
    }
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(upstream).pipe(client);
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}

// These come last: pi's proxy holds for the whole process.
for (const [source, setProxy, tunnels] of [
  ["pi's settings", (host, url) => configure(host, "settings.json", { httpProxy: url }), 1],
  ["the environment", (_host, url) => (process.env.HTTP_PROXY = url), 1],
  [
    "neither, under NO_PROXY",
    (_host, url) => Object.assign(process.env, { HTTP_PROXY: url, NO_PROXY: "127.0.0.1" }),
    0,
  ],
]) {
  test(`the model is reached through the proxy of ${source}`, async (t) => {
    t.after(() => ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].forEach((variable) => delete process.env[variable]));
    const host = await open(t);
    const proxy = await proxyFor(t, host);
    setProxy(host, proxy.url);
    await ask(host);
    like(kinds(host), ["user: Hello", "answer: Done."]);
    assert.equal(proxy.tunnels, tunnels);
  });
}
