// A document's threads as the server last gave them.
import { Signal } from "../signal";
import type { Thread, Threads } from "../wire";

export interface Fetched {
  /** Null until the first answer. */
  answer: Threads | null;
  /** Why the last request failed. */
  failure?: unknown;
}

/** What a card or a line shows. A thread's place is not part of it, since every save above it changes that. */
const shown = (thread: Thread) =>
  JSON.stringify({ ...thread, start: null, end: null, revision: 0, prefix: "", suffix: "" });

export const looksTheSame = (one: Thread, other: Thread) => one === other || shown(one) === shown(other);

export class ThreadFeed {
  readonly changed = new Signal();
  private fetched: Fetched = { answer: null };
  private running: Promise<void> = Promise.resolve();
  private waiting: Promise<void> | null = null;

  constructor(private readonly request: () => Promise<Threads>) {}

  readonly now = () => this.fetched;

  /** Ends once a request begun after this call has. One runs at a time, and all who wait share the next. Never rejects. */
  readonly load = (): Promise<void> => {
    this.waiting ??= this.running.then(() => {
      this.waiting = null;
      this.running = this.fetch();
      return this.running;
    });
    return this.waiting;
  };

  private async fetch() {
    try {
      this.fetched = { answer: await this.request() };
    } catch (failure) {
      this.fetched = { answer: this.fetched.answer, failure };
    }
    this.changed.emit();
  }
}
