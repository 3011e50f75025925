// A browser has six connections to the portal over all its tabs, so listeners share a stream and a hidden tab holds none.
import { backoffMs } from "./retry";

/** By event name. `open` is called each time the stream is connected: nothing missed meanwhile is replayed. */
type Listeners<Events> = { [Name in keyof Events]?: (data: Events[Name]) => void } & {
  open?(): void;
  /** The stream broke or was refused. It is tried again by itself. */
  lost?(): void;
};

export class Stream<Events> {
  private readonly listeners = new Set<Listeners<Events>>();
  private source: EventSource | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;

  constructor(
    private readonly url: () => string,
    private readonly names: readonly (keyof Events & string)[],
  ) {}

  /** Returns the function that stops listening. */
  listen(listeners: Listeners<Events>): () => void {
    this.listeners.add(listeners);
    document.addEventListener("visibilitychange", this.settle);
    window.addEventListener("online", this.settle);
    this.settle();
    return () => {
      this.listeners.delete(listeners);
      if (this.listeners.size > 0) return;
      document.removeEventListener("visibilitychange", this.settle);
      window.removeEventListener("online", this.settle);
      this.settle();
    };
  }

  private readonly settle = () => {
    clearTimeout(this.timer);
    if (this.listeners.size === 0 || document.hidden) this.disconnect();
    else if (!this.source) this.connect();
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
      this.disconnect();
      this.timer = setTimeout(this.settle, backoffMs(this.failures++));
      for (const listeners of [...this.listeners]) listeners.lost?.();
    };
    for (const name of this.names) {
      this.source.addEventListener(name, (event) => {
        const data = JSON.parse(event.data);
        for (const listeners of [...this.listeners]) listeners[name]?.(data);
      });
    }
  }

  private disconnect() {
    this.source?.close();
    this.source = null;
  }
}
