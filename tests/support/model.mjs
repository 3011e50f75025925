// A scripted model: an OpenAI-compatible server on loopback that plays the answers a test has queued.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { eventually } from "./check.mjs";

const PIECE_CHARACTERS = 24;

/** One queued answer. With `holdAfter` it stops in mid-stream after each of those strings, until it is released. */
class Answer {
  #holds;
  #held = null;
  #free = false;
  /** The request that this answered, once there is one. */
  request = null;

  constructor(content, holdAfter = []) {
    this.content = content;
    this.#holds = [holdAfter].flat();
  }

  /** Waits until the stream stands at its next hold. */
  held() {
    return eventually(() => assert.ok(this.#held, "the model has not reached its hold"));
  }

  /** Goes on to the next hold, or to the end. */
  release() {
    return this.#decide("go on");
  }

  /** Ends the answer at its hold with an error from the provider. */
  fail() {
    return this.#decide("fail");
  }

  async #decide(verdict) {
    await this.held();
    const resume = this.#held;
    this.#held = null;
    resume(verdict);
  }

  abandon() {
    this.#free = true;
    this.#held?.("fail");
  }

  /** Hands `text` to `send` in pieces. False when the test made it fail. */
  async stream(text, send) {
    let at = 0;
    const sendUpTo = (end) => {
      for (; at < end; at = Math.min(end, at + PIECE_CHARACTERS))
        send(text.slice(at, Math.min(end, at + PIECE_CHARACTERS)));
    };
    for (const hold of this.#holds) {
      const found = text.indexOf(hold, at);
      assert.ok(found >= 0, `holdAfter: ${JSON.stringify(hold)} is not in ${text.slice(at, at + 300)}`);
      sendUpTo(found + hold.length);
      if (this.#free || (await new Promise((resume) => (this.#held = resume))) === "fail") return false;
    }
    sendUpTo(text.length);
    return true;
  }
}

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");

export class Model {
  /** Each request so far, as `{ messages: [{ role, text }], last: <text of the last message>, tools }`. */
  requests = [];
  #answers = [];
  #server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => void this.#serve(request, response));

  /** Starts the server and names it as the only model of the pi folder `agentDir`. */
  static async open(agentDir) {
    const model = new Model();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `http://127.0.0.1:${model.#server.address().port}/v1`;
    const scripted = {
      baseUrl,
      api: "openai-completions",
      apiKey: "none",
      models: [{ id: "script", contextWindow: 2_000_000 }],
    };
    const settings = {
      defaultProvider: "scripted",
      defaultModel: "script",
      retry: { enabled: false },
      compaction: { enabled: false },
    };
    fs.mkdirSync(agentDir, { recursive: true });
    fs.writeFileSync(path.join(agentDir, "models.json"), JSON.stringify({ providers: { scripted } }));
    fs.writeFileSync(path.join(agentDir, "settings.json"), JSON.stringify(settings));
    return model;
  }

  /** Queues a tool call. `input` may be a function of the request. `holdAfter` is looked for in the input's JSON. */
  call(name, input = {}, { holdAfter } = {}) {
    return this.#queue(new Answer({ name, input }, holdAfter));
  }

  /** Queues a text, which ends the agent's run. With nothing queued the model says "Done." */
  say(text, { holdAfter } = {}) {
    return this.#queue(new Answer({ text }, holdAfter));
  }

  #queue(answer) {
    this.#answers.push(answer);
    return answer;
  }

  async #serve(incoming, response) {
    const body = await json(incoming);
    const messages = body.messages.map((message) => ({ role: message.role, text: textOf(message) }));
    const request = { messages, last: messages.at(-1).text, tools: body.tools?.map((tool) => tool.function) ?? [] };
    this.requests.push(request);
    const answer = this.#answers.find((queued) => !queued.request) ?? new Answer({ text: "Done." });
    answer.request = request;

    const event = (data) => response.write(`data: ${JSON.stringify(data)}\n\n`);
    const send = (delta, reason = null) =>
      event({ id: "scripted", model: "script", choices: [{ index: 0, delta, finish_reason: reason }] });
    const { name, input, text } = answer.content;
    response.writeHead(200, { "content-type": "text/event-stream" });
    let whole;
    if (name) {
      const written = JSON.stringify(typeof input === "function" ? await input(request) : input);
      send({
        tool_calls: [
          { index: 0, id: `call_${this.requests.length}`, type: "function", function: { name, arguments: "" } },
        ],
      });
      whole = await answer.stream(written, (piece) =>
        send({ tool_calls: [{ index: 0, function: { arguments: piece } }] }),
      );
    } else whole = await answer.stream(text, (content) => send({ content }));
    if (whole) send({}, name ? "tool_calls" : "stop");
    else event({ error: { message: "The scripted model failed" } });
    response.end("data: [DONE]\n\n");
  }

  close() {
    for (const answer of this.#answers) answer.abandon();
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
