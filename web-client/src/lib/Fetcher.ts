// A cached response that several components share.
import { Signal } from "./Signal";

export interface Fetched<Answer> {
  /** Null until the first answer. */
  answer: Answer | null;
  /** Why the last request failed. */
  failure?: unknown;
}

export class Fetcher<Answer> {
  readonly changed = new Signal();
  private fetched: Fetched<Answer> = { answer: null };
  private running: Promise<void> = Promise.resolve();
  private waiting: Promise<void> | null = null;

  constructor(private readonly request: () => Promise<Answer>) {}

  readonly snapshot = () => this.fetched;

  /** Resolves after a request that starts after this call. Calls during a request share the next one. Never rejects. */
  readonly load = (): Promise<void> => {
    this.waiting ??= this.running.then(() => {
      this.waiting = null;
      this.running = this.fetch();
      return this.running;
    });
    return this.waiting;
  };

  /** Resolves when the requests so far have ended. */
  readonly settled = () => this.waiting ?? this.running;

  private async fetch() {
    try {
      this.fetched = { answer: await this.request() };
    } catch (failure) {
      this.fetched = { answer: this.fetched.answer, failure };
    }
    this.changed.emit();
  }
}
