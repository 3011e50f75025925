// Turns what a chat's pi emits into the chat's transcript and status.
import { randomUUID } from "node:crypto";
import type { Message, Part, PiEvent } from "./pi.ts";
import type { CallItem, ChatStatus } from "./protocol.ts";
import type { Transcript } from "./transcript.ts";

/** The page is given only the end of a long result. */
const OUTPUT_CHARACTERS = 8000;

const textOf = (content: string | Part[]) =>
  typeof content === "string" ? content : content.map((part) => (part.type === "text" ? part.text : "")).join("");

export class Recorder {
  #messageId = "";
  #outcome: ChatStatus = "idle";
  readonly #open = new Map<string, CallItem>();
  /** The texts that pi has been given and has not taken up, oldest first, by their items' ids. */
  readonly #waiting = new Map<string, string>();

  constructor(
    private readonly transcript: Transcript,
    private readonly setStatus: (status: ChatStatus) => void,
  ) {}

  /** The run that is going on was stopped by the person, whatever pi makes of it. */
  interrupt() {
    this.#outcome = "interrupted";
  }

  /** Shows a message as waiting until pi takes it up. Gives its item's id. */
  wait(text: string) {
    const id = randomUUID();
    this.#waiting.set(id, text);
    this.transcript.put({ kind: "waiting", id, text });
    return id;
  }

  stopWaiting(id: string, outcome: "taken" | "unsent") {
    const text = this.#waiting.get(id);
    if (text === undefined) return;
    this.#waiting.delete(id);
    if (outcome === "taken") this.transcript.remove(id);
    else this.transcript.put({ kind: "unsent", id, text });
  }

  dropWaiting() {
    for (const id of this.#waiting.keys()) this.stopWaiting(id, "unsent");
  }

  record(event: PiEvent) {
    switch (event.type) {
      case "agent_start":
        this.#outcome = "idle";
        return this.setStatus("running");
      case "agent_end":
        return this.setStatus(this.#outcome);
      case "message_start":
        this.#messageId = randomUUID();
        return;
      case "message_update":
        return this.#show(event.message, "growing");
      case "message_end":
        return this.#end(event.message);
      case "tool_execution_start": {
        const { toolCallId: callId, toolName: name, args: input } = event;
        const id = this.#open.get(callId)?.id ?? randomUUID();
        const call: CallItem = { kind: "call", id, callId, name, status: "running", input };
        this.#open.set(callId, call);
        return this.transcript.put(call);
      }
      case "tool_execution_end": {
        const call = this.#open.get(event.toolCallId);
        this.#open.delete(event.toolCallId);
        const output = textOf(event.result.content).slice(-OUTPUT_CHARACTERS);
        const status = event.isError ? "error" : "done";
        if (call) this.transcript.put({ ...call, status, output, details: event.result.details });
      }
    }
  }

  #end(message: Message) {
    const id = this.#messageId;
    if (message.role === "user") {
      const text = textOf(message.content);
      const waiting = [...this.#waiting];
      // pi expands a template or a skill, so the text may be another.
      const [taken] = waiting.find(([, given]) => given === text) ?? waiting[0] ?? [];
      if (taken) this.stopWaiting(taken, "taken");
      this.transcript.put({ kind: "user", id, text });
    }
    if (message.role === "custom" && message.display)
      this.transcript.put({ kind: "notice", id, text: textOf(message.content) });
    if (message.role !== "assistant") return;
    const cutOff = message.stopReason === "aborted" || message.stopReason === "error";
    this.#show(message, cutOff ? "cut off" : "whole");
    if (message.stopReason === "aborted") this.interrupt();
    if (message.stopReason === "error" && this.#outcome !== "interrupted") {
      this.#outcome = "error";
      this.transcript.put({ kind: "error", id, text: message.errorMessage ?? "The model gave no answer" });
    }
  }

  #show({ role, content }: Message, progress: "growing" | "whole" | "cut off") {
    if (role !== "assistant" || typeof content === "string") return;
    const show = progress === "growing" ? "draft" : "put";
    content.forEach((part, index) => {
      const id = `${this.#messageId}/${index}`;
      if (part.type === "text" && part.text) this.transcript[show]({ kind: "answer", id, text: part.text });
      if (part.type !== "toolCall" || !part.id) return;
      const input = part.arguments ?? {};
      // As in the portal, a call is absent for a moment between being written and running.
      const call: CallItem = {
        kind: "call",
        id,
        callId: part.id,
        name: part.name,
        status: "writing",
        input,
        absent: progress === "whole",
      };
      this.#open.set(part.id, call);
      this.transcript[show](call);
    });
  }
}
