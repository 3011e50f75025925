// The built `pithagoras-docs` command in processes of its own, and the official MCP clients on it.
import "./environment.mjs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { eventually, PATIENCE_MS } from "./check.mjs";
import { manifest, PACKAGE } from "./package.mjs";
import { Project } from "./project.mjs";
import { request } from "./request.mjs";
import { makeScratch, removeScratch } from "./scratch.mjs";

export const BIN = path.join(PACKAGE, manifest.bin["pithagoras-docs"]);

/** Runs the command. With `input`, that is all of its standard input. */
export function start(args, { input, program = [process.execPath, BIN], ...options } = {}) {
  const child = spawn(program[0], [...program.slice(1), ...args], options);
  const command = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (command[name] += chunk));
  child.stdin.on("error", () => {});
  if (input !== undefined) child.stdin.end(input);
  command.ended = once(child, "close").then(([code]) => ({ code, stdout: command.stdout, stderr: command.stderr }));
  return command;
}

export const run = (args, options) => start(args, { input: "", ...options }).ended;

/** An MCP client of `pithagoras-docs mcp`. `older` takes the SDK that stops at the protocol 2025-11-25. */
export async function connectAgent(data, folder, { name = "Agent A", older, program = [process.execPath, BIN] } = {}) {
  const [command, ...args] = [...program, "mcp", folder, "--data", data];
  const transport = new (older ? OlderTransport : StdioClientTransport)({ command, args, env: process.env });
  const about = { name, version: "1.0.0" };
  const client = older ? new OlderClient(about) : new Client(about, { versionNegotiation: { mode: "auto" } });
  await client.connect(transport);
  // As every agent does. The newer protocol has no greeting, so this is where the server learns the name.
  await client.listTools();
  /** Gives the result's text, or throws it. */
  async function call(tool, input = {}, signal) {
    const [params, options] = [
      { name: tool, arguments: input },
      { signal, timeout: 2 * PATIENCE_MS },
    ];
    const { content, isError } = await client.callTool(params, ...(older ? [undefined] : []), options);
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  return { client, transport, call };
}

/** Runs the hook on one of Claude Code's events. Gives the reason if it blocks. */
export async function hook(data, event, tool, input, more = {}) {
  const sent = { session_id: "one", hook_event_name: event, tool_name: tool, tool_input: input, ...more };
  const { code, stdout, stderr } = await run(["hook", "--data", data], { input: JSON.stringify(sent) });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  if (stdout === "") return undefined;
  const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  assert.equal(permissionDecision, "deny");
  return permissionDecisionReason;
}

/** A plain folder of notes and a data folder, on which no host runs yet. All that is started here ends with `t`. */
export class Desk {
  #ends = [];

  constructor(t, files, { data = "data", program } = {}) {
    this.workspaces = makeScratch("command");
    this.data = path.join(this.workspaces, data);
    this.program = program;
    this.notes = new Project(this, "notes");
    Object.entries(files).forEach((file) => this.notes.write(...file));
    t.after(() => this.#close());
  }

  /** For `Project`. The host makes the chat. */
  addChat() {}

  /** The host's process id, if one runs. */
  get pid() {
    const file = path.join(this.data, "host.pid");
    return fs.existsSync(file) ? Number(fs.readFileSync(file, "utf8")) : undefined;
  }

  /** The running host's address and the person's cookie. */
  get login() {
    const { port, token } = JSON.parse(fs.readFileSync(path.join(this.data, "host.json"), "utf8"));
    return { origin: `http://127.0.0.1:${port}`, cookie: `documents-${port}=${token}` };
  }

  request(method, route, body) {
    const { origin, cookie } = this.login;
    return request(method, `${origin}/api/x/${manifest.name}${route}`, body, { cookie, connection: "close" });
  }

  start(args, options) {
    const command = start([...args, "--data", this.data], { cwd: this.notes.path, program: this.program, ...options });
    this.#ends.push(() => (command.child.kill("SIGKILL"), command.ended));
    return command;
  }

  run(args, options) {
    return this.start(args, { input: "", ...options }).ended;
  }

  /** `pithagoras-docs`, once it has printed its address. */
  async serve(...args) {
    const command = this.start(["--port", "0", ...args]);
    const printed = () => /http:\S+token=\S+(?=\s)/.exec(command.stdout)?.[0] ?? assert.fail(command.stderr);
    return Object.assign(command, { address: await eventually(printed) });
  }

  async agent(options) {
    const agent = await connectAgent(this.data, this.notes.path, { program: this.program, ...options });
    this.#ends.push(() => agent.client.close());
    return agent;
  }

  async #close() {
    await Promise.all(this.#ends.map((end) => end()));
    try {
      // One that a command has started in the background.
      if (this.pid) process.kill(this.pid, "SIGKILL");
    } catch {
      // It was among the killed.
    }
    removeScratch(this.workspaces);
  }
}
