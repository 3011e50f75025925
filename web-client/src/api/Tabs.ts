// What the portal's tabs in one browser know of each other: which are open, and how many streams they hold.
import { Signal } from "../lib/Signal";

/** Over HTTP/1.1 a browser has six connections to the portal, for all its tabs. Two are left for requests. */
const MAX_STREAMS = 4;
const ROLL_CALL_MS = 200;

interface Message {
  tab: string;
  streams: number;
  /** Every tab answers with a message of its own. */
  rollCall: boolean;
}

export class Tabs {
  readonly id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** `crowded` may have changed. */
  readonly changed = new Signal();
  private readonly channel = new BroadcastChannel("pithagoras-docs/tabs");
  private readonly others = new Map<string, { streams: number; heardAt: number }>();
  private readonly listening = new AbortController();
  private streams = 0;

  constructor() {
    this.channel.onmessage = ({ data }: MessageEvent<Message>) => {
      this.others.set(data.tab, { streams: data.streams, heardAt: performance.now() });
      if (data.rollCall) this.post(this.streams);
      this.changed.emit();
    };
    addEventListener("pagehide", () => this.post(0), this.listening);
    addEventListener("pageshow", () => this.post(this.streams, true), this.listening);
    this.post(0, true);
  }

  /** If every tab held the streams it wants, requests would have to wait. */
  get crowded() {
    return [...this.others.values()].reduce((sum, { streams }) => sum + streams, this.streams) > MAX_STREAMS;
  }

  /** Counts a stream of this tab until the returned function is called. */
  countStream(): () => void {
    const add = (count: number) => {
      this.post((this.streams += count));
      this.changed.emit();
    };
    add(1);
    return () => add(-1);
  }

  /** The ids of the tabs that are open now, this one included. */
  async rollCall(): Promise<Set<string>> {
    const askedAt = performance.now();
    this.post(this.streams, true);
    await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
    const answered = [...this.others].filter(([, { heardAt }]) => heardAt >= askedAt);
    return new Set([this.id, ...answered.map(([tab]) => tab)]);
  }

  close() {
    this.post(0);
    this.listening.abort();
    this.channel.close();
  }

  private post(streams: number, rollCall = false) {
    if (!this.listening.signal.aborted) this.channel.postMessage({ tab: this.id, streams, rollCall } satisfies Message);
  }
}
