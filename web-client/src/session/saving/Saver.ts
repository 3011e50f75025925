// Runs the reducer's effects: requests, timers, the surface and the draft.
import type { Api, DocumentApi } from "../../api/routes";
import type { Author, Opened } from "../../api/wire";
import { Signal } from "../../lib/Signal";
import { resolveParts, type Choose } from "./conflict";
import type { Drafts } from "./drafts";
import { reduce, type Effect, type Event } from "./reducer";
import { initialState, snapshotOf, type Notice, type Request, type SavedText, type Snapshot } from "./state";
import { heldText, type Surface } from "./surface";

/** The pause in typing after which the text is saved. */
const DEBOUNCE_MS = 1000;
/** Browsers let a closing page send 64 KiB. */
const KEEPALIVE_BYTES = 60_000;

const fitsKeepalive = (text: string) =>
  text.length < KEEPALIVE_BYTES && new Blob([JSON.stringify(text)]).size < KEEPALIVE_BYTES;

export class Saver {
  readonly notices = new Signal<[Notice]>();
  /** `snapshot()` has changed. */
  readonly changed = new Signal();

  private state;
  private published: Snapshot;
  private surface: Surface;
  /** The person's own requests in flight. The revisions they make cause no notice. */
  private ownRequests = 0;
  private readonly idleWaiters: (() => void)[] = [];
  private readonly timers: Partial<Record<"debounce" | "scheduled", ReturnType<typeof setTimeout>>> = {};

  constructor(
    private readonly server: Pick<DocumentApi, "read" | "save"> & Pick<Api, "merge">,
    private readonly drafts: Drafts,
    opened: Opened,
    draft?: { text: string; base: SavedText },
  ) {
    this.state = initialState(opened, draft?.base);
    this.published = snapshotOf(this.state);
    this.surface = heldText(draft?.text ?? opened.markdown);
  }

  readonly snapshot = () => this.published;

  readonly text = () => this.surface.text();

  /** `surface` must show `text()`. Returns the function that takes the text back from it. */
  attach(surface: Surface): () => void {
    this.surface = surface;
    return () => {
      if (this.surface === surface) this.surface = heldText(surface.text());
    };
  }

  /** The person changed the text, or finished composing. */
  readonly typed = () => {
    this.setTimer("debounce", DEBOUNCE_MS, () => (this.surface.composing() ? this.typed() : this.flush()));
    this.dispatch({ type: "typed" });
  };

  /** Saves now. Gives the revision that holds what was typed, or null if it could not be saved. */
  readonly flush = async (): Promise<SavedText | null> => {
    clearTimeout(this.timers.debounce);
    await this.dispatchAndWait({ type: "flush" });
    const { phase, failure, saved } = this.state;
    return phase.is === "editing" && !failure ? saved : null;
  };

  /** Reads the document again. */
  readonly check = () => this.dispatchAndWait({ type: "check" });

  /** Runs a request of the person's that makes a revision, and shows that revision without a notice. */
  async own<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    this.ownRequests++;
    try {
      const answer = await request();
      await this.check();
      return answer;
    } finally {
      this.ownRequests--;
    }
  }

  /** The stream announced a revision. */
  readonly announce = (revision: number, author: Author) => this.dispatch({ type: "announced", revision, author });

  readonly markDeleted = () => this.dispatch({ type: "deleted" });

  readonly keepMine = () => this.dispatch({ type: "resolved", text: this.text() });

  takeTheirs() {
    const { conflict } = this.published;
    if (conflict) this.dispatch({ type: "resolved", text: conflict.theirs.text });
  }

  /** Resolves each clash as `choose` says. Does nothing if the clashes have changed so that one has no choice. */
  async resolve(choose: Choose) {
    await this.flush();
    const { conflict } = this.published;
    const text = conflict?.mine === this.text() ? resolveParts(conflict.parts, choose) : null;
    if (text !== null) this.dispatch({ type: "resolved", text });
  }

  /** Drops what is unsaved. */
  readonly discard = () => this.dispatch({ type: "discard" });

  /** Whether closing the tab now could lose text, even with the save that `park` sends. */
  wouldLose(): boolean {
    const { phase, failure, request } = this.state;
    if (!this.differs()) return false;
    if (phase.is !== "editing" || failure || !fitsKeepalive(this.text())) return true;
    return request !== null && (request.is !== "save" || request.text !== this.text());
  }

  /** The page may be gone in a moment: keeps a draft, and starts the save before returning. */
  readonly park = () => {
    this.writeDraft();
    void this.flush();
  };

  /** Parks the text, and retries nothing after that. */
  close() {
    Object.values(this.timers).forEach(clearTimeout);
    this.writeDraft();
    this.dispatch({ type: "close" });
  }

  private differs() {
    return this.state.dirty && this.text() !== this.state.saved.text;
  }

  private writeDraft() {
    const { saved, doc } = this.state;
    if (this.differs()) this.drafts.write({ markdown: this.text(), base: saved.revision, title: doc.title });
  }

  private setTimer(name: keyof Saver["timers"], afterMs: number, action: () => unknown) {
    clearTimeout(this.timers[name]);
    if (!this.state.closed) this.timers[name] = setTimeout(action, Math.max(0, afterMs));
  }

  private dispatchAndWait(event: Event) {
    return new Promise<void>((resolve) => {
      this.idleWaiters.push(resolve);
      this.dispatch(event);
    });
  }

  private dispatch(event: Event) {
    const [state, ...effects] = reduce(this.state, event, this.surface, Date.now());
    this.state = state;
    for (const effect of effects) this.run(effect);
    if (!this.state.request && event.type !== "typed") this.onIdle();
    this.publish();
  }

  private run(effect: Effect) {
    switch (effect.do) {
      case "request":
        return void this.send(effect.request)
          .catch((error): Event => ({ type: "failed", error }))
          .then((event) => this.dispatch(event));
      case "show":
        return effect.text === this.text() || this.surface.show(effect.text);
      case "notify":
        return (this.ownRequests === 0 || effect.notice.of === "recreation") && this.notices.emit(effect.notice);
      case "schedule":
        return this.setTimer("scheduled", effect.afterMs, this[effect.event]);
    }
  }

  private async send(request: Request): Promise<Event> {
    const { save, read, merge } = this.server;
    if (request.is === "read") return { type: "read", answer: await read() };
    if (request.is === "merge")
      return { type: "merged", ...(await merge(request.base, request.mine, request.theirs.text)) };
    const keepalive = fitsKeepalive(request.text);
    return { type: "saved", answer: await save(request.text, request.base.revision, { keepalive }) };
  }

  private onIdle() {
    const { dirty, phase, failure } = this.state;
    if (!dirty) this.drafts.drop();
    else if (phase.is !== "editing" || failure) this.writeDraft();
    for (const resolve of this.idleWaiters.splice(0)) resolve();
  }

  /** Runs at every key, so it emits only for a difference. */
  private publish() {
    const next = snapshotOf(this.state);
    if (Object.entries(next).every(([field, value]) => this.published[field as keyof Snapshot] === value)) return;
    this.published = next;
    this.changed.emit();
  }
}
