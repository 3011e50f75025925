/** Calls over a socket, one line of JSON each way. They may overlap, and the caller can cancel one. */
import type { Socket } from "node:net";
import { readLines } from "./lines.ts";

/** Room for the largest body of a route, in base64. */
export const MESSAGE_BYTES = 72 << 20;

/** A server's methods. Each takes one JSON value. */
export type Methods<M> = { [Name in keyof M]: (params: never, signal: AbortSignal) => unknown };
type Message = { id?: number; method?: string; params?: unknown; cancel?: boolean };
type Reply = { id: number | null; result?: unknown; error?: string; stopping?: boolean };

/** The server is stopping, and the call did nothing. */
export class Stopping extends Error {}
/** The connection ended before the answer came. The call may have been carried out. */
export class Disconnected extends Error {}

export const isOutage = (error: unknown) => error instanceof Stopping || error instanceof Disconnected;

function send(socket: Socket, message: Message | Reply): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** The server's end of one connection. */
export class Responder<M extends Methods<M>> {
  /** Resolves when the client has gone and its last call has ended. */
  readonly finished: Promise<void>;
  readonly #running = new Map<AbortController, { id: number; done: Promise<void> }>();
  #stopping = false;

  constructor(
    private readonly socket: Socket,
    private readonly methods: M,
  ) {
    // A `close` follows.
    socket.on("error", () => {});
    this.finished = new Promise((resolve) => socket.once("close", resolve)).then(() => this.#cancelAll());
    readLines(socket, MESSAGE_BYTES, {
      line: (line) => this.#receive(line),
      tooLong: () => send(socket, { id: null, error: `A message can be at most ${MESSAGE_BYTES >> 20} MB.` }),
    });
  }

  /** Refuses new calls, cancels and answers the running ones, and ends the connection. */
  async stop(): Promise<void> {
    this.#stopping = true;
    await this.#cancelAll();
    this.socket.destroySoon();
  }

  async #cancelAll(): Promise<void> {
    for (const call of this.#running.keys()) call.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  #receive(line: string): void {
    let message: Message | null;
    try {
      message = JSON.parse(line);
    } catch {
      return send(this.socket, { id: null, error: "The message is not JSON." });
    }
    const { id, method, params, cancel } = message ?? {};
    if (typeof id !== "number") return send(this.socket, { id: null, error: "The message has no id." });
    if (cancel) return this.#running.forEach((running, call) => running.id === id && call.abort());
    const call = new AbortController();
    const done = this.#answer(method, params, call.signal).then((reply) => {
      this.#running.delete(call);
      send(this.socket, { id, ...reply });
    });
    this.#running.set(call, { id, done });
  }

  async #answer(method: unknown, params: unknown, signal: AbortSignal): Promise<Omit<Reply, "id">> {
    try {
      if (this.#stopping) throw new Stopping("The host is stopping.");
      if (typeof method !== "string" || !Object.hasOwn(this.methods, method)) throw new Error("There is no such call.");
      return { result: await this.methods[method as keyof M](params as never, signal) };
    } catch (error) {
      return { error: (error as Error).message, stopping: error instanceof Stopping };
    }
  }
}

/** The client's end. */
export class Caller<M extends Methods<M>> {
  readonly closed: Promise<void>;
  readonly #waiting = new Map<number | null, (reply?: Reply) => void>();
  #lastId = 0;

  constructor(private readonly socket: Socket) {
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => socket.once("close", () => resolve()));
    void this.closed.then(() => this.#waiting.forEach((settle) => settle()));
    const line = (text: string) => {
      try {
        const reply = JSON.parse(text) as Reply;
        this.#waiting.get(reply.id)?.(reply);
      } catch {
        socket.destroy();
      }
    };
    // An answer has no limit: it is as large as what was asked for.
    readLines(socket, Infinity, { line, tooLong: () => {} });
  }

  call<Name extends keyof M & string>(method: Name, params: Parameters<M[Name]>[0], signal?: AbortSignal) {
    return new Promise<Awaited<ReturnType<M[Name]>>>((resolve, reject) => {
      if (!this.socket.writable) return reject(new Stopping("The host has stopped."));
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      const cancel = () => send(this.socket, { id, cancel: true });
      signal?.addEventListener("abort", cancel);
      this.#waiting.set(id, (reply) => {
        this.#waiting.delete(id);
        signal?.removeEventListener("abort", cancel);
        if (!reply) reject(new Disconnected("The host stopped during the call, which may have been carried out."));
        else if (reply.error !== undefined) reject(new (reply.stopping ? Stopping : Error)(reply.error));
        else resolve(reply.result as never);
      });
      send(this.socket, { id, method, params });
    });
  }

  close(): void {
    this.socket.destroy();
  }
}
