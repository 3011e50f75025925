/** Serves the programs that connect to the socket: outside agents, their hooks, and the command. */
import { createHash } from "node:crypto";
import type { Socket } from "node:net";
import type { AgentCalls, RouteCall } from "../../../common/agent-calls.ts";
import { innermost, isWithin } from "../../../common/places.ts";
import { Responder, Stopping } from "../../../common/rpc.ts";
import { prepareArguments } from "../arguments.ts";
import type { Connection } from "../connection.ts";
import type { Portal } from "../portal.ts";
import type { Client, ClientEvent, Manifest } from "../protocol.ts";

const FOLDER_ROUTES = "/folders/:folder";
/** A cancel can overtake its call on the way into the plugin, so it is repeated until the call has ended. */
const CANCEL_AGAIN_MS = 100;

interface Joined {
  client: Client;
  session: string;
  connections: number;
}

const hash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const letters = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

export class Clients {
  readonly #responders = new Set<Responder<AgentCalls>>();
  readonly #joined = new Map<string, Joined>();
  #stopping = false;

  constructor(
    private readonly portal: Portal,
    private readonly manifest: Manifest,
    private readonly plugin: Connection,
    /** Where the portal's pages are, such as `http://127.0.0.1:4870`. */
    private readonly origin: string,
  ) {}

  accept(socket: Socket): void {
    let opened: { folder: string; path: string } | undefined;
    let joined: Joined | undefined;
    const folder = () => this.#allowed(opened?.folder);
    const chat = () => {
      if (!folder() || !joined) throw new Error("The connection has not said which agent it is.");
      return joined.client.id;
    };
    const responder = new Responder<AgentCalls>(socket, {
      open: ({ path, within }) => {
        if (opened) throw new Error("The connection has its folder.");
        opened = { folder: this.#folderAt(path, within), path };
        return { folder: opened.folder, tools: this.manifest.tools };
      },
      join: async ({ name, session, hook = false }) => {
        if (!opened || joined) throw new Error("A connection joins once, after it has opened a folder.");
        if (typeof name !== "string" || typeof session !== "string") throw new Error("An agent needs a name.");
        joined = (hook && this.#agentOfHook(name, session, opened.path)) || this.#agent(name, session, opened.folder);
        joined.connections++;
        joined.client.listed ||= !hook;
        await this.#tell({ kind: "joined", client: joined.client });
      },
      tool: ({ name, args }, signal) => this.#tool(chat(), name, args, signal),
      before: async ({ call, change }) =>
        (await this.plugin.call({ type: "clientToolCall", call: { ...call, chat: chat() }, change })).value,
      after: async ({ call, isError }) =>
        void (await this.plugin.call({ type: "toolResult", call: { ...call, chat: chat() }, isError })),
      route: (call) => this.#route(folder(), call),
    });
    this.#responders.add(responder);
    void responder.finished.then(() => {
      this.#responders.delete(responder);
      if (!joined || --joined.connections > 0) return;
      this.#joined.delete(joined.client.id);
      return this.#tell({ kind: "left", id: joined.client.id });
    });
  }

  /** Answers the calls that are running, and ends every connection. */
  async stop(): Promise<void> {
    this.#stopping = true;
    await Promise.all([...this.#responders].map((responder) => responder.stop()));
  }

  #hasChat(folder: string): boolean {
    return this.portal.chats.inFolder(folder).length > 0;
  }

  #folderAt(path: string, within = false): string {
    const around = within ? this.portal.folders.list().map((folder) => folder.path) : [path];
    const folder = innermost(
      around.filter((each) => isWithin(each, path) && this.#hasChat(each)),
      path,
    );
    if (!folder) throw new Error(`No chat works in ${within ? "a folder that holds " : ""}${path}: start one there.`);
    return folder;
  }

  /** Both can change at any time, so each call asks. */
  #allowed(folder?: string): string {
    if (folder === undefined) throw new Error("The connection has not opened a folder.");
    if (this.portal.sandbox.on()) throw new Error("Outside agents are kept out while the portal's sandbox is on.");
    return this.#folderAt(folder);
  }

  #agent(name: string, session: string, folder: string): Joined {
    const id = `client-${hash(JSON.stringify([name, session, folder]))}`;
    const client = { id, name, folder, origin: this.origin, listed: false };
    const joined = this.#joined.get(id) ?? { client, session, connections: 0 };
    this.#joined.set(id, joined);
    return joined;
  }

  /** A hook is another process of an agent that may be connected: the one with its session, or the only one. */
  #agentOfHook(name: string, session: string, file: string): Joined | undefined {
    const alike = [...this.#joined.values()].filter(
      ({ client }) => client.listed && letters(client.name) === letters(name) && isWithin(client.folder, file),
    );
    return alike.length === 1 ? alike[0] : alike.find((joined) => joined.session === session);
  }

  async #tell(event: ClientEvent): Promise<void> {
    if (this.plugin.stopping) return;
    await this.plugin.call({ type: "client", event }).catch((error) => this.plugin.report("A client's news", error));
  }

  async #tool(chat: string, name: string, args: unknown, signal: AbortSignal) {
    const tool = this.manifest.tools.find((each) => each.name === name);
    if (!tool) throw new Error("There is no such tool.");
    const params = Buffer.from(JSON.stringify(prepareArguments(tool.parameters, args ?? {})));
    let timer: NodeJS.Timeout | undefined;
    const cancel = () => {
      void this.#tell({ kind: "cancelled", id: chat });
      timer = setTimeout(cancel, CANCEL_AGAIN_MS);
    };
    // A call that writes always runs to its end.
    if (!tool.sequential) signal.addEventListener("abort", cancel);
    try {
      const { value } = await this.plugin.call({ type: "tool", name, chat }, params).catch((error) => {
        this.plugin.report(`The tool ${name}`, error);
        throw new Error(`${name} failed unexpectedly. The host's log says why.`);
      });
      if (this.#stopping && !tool.sequential && value.kind === "refused") throw new Stopping("The host is stopping.");
      return value;
    } finally {
      signal.removeEventListener("abort", cancel);
      clearTimeout(timer);
    }
  }

  /** Only the routes of the connection's own folder. */
  async #route(folder: string, { method, path, params, query = {}, body = "" }: RouteCall) {
    const route = this.manifest.routes.find((each) => each.method === method && each.path === FOLDER_ROUTES + path);
    if (!route) throw new Error("The running plugin has no such route: it may be an older one.");
    const bytes = Buffer.from(body, "base64");
    const limit = route.body.type === "none" ? 0 : route.body.limit;
    if (bytes.length > limit) throw new Error(`That is more than the ${limit} bytes that the route takes.`);
    // No request of the portal's has the stream 0, so its events go nowhere.
    const request = { name: route.name, params: { ...params, folder: hash(folder) }, query, stream: 0 };
    const { value, parts } = await this.plugin.call({ type: "route", ...request }, bytes);
    if (value.kind === "whole") return { status: value.status, body: parts[0]?.toString("base64") ?? "" };
    await this.plugin.call({ type: "streamClosed", stream: 0 });
    throw new Error("A stream cannot be read through the socket.");
  }
}
