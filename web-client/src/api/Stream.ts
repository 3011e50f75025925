// Server-sent events. Connections are scarce, so listeners share a stream, a hidden tab holds none, and with many
// windows open each connects only for a moment, to hear how things stand.
import { backoffMs } from "./retry";
import type { Tabs } from "./Tabs";

const POLL_MS = 2000;

/** By event name. `open` is called each time the stream is connected: nothing missed meanwhile is replayed. */
type Listeners<Events> = { [Name in keyof Events]?: (data: Events[Name]) => void } & {
  open?(): void;
  /** The stream broke or was refused. It is tried again by itself. */
  lost?(): void;
};

export class Stream<Events> {
  private readonly listeners = new Set<Listeners<Events>>();
  private source: EventSource | null = null;
  /** Set while the stream is wanted. */
  private release: (() => void) | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  /** The connection has sent its first event, which is the current state. */
  private current = false;

  constructor(
    private readonly tabs: Tabs,
    private readonly url: () => string,
    private readonly names: readonly (keyof Events & string)[],
  ) {}

  /** Returns the function that stops listening. */
  listen(listeners: Listeners<Events>): () => void {
    this.listeners.add(listeners);
    document.addEventListener("visibilitychange", this.update);
    window.addEventListener("online", this.update);
    this.update();
    return () => {
      this.listeners.delete(listeners);
      if (this.listeners.size > 0) return;
      document.removeEventListener("visibilitychange", this.update);
      window.removeEventListener("online", this.update);
      this.update();
    };
  }

  private readonly update = () => {
    clearTimeout(this.timer);
    if (this.listeners.size === 0 || document.hidden) {
      this.disconnect();
      this.release?.();
      this.release = null;
      return;
    }
    if (!this.release) {
      const stops = [this.tabs.changed.on(this.pollIfCrowded), this.tabs.countStream()];
      this.release = () => stops.forEach((stop) => stop());
    }
    if (!this.source) this.connect();
  };

  private readonly pollIfCrowded = () => {
    if (this.current && this.tabs.crowded) this.reconnectIn(POLL_MS);
  };

  private connect() {
    try {
      this.source = new EventSource(this.url());
    } catch {
      return; // No server part: the portal loads the page's code anew when one appears.
    }
    this.source.onopen = () => {
      this.failures = 0;
      for (const listeners of [...this.listeners]) listeners.open?.();
    };
    // EventSource gives up for good on any status but 200, which a restarting portal answers.
    this.source.onerror = () => {
      this.reconnectIn(backoffMs(this.failures++));
      for (const listeners of [...this.listeners]) listeners.lost?.();
    };
    for (const name of this.names) {
      this.source.addEventListener(name, (event) => {
        const data = JSON.parse(event.data);
        this.current = true;
        this.pollIfCrowded();
        for (const listeners of [...this.listeners]) listeners[name]?.(data);
      });
    }
  }

  private reconnectIn(waitMs: number) {
    this.disconnect();
    this.timer = setTimeout(this.update, waitMs);
  }

  private disconnect() {
    this.source?.close();
    this.source = null;
    this.current = false;
  }
}
