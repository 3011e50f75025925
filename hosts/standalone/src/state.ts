// What the host remembers between runs, in one file of its data folder.
import { randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import { isAlive } from "../../common/lock.mjs";
import { hostFiles } from "../../common/places.ts";
import type { Chat } from "./protocol.ts";
import { codeOf, messageOf } from "./errors.ts";

export type Installed = { path: string; enabled: boolean };
type Saved = {
  token: string;
  folders: string[];
  /** The folders that are known only because a file in them was opened. */
  forFiles: string[];
  chats: Chat[];
  packages: Installed[];
  /** The last port. A host in the background tries it first, since a browser is signed in to one port. */
  port?: number;
};

function read(file: string): Partial<Saved> {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8")) as Saved;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return {};
    throw new Error(`${file} cannot be read: ${messageOf(error)}`);
  }
}

/** Emits `change` whenever an open page should fetch the overview again. */
export class State extends EventEmitter {
  readonly saved: Saved;
  readonly #file: string;
  readonly #lock: string;

  constructor(readonly data: string) {
    super();
    this.setMaxListeners(0);
    fs.mkdirSync(data, { recursive: true, mode: 0o700 });
    this.#file = hostFiles(data).state;
    this.#lock = hostFiles(data).pid;
    const holder = fs.existsSync(this.#lock) ? Number(fs.readFileSync(this.#lock, "utf8")) : 0;
    // In a container every start can have the same process id.
    if (holder !== process.pid && isAlive(holder)) {
      const remedy = `Stop it, or choose another folder with --data. If it is no host, remove ${this.#lock}.`;
      throw new Error(`Process ${holder} is using ${data}. ${remedy}`);
    }
    const token = randomBytes(24).toString("base64url");
    this.saved = { token, folders: [], forFiles: [], chats: [], packages: [], ...read(this.#file) };
    fs.writeFileSync(this.#lock, String(process.pid));
    this.save();
  }

  update(change: Partial<Saved>) {
    Object.assign(this.saved, change);
    this.save();
  }

  save() {
    fs.writeFileSync(`${this.#file}.new`, JSON.stringify(this.saved, null, 2), { mode: 0o600, flush: true });
    fs.renameSync(`${this.#file}.new`, this.#file);
    this.emit("change");
  }

  close() {
    fs.rmSync(this.#lock, { force: true });
  }
}
