// Runs the reducer's effects: requests, timers, the surface and the draft.
import type { Api, DocumentApi } from "../../api/routes";
import type { Author, Opened } from "../../api/wire";
import { Signal } from "../../lib/Signal";
import { keepingMine, mergedWithMine, resolveParts, type Choose } from "./conflict";
import type { Drafts } from "./drafts";
import { mapTyping } from "./mapping";
import { reduce, type Effect, type Event } from "./reducer";
import {
  initialState,
  snapshotOf,
  type Conflict,
  type Notice,
  type Request,
  type SavedText,
  type Snapshot,
} from "./state";
import { heldText, type Surface } from "./surface";

/** The pause in typing after which the text is saved. */
const DEBOUNCE_MS = 1000;
/** Steady typing is saved this long after its first key, so that the file is never 5 seconds behind. */
const MAX_WAIT_MS = 4000;
/** How soon after a key the draft is backed up. A large text takes longer to write, and gets a longer wait. */
const backUpWaitMs = (text: string) => 200 + text.length / 500;
/** Browsers let a closing page send 64 KiB. */
const KEEPALIVE_BYTES = 60_000;

const fitsKeepalive = (text: string) =>
  text.length < KEEPALIVE_BYTES && new Blob([JSON.stringify(text)]).size < KEEPALIVE_BYTES;

export class Saver {
  readonly notices = new Signal<[Notice]>();
  /** `snapshot()` has changed. */
  readonly changed = new Signal();

  /** The surface's text is about to be replaced. */
  readonly showing = new Signal<[text: string, undoable: boolean]>();

  private state;
  private published: Snapshot;
  private surface: Surface;
  /** The person's own requests in flight. The revisions they make cause no notice. */
  private readonly ownRequests = new Set<{ undoable: boolean }>();
  /** When the first key since the last save was typed. */
  private typingSince: number | undefined;
  private readonly idleWaiters: (() => void)[] = [];
  private readonly timers: Partial<Record<"debounce" | "backUp" | "scheduled", ReturnType<typeof setTimeout>>> = {};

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
    this.typingSince ??= Date.now();
    this.saveIn(Math.min(DEBOUNCE_MS, this.typingSince + MAX_WAIT_MS - Date.now()));
    if (!this.timers.backUp)
      this.setTimer("backUp", backUpWaitMs(this.state.saved.text), () => this.keepDraft("backUp"));
    this.dispatch({ type: "typed" });
  };

  /** Replaces the text as an edit of the person's. */
  edit(text: string) {
    this.show(text, true);
    this.typed();
  }

  /** Saves now. Gives the revision that holds what was typed, or null if it could not be saved. */
  readonly flush = async (): Promise<SavedText | null> => {
    clearTimeout(this.timers.debounce);
    this.typingSince = undefined;
    await this.dispatchAndWait({ type: "flush" });
    const { phase, failure, saved } = this.state;
    return phase.is === "editing" && !failure ? saved : null;
  };

  /** Reads the document again. */
  readonly check = () => this.dispatchAndWait({ type: "check" });

  /** Runs a request of the person's that makes a revision, and shows that revision without a notice. */
  async runOwnRequest<Answer>(request: () => Promise<Answer>, options = { undoable: false }): Promise<Answer> {
    this.ownRequests.add(options);
    try {
      const answer = await request();
      await this.check();
      return answer;
    } finally {
      this.ownRequests.delete(options);
    }
  }

  /** The stream announced a revision. */
  readonly announce = (revision: number, author: Author) => this.dispatch({ type: "announced", revision, author });

  readonly recreate = () => this.dispatch({ type: "recreate" });

  readonly markDeleted = () => this.dispatch({ type: "deleted" });

  /** The document is back from the trash. */
  readonly markRestored = () => this.dispatch({ type: "restored" });

  readonly keepMine = () => this.dispatch({ type: "resolved", text: this.text() });

  async takeTheirs() {
    const conflict = await this.currentConflict();
    if (!conflict) return;
    await this.resolveTo(conflict.theirs.text, keepingMine(conflict.parts, () => "theirs") || conflict.mine, conflict);
  }

  /** Resolves each clash as `choose` says. Does nothing if the clashes have changed so that one has no choice. */
  async resolve(choose: Choose) {
    const conflict = await this.currentConflict();
    const text = conflict && resolveParts(conflict.parts, choose);
    if (conflict && text !== null) await this.resolveTo(text, keepingMine(conflict.parts, choose)!, conflict);
  }

  /** Drops what is unsaved. */
  readonly discard = () => this.dispatch({ type: "discard" });

  /** Whether closing the tab now could lose text, even with the save that `saveBeforeLeaving` sends. */
  wouldLose(): boolean {
    const { phase, failure, request } = this.state;
    if (!this.differs()) return false;
    if (phase.is !== "editing" || failure || !fitsKeepalive(this.text())) return true;
    return request !== null && (request.is !== "save" || request.text !== this.text());
  }

  /** The page may be gone in a moment: keeps a draft, and starts the save before returning. */
  readonly saveBeforeLeaving = () => {
    this.keepDraft("write");
    void this.flush();
  };

  /** Saves once more, and retries nothing after that. */
  close() {
    Object.values(this.timers).forEach(clearTimeout);
    this.keepDraft("write");
    this.dispatch({ type: "close" });
  }

  private differs() {
    return this.state.dirty && this.text() !== this.state.saved.text;
  }

  private async currentConflict() {
    await this.flush();
    const { conflict } = this.published;
    return conflict?.mine === this.text() ? conflict : null;
  }

  /** Saves `whole` before `chosen`, so that what the person gives up is in the history. If that fails, it stays in the text. */
  private async resolveTo(chosen: string, whole: string, conflict: Conflict) {
    this.dispatch({ type: "resolved", text: whole, merged: mergedWithMine(conflict) });
    if (!(await this.flush()) || chosen === whole) return;
    const now = this.text();
    const parts = now === whole ? [{ text: chosen }] : (await this.server.merge(whole, chosen, now)).parts;
    const text = mapTyping(
      now,
      this.text(),
      resolveParts(parts, () => "theirs")!,
    );
    if (text !== null) this.edit(text);
    await this.flush();
  }

  private show(text: string, undoable: boolean) {
    if (text === this.text()) return;
    this.showing.emit(text, undoable);
    this.surface.show(text, undoable);
  }

  /** Unfinished letters of an input method are not saved. */
  private saveIn(waitMs: number) {
    this.setTimer("debounce", waitMs, () => (this.surface.composing() ? this.saveIn(DEBOUNCE_MS) : this.flush()));
  }

  private keepDraft(how: "write" | "backUp") {
    const { saved, doc } = this.state;
    if (this.differs()) this.drafts[how]({ markdown: this.text(), base: saved.revision, title: doc.label });
    else this.drafts.drop();
  }

  private setTimer(name: keyof Saver["timers"], afterMs: number, action: () => unknown) {
    clearTimeout(this.timers[name]);
    if (this.state.closed) return;
    this.timers[name] = setTimeout(
      () => {
        delete this.timers[name];
        action();
      },
      Math.max(0, afterMs),
    );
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
      case "show": {
        const asked = [...this.ownRequests].some(({ undoable }) => undoable);
        return this.show(effect.text, effect.cause === "choice" || (effect.cause === "revision" && asked));
      }
      case "notify":
        return (this.ownRequests.size === 0 || effect.notice.of === "recreation") && this.notices.emit(effect.notice);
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
    return {
      type: "saved",
      answer: await save(request.text, request.base.revision, { keepalive, recreate: request.recreate }),
    };
  }

  private onIdle() {
    const { dirty, phase, failure } = this.state;
    if (!dirty) this.drafts.drop();
    else if (phase.is !== "editing" || failure) this.keepDraft("write");
    else this.keepDraft("backUp");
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
