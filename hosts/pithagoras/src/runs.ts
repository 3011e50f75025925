/** Follows a message that was handed to pi until the run that takes it has ended. */
import type { Pi, PiContext, PiMessage } from "./portal.ts";
import type { RunEnd, WakeMessage } from "./protocol.ts";

/** pi may retry or compact after a run, and older ones have no event for being done with that. */
const IDLE_POLL_MS = 100;
/** How long an end is kept for a plugin that has not asked for it. Most never do. */
const KEEP_MS = 60_000;
const ENDS: Record<string, RunEnd> = { error: "failed", aborted: "dropped" };

interface Followed {
  pi: Pi;
  key: string;
  /** A run has taken it out of pi's queue. */
  taken: boolean;
  settle(end: RunEnd): void;
}

const keyOf = ({ customType, content, details }: PiMessage) => JSON.stringify([customType, content, details]);

export class Runs {
  readonly #followed = new Set<Followed>();
  readonly #ends = new Map<string, Promise<RunEnd>>();

  follow(pi: Pi, chat: string, message: WakeMessage): void {
    const key = keyOf(message);
    const end = new Promise<RunEnd>((settle) => this.#followed.add({ pi, key, taken: false, settle }));
    this.#ends.set(chat + key, end);
    const forget = () => this.#ends.get(chat + key) === end && this.#ends.delete(chat + key);
    void end.then(() => setTimeout(forget, KEEP_MS).unref());
  }

  end(chat: string, message: WakeMessage): Promise<RunEnd> {
    return this.#ends.get(chat + keyOf(message)) ?? Promise.resolve("dropped");
  }

  listen(pi: Pi): void {
    let timer: NodeJS.Timeout | undefined;
    const own = () => [...this.#followed].filter((followed) => followed.pi === pi);

    pi.on("agent_start", () => clearTimeout(timer));
    pi.on("agent_end", ({ messages = [] }, context) => {
      clearTimeout(timer);
      const waiting = own();
      if (waiting.length === 0) return;
      const taken = new Set(messages.filter(({ role }) => role === "custom").map(keyOf));
      for (const followed of waiting) followed.taken ||= taken.has(followed.key);
      const end = ENDS[messages.findLast(({ role }) => role === "assistant")?.stopReason ?? ""] ?? "finished";
      const settleOnceIdle = () => {
        if (isBusy(context)) timer = setTimeout(settleOnceIdle, IDLE_POLL_MS).unref();
        else for (const followed of waiting) this.#settle(followed, followed.taken ? end : "dropped");
      };
      timer = setTimeout(settleOnceIdle, IDLE_POLL_MS).unref();
    });
    pi.on("session_shutdown", () => {
      clearTimeout(timer);
      for (const followed of own()) this.#settle(followed, "dropped");
    });
  }

  stop(): void {
    for (const followed of this.#followed) this.#settle(followed, "dropped");
  }

  #settle(followed: Followed, end: RunEnd): void {
    this.#followed.delete(followed);
    followed.settle(end);
  }
}

function isBusy(context?: PiContext): boolean {
  try {
    return context?.isIdle() === false;
  } catch {
    // The context of a pi that was disposed of throws, and a timer's error would end the portal.
    return false;
  }
}
