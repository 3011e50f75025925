/**
 * MCP's transport on standard input and output. The SDK's own passes over a broken message in silence, and closes at one
 * that is too large. This one answers both with an error, and goes on.
 */
import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server";
import { readLines } from "../common/lines.ts";

/** A text of 1 MB can be six times that as JSON. */
const MESSAGE_BYTES = 8 << 20;
const ID = String.raw`"id"\s*:\s*(0|-?[1-9]\d{0,14}|"[\w.:-]*")`;
/** Clients put a request's id before its parameters or after them. */
const ID_IN_HEAD = new RegExp(String.raw`^\s*\{[^{]*?${ID}`);
const ID_IN_TAIL = new RegExp(String.raw`${ID}[^}]*\}\s*$`);

export class Stdio implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Resolves when the input has ended. */
  readonly ended = new Promise<void>((resolve) => {
    process.stdin.once("end", resolve).on("error", () => resolve());
    process.stdout.on("error", () => resolve());
  });
  readonly #unanswered = new Set<unknown>();
  #answered?: () => void;

  /** `seen` gets each message before the server does. */
  constructor(private readonly seen: (message: JSONRPCMessage) => void) {}

  async start(): Promise<void> {
    readLines(process.stdin, MESSAGE_BYTES, {
      line: (line) => this.#receive(line),
      tooLong: (head, tail) => {
        const id = (ID_IN_HEAD.exec(head) ?? ID_IN_TAIL.exec(tail))?.[1] ?? "null";
        const why = `A message can be at most ${MESSAGE_BYTES >> 20} MB. Nothing was done.`;
        this.#refuse(JSON.parse(id), ProtocolErrorCode.InvalidRequest, why);
      },
    });
  }

  send(message: object): Promise<void> {
    return new Promise((resolve) =>
      process.stdout.write(`${JSON.stringify(message)}\n`, () => {
        if ("id" in message && !("method" in message)) this.#settle(message.id);
        resolve();
      }),
    );
  }

  /** Resolves when every request has its answer. */
  answered(): Promise<void> {
    return new Promise((resolve) => (this.#unanswered.size === 0 ? resolve() : (this.#answered = resolve)));
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  #receive(line: string): void {
    let json, message;
    try {
      json = JSON.parse(line);
    } catch {
      return this.#refuse(null, ProtocolErrorCode.ParseError, "The message is not JSON.");
    }
    try {
      message = parseJSONRPCMessage(json);
    } catch {
      const id = ["string", "number"].includes(typeof json?.id) ? json.id : null;
      return this.#refuse(id, ProtocolErrorCode.InvalidRequest, "The message is not one of JSON-RPC 2.0.");
    }
    if ("method" in message && "id" in message) this.#unanswered.add(message.id);
    if ("method" in message && message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    this.seen(message);
    this.onmessage?.(message);
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    if (this.#unanswered.size === 0) this.#answered?.();
  }

  /** MCP leaves out an id that is not known, where JSON-RPC has null. */
  #refuse(id: RequestId | null, code: number, message: string): void {
    void this.send({ jsonrpc: "2.0", id: id ?? undefined, error: { code, message } });
  }
}
