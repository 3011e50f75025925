// The standalone host in this process, on temporary folders, with real pi and a scripted model.
import "./environment.mjs";
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { startHost } from "../../hosts/standalone/src/host.ts";
import { eventually } from "./check.mjs";
import { Model } from "./model.mjs";
import { FAST, manifest, PACKAGE } from "./package.mjs";
import { Agent } from "./pi.mjs";
import { Project } from "./project.mjs";
import { request } from "./request.mjs";
import { makeScratch, removeScratch } from "./scratch.mjs";
import { Stream } from "./stream.mjs";

export class Host {
  /** What the host and the package have logged. */
  log = [];
  #streams = [];
  #agents = new Map();
  #port = 0;

  /**
   * A running host with one folder, `site`, and a chat in it. It goes away with the test `t`.
   * - `files`: contents by path in that folder, such as `{ "documents/plan.md": "# Plan\n" }`
   * - `later`: offer the members that later portals have
   * - `options`: for the server part, over `FAST`
   * - `model: false`: no model is set up
   * - `packages`: folders to install instead of this package
   */
  static async open(t, settings = {}) {
    const host = new this();
    host.settings = settings;
    host.root = makeScratch("host");
    host.workspaces = path.join(host.root, "workspaces");
    host.agentDir = path.join(host.root, "pi");
    host.dataDir = path.join(host.root, "data", "extension-data", manifest.name);
    t.after(() => host.close(t));
    for (const [name, content] of Object.entries(settings.files ?? {})) {
      const file = path.join(host.workspaces, "site", name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    }
    if (settings.model !== false) host.model = await Model.open(host.agentDir);
    await host.start();
    host.site = host.addFolder("site");
    host.chat = host.site.chat;
    return host;
  }

  /** Starts the server again after `stop`, on the same port and with the same login. */
  async start() {
    const { later = false, options, packages = [PACKAGE] } = this.settings;
    this.running = await startHost({
      data: path.join(this.root, "data"),
      port: this.#port,
      folders: [],
      packages,
      later,
      agentDir: this.agentDir,
      serverOptions: { ...FAST, ...options },
      log: (line) => void this.log.push(line),
    });
    this.origin = this.running.origin;
    this.#port = Number(new URL(this.origin).port);
    // A kept connection would be a dead one after a restart.
    this.headers = { cookie: `${this.running.cookie.name}=${this.running.cookie.value}`, connection: "close" };
    const failed = this.running.extensions.list().find((extension) => extension.error);
    if (!this.settings.packages) assert.equal(failed?.error, undefined);
  }

  async stop() {
    const { running } = this;
    this.running = null;
    this.#agents.clear();
    await running?.close();
  }

  async restart(meanwhile) {
    await this.stop();
    await meanwhile?.();
    await this.start();
  }

  /** Switches the extension as the Extensions page does. An open page follows. */
  async switchExtension(on) {
    this.#agents.clear();
    await this.running.extensions.setEnabled(PACKAGE, on);
  }

  /** One more folder with a chat in it, as a `Project`. */
  addFolder(name) {
    return new Project(this, name);
  }

  addChat(workspace = this.site.path, { title = `Chat ${this.running.chats.list().length + 1}` } = {}) {
    this.running.folders.add(workspace);
    return this.running.chats.create(title, workspace);
  }

  chats() {
    return this.running.chats.list();
  }

  removeChat({ id }) {
    return this.running.agents.removeChat(id);
  }

  /** A route of the package. Gives `{ status, body, bytes, headers }`. */
  request(method, route, body) {
    return this.portalRequest(method, `/api/x/${manifest.name}${route}`, body);
  }

  /** A route of the host. */
  portalRequest(method, route, body) {
    return request(method, this.origin + route, body, this.headers);
  }

  async stream(route) {
    this.#streams.push(await Stream.open(`${this.origin}/api/x/${manifest.name}${route}`, this.headers));
    return this.#streams.at(-1);
  }

  /** The chat's tools without pi or a model: quick, and nothing shows in the chat. */
  agent(id = this.chat.id) {
    if (!this.#agents.has(id))
      this.#agents.set(id, new Agent(this.running.chats.get(id), this.running.extensions.factories()));
    return this.#agents.get(id);
  }

  /** Runs a tool as the first chat's agent. Gives `{ text, details }`, or throws the refusal. */
  tool(name, input) {
    return this.agent().call(name, input);
  }

  /** Sends a message to real pi, and returns once its run has begun. Queue the answers on `model` first. */
  async prompt(text = "Go on.", chat = this.chat) {
    const { status, body } = await this.portalRequest("POST", `/api/sessions/${chat.id}/prompt`, { text });
    assert.equal(status, 200, body.error);
  }

  /** Waits until the chat's agent has stopped running. */
  idle(chat = this.chat) {
    return eventually(() => assert.notEqual(this.running.chats.get(chat.id).status, "running"));
  }

  /** Presses the chat's Stop: its status becomes `interrupted`, and a call being written never ends. */
  async interrupt(chat = this.chat) {
    await this.portalRequest("POST", `/api/sessions/${chat.id}/abort`, {});
  }

  /** What the chat shows, oldest first. A tool call is `{ kind: "call", name, status, input, output, details }`. */
  transcript(chat = this.chat) {
    return this.running.chats.transcript(chat.id).items();
  }

  /** Puts an ended call into the chat, as an old conversation holds it. */
  recordCall({ name, input = {}, output = "", details, status = "done" }, chat = this.chat) {
    const id = `old-${this.transcript(chat).length}`;
    this.running.chats.transcript(chat.id).put({ kind: "call", id, callId: id, name, status, input, output, details });
  }

  async close() {
    for (const stream of this.#streams) stream.close();
    try {
      await this.stop();
    } finally {
      this.model?.close();
      removeScratch(this.root);
    }
  }
}
