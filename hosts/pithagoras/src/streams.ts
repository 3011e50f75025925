/** Writes server-sent event streams. */
import type { ServerResponse } from "node:http";
import type { Emit, StreamId } from "./protocol.ts";

const HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-cache, no-transform",
  Connection: "keep-alive",
  "X-Accel-Buffering": "no",
};
const RETRY_MS = 2000;
/** A client this far behind is not reading. Dropping it loses nothing: it reconnects and is told where things stand. */
const MAX_UNREAD_BYTES = 1 << 20;

type Event = Extract<Emit, { type: "event" }>;

/** Every line gets its field's name, so no value can begin a field of its own. */
const field = (name: string, value: string) => `${name}: ${value.replace(/\r\n?|\n/g, `\n${name}: `)}\n`;
const frame = ({ event, id, data }: Event) =>
  `${field("event", event)}${id === null ? "" : field("id", id)}${field("data", data)}\n`;

function write(response: ServerResponse, text: string): void {
  // A write after the portal has ended the response would be an uncaught error.
  if (response.writableEnded) return;
  if (response.writableLength > MAX_UNREAD_BYTES) response.destroy();
  else response.write(text);
}

export class Streams {
  /** Events that came before their route's answer. */
  readonly #early = new Map<StreamId, string>();
  readonly #open = new Map<StreamId, { response: ServerResponse; ping?: NodeJS.Timeout }>();
  readonly #pingMs: number;
  #lastId = 0;
  #ended = false;

  constructor(pingMs: number) {
    this.#pingMs = pingMs;
  }

  /** An id for a request that may turn out to be a stream. Follow it with `open` or `forget`. */
  reserve(): StreamId {
    this.#early.set(++this.#lastId, "");
    return this.#lastId;
  }

  forget(id: StreamId): void {
    this.#early.delete(id);
    clearInterval(this.#open.get(id)?.ping);
    this.#open.delete(id);
  }

  /** `closed` is called once, at once if the client has left already. */
  open(id: StreamId, response: ServerResponse, closed: () => void): void {
    const opening = `retry: ${RETRY_MS}\n\n${this.#early.get(id)}`;
    this.forget(id);
    if (response.destroyed || response.socket?.destroyed) return closed();
    response.writeHead(200, HEADERS).write(opening);
    if (this.#ended || response.req.method === "HEAD") {
      response.end();
      return closed();
    }
    const ping = this.#pingMs > 0 ? setInterval(() => write(response, ": ping\n\n"), this.#pingMs) : undefined;
    this.#open.set(id, { response, ping });
    response.once("close", () => {
      this.forget(id);
      closed();
    });
  }

  send(event: Event): void {
    const open = this.#open.get(event.stream);
    const early = this.#early.get(event.stream);
    if (open) write(open.response, frame(event));
    else if (early !== undefined) this.#early.set(event.stream, early + frame(event));
  }

  endAll(): void {
    this.#ended = true;
    for (const [id, { response }] of this.#open) {
      this.forget(id);
      // An end would wait for ever behind bytes that the client does not take.
      if (response.writableNeedDrain) response.destroy();
      else response.end();
    }
  }
}
