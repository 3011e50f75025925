/**
 * Hands messages to a chat's agent. They wait in a queue while `chats.tell` starts the chat's pi and rings on its bus.
 * Any signed-in page can ring too, so a ring carries nothing: it only makes the listener look at the queue.
 */
import { messageOf } from "./errors.ts";
import type { Pi, Portal } from "./portal.ts";
import type { Runs } from "./runs.ts";
import type { Served, WakeFailure, WakeMessage } from "./protocol.ts";

const BELL = "pithagoras:v1:ui:receive";

interface Wake {
  chat: string;
  messages: WakeMessage[];
  /** Takes it out of the queue. Only the first call counts. */
  settle(failure?: WakeFailure): void;
}

export class Wakes {
  readonly #portal: Portal;
  readonly #runs: Runs;
  readonly #queue = new Set<Wake>();
  #stopped = false;

  constructor(portal: Portal, runs: Runs) {
    this.#portal = portal;
    this.#runs = runs;
  }

  wake(chat: string, messages: WakeMessage[], limitMs: number): Promise<Served> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => wake.settle({ cause: "timedOut" }), limitMs);
      const wake: Wake = {
        chat,
        messages,
        settle: (failure) => {
          clearTimeout(timer);
          this.#queue.delete(wake);
          resolve(failure ? { notWoken: failure } : "done");
        },
      };
      this.#queue.add(wake);
      void this.#ring(chat).then(wake.settle);
    });
  }

  /** Resolves to why a wake that is still queued by then was not delivered. */
  async #ring(chat: string): Promise<WakeFailure> {
    if (this.#stopped) return { cause: "stopping" };
    try {
      return { cause: (await this.#portal.chats.tell(chat, { type: "ping" })) ? "unheard" : "noAgent" };
    } catch (error) {
      return { cause: "notStarted", message: messageOf(error) };
    }
  }

  listen(pi: Pi, chat: string): void {
    const unsubscribe = pi.events.on(BELL, (payload) => {
      const ring = payload as { extension?: unknown; data?: { type?: unknown } } | null;
      if (ring?.extension !== this.#portal.extension || ring.data?.type !== "ping") return;
      for (const wake of this.#queue) if (wake.chat === chat) wake.settle(this.#deliver(pi, wake));
    });
    // The bus outlives a reload of pi.
    pi.on("session_shutdown", () => unsubscribe());
  }

  stop(): void {
    this.#stopped = true;
    for (const wake of this.#queue) wake.settle({ cause: "stopping" });
  }

  #deliver(pi: Pi, { chat, messages }: Wake): WakeFailure | undefined {
    try {
      for (const message of messages) {
        pi.sendMessage({ ...message, display: true }, { deliverAs: "followUp", triggerTurn: true });
        this.#runs.follow(pi, chat, message);
      }
    } catch (error) {
      return { cause: "rejected", message: messageOf(error) };
    }
  }
}
