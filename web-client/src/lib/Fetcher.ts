// An answer as the server last gave it, shared by all who show it.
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

  /** Ends once the requests that were asked for so far have. */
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
