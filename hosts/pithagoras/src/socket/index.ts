/** The socket for outside agents. The standalone host always has it; a portal, once the person has switched it on. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { socketFiles } from "../../../common/places.ts";
import { listen } from "../../../common/unix-socket.ts";
import type { Connection } from "../connection.ts";
import { messageOf } from "../errors.ts";
import type { Portal } from "../portal.ts";
import type { Manifest } from "../protocol.ts";
import { Clients } from "./clients.ts";

/** The value at `key` of a JSON object, if it is one. */
function field(json: unknown, key: string): unknown {
  try {
    return JSON.parse(String(json))[key];
  } catch {
    return undefined;
  }
}

const originIn = (json: unknown) => {
  const origin = field(json, "origin");
  return typeof origin === "string" && /^https?:/.test(origin) && URL.canParse(origin) ? new URL(origin).origin : "";
};

function writeWhole(file: string, value: unknown): void {
  fs.writeFileSync(`${file}.new`, JSON.stringify(value));
  fs.renameSync(`${file}.new`, file);
}

export class AgentSocket {
  readonly #files;
  #open: { clients: Clients; close(): void } | undefined;
  /** Opening and closing take turns. */
  #turn: Promise<unknown> = Promise.resolve();
  #stopped = false;

  constructor(
    private readonly portal: Portal,
    dataDir: string,
    private readonly manifest: Manifest,
    private readonly plugin: Connection,
  ) {
    this.#files = socketFiles(dataDir);
  }

  /** Registers the switch's routes, and listens if it is on. Never rejects: the rest works without the socket. */
  start(): Promise<unknown> {
    const { router, http, standalone } = this.portal;
    router.get("/socket", (_request, response) => response.set("Cache-Control", "no-store").json(this.#status()));
    router.put("/socket", http.raw({ type: "application/json", limit: 4096 }), async (request, response) => {
      const on = field(request.body, "on");
      if (typeof on !== "boolean") return response.status(400).json({ error: "on has to be true or false." });
      if (standalone) return response.status(409).json({ error: "This host's socket is always on." });
      try {
        await this.#inTurn(() => (on ? this.#switchOn(originIn(request.body)) : this.#switchOff()));
        response.json(this.#status());
      } catch (error) {
        response.status(500).json({ error: `The socket could not be switched: ${messageOf(error)}` });
      }
    });
    return this.#inTurn(async () => {
      const { switchedOn } = this.#files;
      if (standalone) await this.#listen(standalone.origin);
      else if (fs.existsSync(switchedOn)) await this.#listen(originIn(fs.readFileSync(switchedOn)));
    }).catch((error) => this.plugin.report("Opening the socket for outside agents", error));
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#inTurn(() => this.#close());
  }

  #status() {
    return {
      on: this.#open !== undefined,
      switchable: !this.portal.standalone,
      program: fileURLToPath(new URL("command/bin.cjs", import.meta.url)),
      data: path.resolve(this.portal.dataDir(), "../.."),
    };
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#turn = this.#turn.then(work, work));
  }

  async #switchOn(origin: string): Promise<void> {
    await this.#listen(origin);
    writeWhole(this.#files.switchedOn, { origin });
  }

  #switchOff(): Promise<void> {
    fs.rmSync(this.#files.switchedOn, { force: true });
    return this.#close();
  }

  async #listen(origin: string): Promise<void> {
    if (this.#open || this.#stopped) return;
    const { folder, hooks, socket } = this.#files;
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeWhole(hooks, this.manifest.hooks);
    const clients = new Clients(this.portal, this.manifest, this.plugin, origin);
    this.#open = { clients, close: await listen(socket, (connection) => clients.accept(connection)) };
  }

  async #close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    open?.close();
    await open?.clients.stop();
  }
}
