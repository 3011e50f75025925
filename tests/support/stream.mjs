// A reader of server-sent events.
import assert from "node:assert/strict";
import http from "node:http";
import { eventually } from "./check.mjs";

export class Stream {
  /** Each `{ event, id, data }` so far; `id` is undefined for a message without one. */
  events = [];
  comments = 0;
  ended = false;
  #taken = new Map();

  static open(url, headers) {
    return new Promise((resolve, reject) => {
      const request = http.get(url, { agent: false, headers }, (response) => resolve(new Stream(request, response)));
      request.on("error", reject);
    });
  }

  constructor(request, response) {
    this.status = response.statusCode;
    this.headers = response.headers;
    this.close = () => request.destroy();
    let rest = "";
    response.setEncoding("utf8");
    response.on("error", () => {});
    response.on("close", () => (this.ended = true));
    response.on("data", (chunk) => {
      const blocks = (rest + chunk).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) this.#read(block);
    });
  }

  #read(block) {
    const fields = {};
    for (const line of block.split("\n")) {
      const [, name, value] = /^([^:]*):? ?(.*)$/.exec(line);
      if (line.startsWith(":")) this.comments++;
      else fields[name] = value;
    }
    if (fields.data !== undefined)
      this.events.push({ event: fields.event, id: fields.id, data: JSON.parse(fields.data) });
  }

  all(event) {
    return this.events.filter((message) => message.event === event);
  }

  /** Waits for the first message of that name not yet taken. */
  async next(event) {
    const at = this.#taken.get(event) ?? 0;
    await eventually(() => assert.ok(this.all(event).length > at, `no further "${event}" event`));
    this.#taken.set(event, at + 1);
    return this.all(event)[at];
  }
}
