// Server-sent events. Connections are scarce, so listeners share a stream, a hidden tab holds none, and with many
// windows open each connects only for a moment, to hear how things stand.
import { backoffMs } from "./retry";
import type { Tabs } from "./Tabs";

const POLL_MS = 2000;
/** Long enough for the next document's stream to connect, so that the server goes on watching the folders. */
const HANDOVER_MS = 1000;

type Handlers<Events> = { [Name in keyof Events]?: (data: Events[Name]) => void };

/** By event name. `open` is called each time the stream is connected: nothing missed meanwhile is replayed. */
type Listeners<Events> = Handlers<Events> & {
  open?(): void;
  /** The stream broke or was refused. It is tried again by itself. */
  lost?(): void;
};

export interface ListEvents {
  documents: { version: string };
  /** A chat's note was handed over or dismissed. */
  note: { chat: string };
  /** An outside agent came or went, or began or ceased to listen. A document's stream has it too. */
  agents: { at: string };
}

export class Stream<Events> {
  /** The streams that bring this one's events, so that it needs no connection of its own. */
  private readonly carriers = new Set<unknown>();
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
    /** The list's stream, if this one brings its events too. */
    private readonly list?: Stream<ListEvents>,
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
      if (this.list && this.source) setTimeout(this.update, HANDOVER_MS);
      else this.update();
    };
  }

  private readonly update = () => {
    clearTimeout(this.timer);
    if (this.listeners.size === 0 || document.hidden || this.carriers.size > 0) {
      this.disconnect();
      this.release?.();
      this.release = null;
      return this.carry(false);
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

  private carry(isCarrying: boolean) {
    if (!this.list || this.list.carriers.has(this) === isCarrying) return;
    this.list.carriers[isCarrying ? "add" : "delete"](this);
    this.list.update();
  }

  private emit<Name extends keyof Events>(name: Name, data: Events[Name]) {
    const all: Handlers<Events>[] = [...this.listeners];
    for (const listeners of all) listeners[name]?.(data);
  }

  private connect() {
    try {
      this.source = new EventSource(this.url());
    } catch {
      return; // No server part: the portal loads the page's code anew when one appears.
    }
    this.source.onopen = () => {
      this.failures = 0;
      this.carry(true);
      for (const listeners of [...this.listeners]) listeners.open?.();
    };
    // EventSource gives up for good on any status but 200, which a restarting portal answers.
    this.source.onerror = () => {
      this.reconnectIn(backoffMs(this.failures++));
      this.carry(false);
      for (const listeners of [...this.listeners]) listeners.lost?.();
    };
    for (const name of this.names) {
      this.source.addEventListener(name, (event) => {
        // A document's stream starts with its revision, and the list's version follows.
        this.current = !this.list || this.current;
        this.pollIfCrowded();
        this.emit(name, JSON.parse(event.data));
      });
    }
    if (!this.list) return;
    this.source.addEventListener("note", (event) => this.list?.emit("note", JSON.parse(event.data)));
    this.source.addEventListener("documents", (event) => {
      this.current = true;
      this.pollIfCrowded();
      this.list?.emit("documents", JSON.parse(event.data));
    });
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
