/** An agent's connection to the plugin, which outlasts restarts of the host. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Disconnected, isOutage } from "../common/rpc.ts";
import type { Tool, ToolAnswer } from "../pithagoras/src/protocol.ts";
import { link, type Link, type Target } from "./link.ts";

const RECONNECT_MS = 500;
/** How long a call that a stop has cut off waits for the host, which may be a portal that restarts. */
const RESTART_MS = 15_000;

type Joined = Link & { joined?: Promise<void> };

export class Session {
  /** Claude Code gives its hooks the same id, so the host knows both for one agent. */
  readonly #id = process.env.CLAUDE_CODE_SESSION_ID ?? randomUUID();
  #name?: string;
  #link?: Joined;
  /** Connections are made one at a time. */
  #turn: Promise<unknown> = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(private readonly target: Target) {}

  async tools(): Promise<Tool[]> {
    return (await this.#connected(true)).tools;
  }

  /** From now on the page shows the agent. Only the first name counts. */
  introduce(name: string): void {
    if (this.#name !== undefined) return;
    this.#name = name;
    this.#reconnect();
  }

  async call(tool: Tool, args: unknown, signal: AbortSignal): Promise<ToolAnswer> {
    this.#name ??= "MCP client";
    for (let deadline = 0; ;) {
      let plugin;
      try {
        ({ plugin } = await this.#connected(true));
        return await plugin.call("tool", { name: tool.name, args }, signal);
      } catch (error) {
        if (isOutage(error)) deadline ||= Date.now() + RESTART_MS;
        const mayHaveWritten = plugin && error instanceof Disconnected && tool.sequential;
        if (mayHaveWritten) throw new Error(`${error.message} Read before you repeat it.`, { cause: error });
        if (signal.aborted || (plugin ? !isOutage(error) : Date.now() > deadline)) throw error;
        if (plugin) deadline = Date.now() + RESTART_MS;
        // A host that stops answers the calls that it has begun, and then ends the connection.
        await (plugin?.closed ?? sleep(RECONNECT_MS));
      }
    }
  }

  /** Only a call starts a host. Meanwhile this looks for one that the person starts. */
  #reconnect(): void {
    clearTimeout(this.#timer);
    this.#connected(false).catch(() => this.#reconnectSoon());
  }

  #reconnectSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(), RECONNECT_MS).unref();
  }

  #connected(starts: boolean): Promise<Link> {
    const connect = async () => {
      const current: Joined = (this.#link ??= await this.#open(starts));
      if (this.#name !== undefined) {
        await (current.joined ??= current.plugin.call("join", { name: this.#name, session: this.#id }));
      }
      return current;
    };
    return (this.#turn = this.#turn.then(connect, connect));
  }

  async #open(starts: boolean): Promise<Link> {
    const opened = await link(this.target, { starts });
    void opened.plugin.closed.then(() => {
      this.#link = undefined;
      this.#reconnectSoon();
    });
    return opened;
  }
}
