// Puts the standalone host together.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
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
  /** pi's settings, in place of the user's own. */
  agentDir?: string;
  serverOptions?: object;
  log(line: string): void;
};

export async function startHost(options: HostOptions) {
  const { data, agentDir, serverOptions, later, log } = options;
  const state = new State(data);
  const folders = new Folders(state);
  const chats = new Chats(state, folders);
  const agents = new Agents({ state, chats, agentDir, log, factories: () => extensions.factories() });
  const parts = { data, chats, folders, agents, serverOptions, log };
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

  try {
    for (const folder of options.folders) chats.openFolder(folder);
    for (const home of options.packages) await extensions.install(home, "first");
    if (options.packages.length === 0) await extensions.sync();
    await once(server.listen(options.port, "127.0.0.1"), "listening");
  } catch (error) {
    await close();
    throw error;
  }

  const { port } = server.address() as AddressInfo;
  const { token } = state.saved;
  const api = apiRoutes({ ...parts, state, extensions, later });
  server.on("request", express().disable("x-powered-by").use(guard(port, token)).use("/api", api).use(shellRoutes()));
  const origin = `http://127.0.0.1:${port}`;
  const cookie = { name: cookieName(port), value: token };
  return { origin, address: `${origin}/?token=${token}`, cookie, folders, chats, agents, extensions, close };
}
