/** Shares the portal's thread: all batches together get one slice of each turn of the event loop. */

const SLICE_MS = 4;

/** One `setImmediate` from an I/O callback would run in the same turn. */
const afterTimersAndIo = (then: () => void) => setImmediate(() => setImmediate(then));

export class TimeSlices {
  #endsAt = 0;
  #nextTurn: Promise<void> | undefined;

  /** Whether this turn's slice is used up. The first question in a turn begins it. */
  isSpent(): boolean {
    if (this.#nextTurn) return performance.now() > this.#endsAt;
    this.#endsAt = performance.now() + SLICE_MS;
    this.#nextTurn = new Promise((resolve) =>
      afterTimersAndIo(() => {
        this.#nextTurn = undefined;
        resolve();
      }),
    );
    return false;
  }

  /** Waits for the next turn. Whoever had no share of this one goes `first`, so that a long batch starves no other. */
  async next(first: boolean): Promise<void> {
    await this.#nextTurn;
    if (!first) await undefined;
  }
}
