// Each chat's pi: started when it is needed, and anew once the extensions or the folder's trust have changed.
import { randomUUID } from "node:crypto";
import path from "node:path";
import type { Chats } from "./chats.ts";
import { folderTrust, PI_SCRIPT, startPi } from "./pi.ts";
import { type Chat, type ChatStatus, UNTITLED } from "./protocol.ts";
import { Recorder } from "./recorder.ts";
import { messageOf, Refusal } from "./errors.ts";
import type { State } from "./state.ts";
import type { Trust } from "./trust.ts";

const UI_CHANNEL = "pithagoras:v1:ui:receive";
const TITLE_CHARACTERS = 48;

export type Factory = (pi: unknown, chat: Chat) => void;
type Agent = Awaited<ReturnType<typeof startPi>> & { recorder: Recorder; factories: Factory[]; trusted: boolean };
type Setup = { state: State; chats: Chats; agentDir?: string; factories(): Factory[]; log(line: string): void };

export class Agents {
  /** As `Overview.model`. */
  model?: string | null;
  readonly #agents = new Map<string, Agent>();
  readonly #queues = new Map<string, Promise<unknown>>();
  #closed = false;

  constructor(private readonly setup: Setup) {}

  /** Finds out whether a model is set up, so that a chat can say so before the first message. */
  async checkModel() {
    const { state, agentDir } = this.setup;
    if (!PI_SCRIPT) return this.#noteModel(null);
    const trust = await folderTrust(state.data, agentDir);
    const { session, model } = await startPi({ cwd: state.data, agentDir, trust, factories: [] });
    session.dispose();
    this.#noteModel(model);
  }

  /** Returns once the run has begun. A message to a busy agent waits for the end of its run. */
  async prompt(id: string, text: string, unsentItem?: string) {
    const { chats } = this.setup;
    const { session, recorder } = await this.#ready(id);
    // A second click finds the item gone.
    if (unsentItem && !chats.transcript(id).remove(unsentItem)) return;
    if (chats.require(id).title === UNTITLED) {
      chats.update(id, { title: [...text.trim().replace(/\s+/g, " ")].slice(0, TITLE_CHARACTERS).join("") });
    }
    this.#setStatus(id, "running");
    const message = recorder.wait(text);
    session.prompt(text, { streamingBehavior: "followUp" }).then(
      () => {
        // A command of a pi extension is answered without a run.
        if (session.pendingMessageCount === 0) recorder.stopWaiting(message, "taken");
        if (!session.isStreaming && chats.get(id)?.status === "running") this.#setStatus(id, "idle");
      },
      (error: unknown) => {
        if (!chats.get(id)) return;
        recorder.stopWaiting(message, "unsent");
        chats.transcript(id).put({ kind: "error", id: randomUUID(), text: messageOf(error) });
        if (!session.isStreaming) this.#setStatus(id, "error");
      },
    );
  }

  async tell(id: string, extension: string, data: unknown) {
    (await this.#ready(id)).bus.emit(UI_CHANNEL, { extension, data });
    return true;
  }

  async abort(id: string) {
    const agent = this.#agents.get(id);
    if (!agent?.session.isStreaming) return;
    agent.recorder.interrupt();
    // What waits behind a stopped run would else be sent, unasked, after the next one.
    agent.session.clearQueue();
    agent.recorder.dropWaiting();
    await agent.session.abort();
  }

  async removeChat(id: string) {
    await this.#enqueue(id, async () => {
      await this.#stop(id);
      this.setup.chats.remove(id);
    });
  }

  async close() {
    this.#closed = true;
    await Promise.all([...this.#queues.keys()].map((id) => this.#enqueue(id, () => this.#stop(id))));
  }

  /** One chat's starts and stops happen one at a time. */
  #enqueue<T>(id: string, work: () => Promise<T>): Promise<T> {
    const done = (this.#queues.get(id) ?? Promise.resolve()).then(work, work);
    this.#queues.set(id, done);
    return done;
  }

  #ready(id: string): Promise<Agent> {
    return this.#enqueue(id, async () => {
      if (this.#closed) throw new Refusal(503, "The host is stopping");
      const known = this.#agents.get(id);
      const factories = this.setup.factories();
      const trust = await folderTrust(this.setup.chats.folder(id), this.setup.agentDir);
      const current =
        known?.trusted === trust.trusted &&
        known.factories.length === factories.length &&
        factories.every((each) => known.factories.includes(each));
      if (known && (current || known.session.isStreaming)) return known;
      await this.#stop(id);
      return this.#start(id, factories, trust);
    });
  }

  async #start(id: string, factories: Factory[], trust: Trust): Promise<Agent> {
    const { chats, agentDir, log } = this.setup;
    const started = await startPi({
      cwd: chats.folder(id),
      agentDir,
      sessionDir: path.join(chats.home(id), "pi"),
      trust,
      factories: factories.map((factory) => (pi) => factory(pi, chats.require(id))),
    });
    this.#noteModel(started.model);
    if (!started.model) {
      started.session.dispose();
      throw new Refusal(409, "No model is set up for the agent");
    }
    await started.session.bindExtensions({ onError: ({ error }) => log(`[pi] ${error}`) });
    if (trust.leavesOut) chats.transcript(id).put({ kind: "untrusted", id: "untrusted", text: trust.file });
    else chats.transcript(id).remove("untrusted");
    const recorder = new Recorder(chats.transcript(id), (status) => this.#setStatus(id, status));
    started.session.subscribe((event) => recorder.record(event));
    const agent = { ...started, recorder, factories, trusted: trust.trusted };
    this.#agents.set(id, agent);
    return agent;
  }

  async #stop(id: string) {
    const agent = this.#agents.get(id);
    if (!agent) return;
    await this.abort(id);
    agent.recorder.dropWaiting();
    this.#agents.delete(id);
    await agent.session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
    agent.session.dispose();
  }

  #setStatus(id: string, status: ChatStatus) {
    const { chats } = this.setup;
    const before = chats.get(id)?.status;
    if (!before || before === status) return;
    if (status === "running") {
      // A call that an earlier run left open never ends, and is no part of this run.
      for (const item of chats.transcript(id).items()) {
        const open = item.kind === "call" && !item.absent && (item.status === "writing" || item.status === "running");
        if (open) chats.transcript(id).put({ ...item, absent: true });
      }
    }
    chats.update(id, { status });
  }

  #noteModel(model: string | null) {
    this.model = model;
    this.setup.state.emit("change");
  }
}
