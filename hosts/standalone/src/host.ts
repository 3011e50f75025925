// Puts the standalone host together.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import express from "express";
import { cookieName, guard } from "./access.ts";
import { Agents } from "./agents.ts";
import { Chats } from "./chats.ts";
import { Extensions } from "./extensions.ts";
import { Folders } from "./folders.ts";
import { apiRoutes } from "./routes/index.ts";
import { shellRoutes } from "./shell.ts";
import { State } from "./state.ts";

type HostOptions = {
  data: string;
  /** 0 takes a free one. */
  port: number;
  folders: string[];
  packages: string[];
  /** Offer the page the members that later portals have. */
  later: boolean;
  /** Started by another command, and for as long as it is used. Any port will do then. */
  background?: boolean;
  /** pi's settings, in place of the user's own. */
  agentDir?: string;
  serverOptions?: object;
  log(line: string): void;
};

export type Host = Awaited<ReturnType<typeof startHost>>;

async function listen(server: http.Server, [port, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (others.length === 0) throw error;
    return listen(server, others);
  }
}

export async function startHost(options: HostOptions) {
  const { data, agentDir, serverOptions, later, background = false, log } = options;
  const state = new State(data);
  const folders = new Folders(state);
  const chats = new Chats(state, folders);
  const agents = new Agents({ state, chats, agentDir, log, factories: () => extensions.factories() });
  const parts = { data, chats, folders, agents, serverOptions, log, origin: "" };
  const extensions: Extensions = new Extensions(state, parts);
  // Longer than a client keeps an idle connection, so that none is closed while it is being reused.
  const server = http.createServer({ keepAliveTimeout: 120_000 });

  async function close() {
    server.close();
    try {
      await agents.close();
    } finally {
      // Connections go first, so that an open page takes this for an outage and not for a removed extension.
      server.closeAllConnections();
      await extensions.close();
      state.close();
    }
  }

  async function start() {
    const port = await listen(server, background ? [state.saved.port ?? options.port, 0] : [options.port]);
    state.update({ port });
    parts.origin = `http://127.0.0.1:${port}`;
    for (const folder of options.folders) chats.openFolder(folder);
    for (const home of options.packages) await extensions.install(home, "first");
    if (options.packages.length === 0) await extensions.sync();
    const api = apiRoutes({ ...parts, state, extensions, later, background });
    const app = express().disable("x-powered-by").use(guard(port, token)).use("/api", api).use(shellRoutes());
    return { port, app };
  }

  const { token } = state.saved;
  const started = start();
  // An open page would take an answer from before the extensions run for their removal.
  server.on("request", (req, res) => void started.then(({ app }) => app(req, res), res.destroy.bind(res)));
  const { port } = await started.catch(async (error) => {
    await close();
    throw error;
  });
  const { origin } = parts;
  const cookie = { name: cookieName(port), value: token };

  /** Calls a route as the person. Not by `fetch`, which is slow to load and may be set to use a proxy. */
  async function request(method: string, route: string, body?: object) {
    const headers = { cookie: `${cookie.name}=${token}`, "content-type": "application/json" };
    const sent = http.request(origin + route, { method, headers, agent: false }).end(JSON.stringify(body));
    const [response] = (await once(sent, "response")) as [http.IncomingMessage];
    return { status: response.statusCode ?? 500, text: await text(response) };
  }

  const address = `${origin}/?token=${token}`;
  return { server, port, origin, address, cookie, state, folders, chats, agents, extensions, request, close };
}
