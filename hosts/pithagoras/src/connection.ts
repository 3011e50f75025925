/** One running plugin, as promises and typed messages. */
import { messageOf } from "./errors.ts";
import { Delivery, type PluginInstance, type PluginLibrary } from "./native.ts";
import type { Answer, Batch, Call, Emit, HostError, Served, Start } from "./protocol.ts";

export type Outcome = { Ok: Served } | { Err: HostError };

interface Host {
  /** Never rejects. */
  serve(batch: Batch, parts: Buffer[]): Promise<{ outcomes: Outcome[]; parts: Uint8Array[] }>;
  emit(emit: Emit): void;
  log(line: string): void;
}

interface Reply {
  head: string;
  parts: Buffer[];
}

type AnswerType<C extends Call> = C["type"] extends "clientToolCall" ? "toolCall" : C["type"];
type ValueOf<C extends Call> = Extract<Answer, { type: AnswerType<C> }> extends { value: infer V } ? V : never;

/** JSON that Rust can read: a title that was cut inside an emoji holds a lone surrogate, which its strings cannot. */
function toHead(value: unknown): string {
  const head = JSON.stringify(value);
  if (!head.includes("\\ud")) return head;
  return JSON.stringify(value, (_key, part) => (typeof part === "string" ? part.toWellFormed() : part));
}

export class Connection {
  /** True from the moment a stop begins. Calls are refused from then on. */
  stopping = false;
  readonly #host: Host;
  readonly #instance: PluginInstance;
  readonly #waiting = new Map<number, { resolve(reply: Reply): void; reject(error: Error): void }>();
  /** The loader's queue keeps no process alive, so this does, for as long as an answer is due. */
  readonly #keepAlive: NodeJS.Timeout;
  #lastId = 0;

  constructor(library: PluginLibrary, start: Start, host: Host) {
    this.#host = host;
    this.#instance = library.start(toHead(start), (delivery, id, head, parts) => {
      try {
        this.#receive(delivery, id, head, parts);
      } catch (error) {
        this.report("A message from the plugin", error);
      }
    });
    this.#keepAlive = setInterval(() => {}, 2 ** 30).unref();
  }

  async call<C extends Call>(call: C, ...bytes: Uint8Array[]): Promise<{ value: ValueOf<C>; parts: Buffer[] }> {
    const { head, parts } = await this.#ask((id) => this.#instance.call(id, toHead(call), bytes));
    return { value: JSON.parse(head).value, parts };
  }

  /** Resolves when the running calls have finished and the plugin's threads have ended. */
  async stop(): Promise<void> {
    this.stopping = true;
    try {
      await this.#ask((id) => this.#instance.stop(id));
    } finally {
      clearInterval(this.#keepAlive);
      this.#instance.release();
    }
  }

  /** Logs a failure that has nobody else to tell. Never throws. */
  report(what: string, error: unknown): void {
    try {
      this.#host.log(`${what} failed: ${messageOf(error)}`);
    } catch {
      // An exception from here would be uncaught, and end the portal.
    }
  }

  #ask(send: (id: number) => void): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const id = (this.#lastId = (this.#lastId + 1) >>> 0);
      send(id);
      this.#waiting.set(id, { resolve, reject });
      this.#keepAlive.ref();
    });
  }

  #receive(delivery: number, id: number, head: string, parts: Buffer[]): void {
    if (delivery === Delivery.emit) return this.#host.emit(JSON.parse(head));
    if (delivery === Delivery.batch) return void this.#serve(id, head, parts);
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#keepAlive.unref();
    if (delivery === Delivery.answer) waiting?.resolve({ head, parts });
    else waiting?.reject(new Error(head));
  }

  async #serve(id: number, head: string, parts: Buffer[]): Promise<void> {
    try {
      const served = await this.#host.serve(JSON.parse(head), parts);
      this.#instance.answer(id, toHead(served.outcomes), served.parts);
    } catch (error) {
      // After a stop, the task that asked is gone.
      if (!this.stopping) this.report("Answering the plugin", error);
    }
  }
}
