// What a chat shows. pi keeps its own record, which is what the model reads.
import { EventEmitter } from "node:events";
import fs from "node:fs";
import path from "node:path";
import type { Item } from "./protocol.ts";

/** The portal renews what is being written a few times a second. */
const RENEW_MS = 200;

type Removal = { kind: "removed"; id: string };

/** Emits `item` for each new or changed item, and `removed` when one goes. */
export class Transcript extends EventEmitter {
  readonly #items = new Map<string, Item>();
  readonly #drafts = new Set<string>();
  #timer?: NodeJS.Timeout;

  constructor(readonly file: string) {
    super();
    this.setMaxListeners(0);
    for (const line of fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : []) {
      try {
        const item = JSON.parse(line) as Item | Removal;
        if (item.kind === "removed") this.#items.delete(item.id);
        // pi's queue ended with the last process.
        else this.#items.set(item.id, item.kind === "waiting" ? { ...item, kind: "unsent" } : item);
      } catch {
        // An empty line, or one that a crash cut off.
      }
    }
  }

  items() {
    return [...this.#items.values()];
  }

  /** Shows an item that is still growing. */
  draft(item: Item) {
    this.#items.set(item.id, item);
    this.#drafts.add(item.id);
    this.#timer ??= setTimeout(() => this.#showDrafts(), RENEW_MS).unref();
  }

  /** Shows an item at once, and keeps it. */
  put(item: Item) {
    this.#showDrafts();
    this.#items.set(item.id, item);
    this.emit("item", item);
    this.#append(item);
  }

  /** Whether there was such an item. */
  remove(id: string) {
    if (!this.#items.delete(id)) return false;
    this.emit("removed", id);
    this.#append({ kind: "removed", id });
    return true;
  }

  #append(item: Item | Removal) {
    fs.mkdirSync(path.dirname(this.file), { recursive: true });
    fs.appendFileSync(this.file, `\n${JSON.stringify(item)}`);
  }

  #showDrafts() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const id of this.#drafts) this.emit("item", this.#items.get(id));
    this.#drafts.clear();
  }
}
