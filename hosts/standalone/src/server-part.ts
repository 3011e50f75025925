// One run of a package's server part, and the `portal` that it is given.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import express from "express";
import type { Agents, Factory } from "./agents.ts";
import type { Chats } from "./chats.ts";
import { makeFiles } from "./files.ts";
import type { Folders } from "./folders.ts";
import { within } from "./timeout.ts";
import { revisionOf } from "./manifest.ts";
import { messageOf } from "./errors.ts";

const START_SECONDS = 15;
const STOP_SECONDS = 5;

export type HostParts = {
  data: string;
  chats: Chats;
  folders: Folders;
  agents: Agents;
  /** Where the page is served. */
  origin: string;
  /** The server part's second argument. The portal passes none; tests shorten waits with it. */
  serverOptions?: object;
  log(line: string): void;
};

type Entry = { default(portal: object, options?: object): unknown };

export class ServerPart {
  readonly router = express.Router();
  readonly factories: Factory[] = [];
  readonly revision: string;
  #stop: unknown;

  constructor(
    readonly name: string,
    readonly entry: string,
    private readonly host: HostParts,
  ) {
    this.revision = revisionOf(entry);
  }

  async start() {
    const run = async () => {
      const entry = (await import(`${pathToFileURL(this.entry).href}?v=${this.revision}`)) as Entry;
      const { serverOptions } = this.host;
      return serverOptions ? entry.default(this.#portal(), serverOptions) : entry.default(this.#portal());
    };
    try {
      this.#stop = await within(START_SECONDS, "Starting", run());
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  async stop() {
    try {
      if (typeof this.#stop === "function") await within(STOP_SECONDS, "Stopping", this.#stop());
    } catch (error) {
      this.#log(messageOf(error));
    }
  }

  #log(text: string) {
    this.host.log(`[extension ${this.name}] ${text}`);
  }

  /** A factory's failure is logged, and goes no further. */
  #extend(factory: Factory) {
    const report = (error: unknown) => this.#log(messageOf(error));
    this.factories.push((pi, chat) => void new Promise((resolve) => resolve(factory(pi, chat))).catch(report));
  }

  #portal() {
    const { data, origin, chats, folders, agents } = this.host;
    const worksIn = (real: string) => chats.list().find(({ workspace }) => workspace === real);
    return {
      version: 1,
      extension: this.name,
      executor: "host",
      // No portal has this. The socket for outside agents needs no switch here.
      standalone: { origin },
      log: (text: string) => this.#log(text),
      router: this.router,
      http: { json: express.json, raw: express.raw, text: express.text },
      dataDir: () => {
        const dir = path.join(data, "extension-data", encodeURIComponent(this.name));
        fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
        return dir;
      },
      sandbox: { on: () => false },
      files: makeFiles(),
      folders: {
        list: () => folders.list().map((folder) => ({ path: folder, name: path.basename(folder), kind: "project" })),
      },
      chats: {
        get: (id: string) => chats.get(id),
        list: () => chats.list(),
        folder: (id: string) => chats.folder(id),
        // One chat stands for each agent, and there is one agent.
        inFolder: (real: string) => [worksIn(real) ?? []].flat(),
        extend: (factory: Factory) => this.#extend(factory),
        tell: (id: string, message: unknown) => agents.tell(id, this.name, message),
      },
    };
  }
}
