// Saving as a state machine. One request is under way at a time, and `nextStep` alone decides which.
// Invariant: the surface's text is `saved.text` plus what the person typed, except while `arrived` or `conflict`
// is set, which then name the text it was typed over.
import { refusalOf } from "../../api/errors";
import { TITLE_WINDOW } from "../../api/limits";
import { isTransient, backoffMs, unanswered } from "../../api/retry";
import type { Api, DocumentApi } from "../../api/routes";
import type { Author, Doc, Opened } from "../../api/wire";
import { Signal } from "../../lib/Signal";
import { settled, type Choose, type Conflict } from "./conflict";
import type { Drafts } from "./drafts";
import { carry } from "./mapping";
import type { News, SaveState, Snapshot, SavedText } from "./state";
import { heldText, type Surface } from "./surface";

/** The pause in typing after which the text is saved, and the least time between saves that others' revisions cause. */
const QUIET_MS = 1000;

interface SaverSetup {
  server: Pick<DocumentApi, "read" | "save"> & Pick<Api, "merge">;
  drafts: Drafts;
  opened: Opened;
  /** Text brought back from a draft, and the revision it was typed over. */
  restored?: { text: string; base: SavedText };
}

type Timer = ReturnType<typeof setTimeout> | undefined;

/** The lines that may decide the title, which only the server works out. */
const headings = (text: string) =>
  text
    .slice(0, TITLE_WINDOW)
    .match(/^.*#.*$|^.+\r?\n[ >]*[=-]+\s*$/gm)
    ?.join();

/** Browsers let a closing page send 64 KiB. */
const PARTING_BYTES = 60_000;

const fitsPartingRequest = (text: string) =>
  text.length < PARTING_BYTES && new Blob([JSON.stringify(text)]).size < PARTING_BYTES;

export class Saver {
  readonly news = new Signal<[News]>();
  /** `snapshot()` has changed. */
  readonly changed = new Signal();

  private readonly server: SaverSetup["server"];
  private readonly drafts: Drafts;
  private surface: Surface;
  private doc: Snapshot["doc"];
  private saved: SavedText;
  private current: Snapshot;

  /** A newer revision that is not in the surface yet. It `waits` for the end of a composition. */
  private arrived: { over: string; theirs: SavedText; author?: Author; waits?: boolean } | null = null;
  private conflict: Conflict | null = null;
  private failure: Snapshot["failure"] = null;
  private sending: string | null = null;
  /** The first and the last text whose save got no answer: meeting one again is no conflict. */
  private maybeSaved: string[] = [];
  private heard: number;
  private readonly authors = new Map<number, Author>();
  private touched: boolean;
  private saveWanted = false;
  private readWanted = false;
  private secret = false;
  private deleted = false;
  private closed = false;
  private ownChanges = 0;
  private failures = 0;
  private lastSaveAt = 0;
  private running: Promise<void> | null = null;
  private quietTimer: Timer;
  private laterTimer: Timer;

  constructor({ server, drafts, opened: { markdown, ...doc }, restored }: SaverSetup) {
    this.server = server;
    this.drafts = drafts;
    this.doc = doc;
    this.saved = restored?.base ?? { revision: doc.revision, text: markdown };
    this.surface = heldText(restored?.text ?? markdown);
    this.heard = doc.revision;
    this.touched = restored !== undefined;
    this.current = this.describe();
  }

  readonly snapshot = () => this.current;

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
    this.touched = true;
    clearTimeout(this.quietTimer);
    this.quietTimer = setTimeout(() => (this.surface.composing() ? this.typed() : void this.flush()), QUIET_MS);
    this.publish();
  };

  /** Saves now. Gives the revision that holds what was typed, or null if it could not be saved. */
  readonly flush = async (): Promise<SavedText | null> => {
    clearTimeout(this.quietTimer);
    this.saveWanted = true;
    await this.run();
    return this.deleted || this.conflict || this.failure || this.arrived ? null : this.saved;
  };

  /** Asks where the document stands. */
  readonly check = () => {
    this.readWanted = true;
    this.saveWanted ||= this.failure !== null;
    return this.run();
  };

  /** Runs a request of the person's that makes a revision, and takes that in without calling it news. */
  async own<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    this.ownChanges++;
    try {
      const answer = await request();
      await this.check();
      return answer;
    } finally {
      this.ownChanges--;
    }
  }

  hear(revision: number, author: Author) {
    if (revision > this.saved.revision) this.authors.set(revision, author);
    this.heard = Math.max(this.heard, revision);
    void this.run();
  }

  readonly markDeleted = () => {
    this.deleted = true;
    this.publish();
  };

  keepMine() {
    if (this.conflict) this.settle(this.conflict, this.text());
  }

  takeTheirs() {
    if (this.conflict) this.settle(this.conflict, this.conflict.theirs.text);
  }

  /** Settles each clash as `choose` says. Does nothing if the clashes have changed so that one has no choice. */
  async resolve(choose: Choose) {
    await this.flush();
    const { conflict } = this;
    if (!conflict || conflict.mine !== this.text()) return;
    const text = settled(conflict.parts, choose);
    if (text !== null) this.settle(conflict, text);
  }

  /** Drops what is unsaved, for text that cannot be saved or is not wanted any more. */
  discard() {
    this.surface.show(this.saved.text);
    this.arrived = this.conflict = this.failure = null;
    this.drafts.drop();
    void this.flush();
  }

  /** Whether closing the tab now could lose text, even with the save that `park` sends. */
  wouldLose(): boolean {
    if (!this.differs()) return false;
    if (this.deleted || this.conflict || this.failure || this.arrived) return true;
    return !fitsPartingRequest(this.text()) || (this.running !== null && this.sending !== this.text());
  }

  /** The page may be gone in a moment: keeps a draft, and starts the save before returning. */
  readonly park = () => {
    this.keepDraft();
    void this.flush();
  };

  /** Parks the text, and tries nothing again after that. */
  close() {
    this.closed = true;
    clearTimeout(this.laterTimer);
    this.park();
  }

  private differs() {
    return this.touched && this.text() !== this.saved.text;
  }

  private keepDraft() {
    if (this.differs()) this.drafts.write({ markdown: this.text(), base: this.saved.revision, title: this.doc.title });
  }

  private nextStep(): (() => Promise<void>) | null {
    const { arrived, conflict, surface } = this;
    const saveWanted = this.saveWanted;
    if (this.deleted) return null;
    if (arrived && !(arrived.waits && surface.composing())) return () => this.takeIn(arrived);
    if (arrived) return null;
    this.saveWanted = false;
    if (conflict) {
      const outdated = this.heard > conflict.theirs.revision || (saveWanted && this.text() !== conflict.mine);
      return outdated || this.readWanted ? () => this.compareAgain(conflict) : null;
    }
    this.touched = this.differs();
    if (!this.touched) this.failure = null;
    if (this.touched && saveWanted) return () => this.save();
    if (this.closed) return null;
    const behind = this.heard > this.saved.revision;
    // Unfinished letters must not be saved, and text that cannot be saved must not keep others' changes out.
    const readsInstead = !this.touched || surface.composing() || this.failure !== null;
    if (this.readWanted || (behind && readsInstead)) return () => this.read();
    if (behind) this.later(this.lastSaveAt + QUIET_MS - Date.now(), this.flush);
    return null;
  }

  private run(): Promise<void> {
    if (this.running) return this.running;
    const first = this.nextStep();
    if (first) return (this.running = this.runFrom(first));
    this.rest();
    return Promise.resolve();
  }

  private async runFrom(first: () => Promise<void>) {
    for (let step: typeof first | null = first; step; step = this.nextStep()) {
      try {
        await step();
        this.failures = 0;
      } catch (error) {
        this.failed(error);
        // A read that failed is no reason to leave out a save that was asked for meanwhile.
        if (!this.saveWanted) break;
      }
    }
    this.running = null;
    this.rest();
  }

  private rest() {
    if (!this.touched) this.drafts.drop();
    else if (this.conflict || this.failure || this.deleted) this.keepDraft();
    this.publish();
  }

  private failed(error: unknown) {
    const saving = this.sending !== null || (this.arrived !== null && this.saveWanted);
    this.sending = null;
    if (saving) this.saveWanted = false;
    if (refusalOf(error).reason === "deleted") this.deleted = true;
    else if (saving) this.failure = { error };
    if (isTransient(error) || (!saving && this.heard > this.saved.revision)) {
      this.later(backoffMs(this.failures++), this.failure ? this.flush : this.check);
    }
  }

  private later(waitMs: number, action: () => unknown) {
    clearTimeout(this.laterTimer);
    if (!this.closed) this.laterTimer = setTimeout(action, Math.max(0, waitMs));
  }

  private async save() {
    const text = this.text();
    const before = this.saved;
    this.sending = text;
    this.publish();
    try {
      const answer = await this.server.save(text, before.revision, { keepalive: fitsPartingRequest(text) });
      const theirs = { revision: answer.revision, text: answer.markdown ?? text };
      const author = this.authors.get(answer.changed ? answer.revision - 1 : answer.revision);
      if (theirs.text === text) this.saved = theirs;
      else this.arrived = { over: text, theirs, author };
      this.secret = answer.warningCode === "secret";
      this.readWanted ||= headings(theirs.text) !== headings(before.text);
      this.maybeSaved = [];
      this.learn(answer);
      if (answer.recreated) this.news.emit({ of: "recreation" });
    } catch (error) {
      if (unanswered(error)) this.maybeSaved = [this.maybeSaved[0] ?? text, text];
      const { reason, revision, markdown, parts = [] } = refusalOf(error);
      if (reason !== "conflict" || revision === undefined || markdown === undefined) throw error;
      const theirs = { revision, text: markdown };
      if (this.maybeSaved.includes(markdown)) {
        this.saved = theirs;
        this.saveWanted = true;
      } else this.conflict = { base: before.text, mine: text, theirs, parts };
      this.maybeSaved = [];
    }
    this.sending = this.failure = null;
    this.lastSaveAt = Date.now();
    this.publish();
  }

  private async fetchCurrent(): Promise<SavedText> {
    const awaited = this.heard;
    this.readWanted = false;
    const { markdown, ...doc } = await this.server.read();
    if (this.heard === awaited) this.heard = doc.revision;
    this.learn(doc);
    return { revision: doc.revision, text: markdown };
  }

  private async read() {
    const theirs = await this.fetchCurrent();
    if (theirs.revision <= this.saved.revision) return;
    const over = this.maybeSaved.includes(theirs.text) ? theirs.text : this.saved.text;
    this.arrived = { over, theirs, author: this.authors.get(theirs.revision) };
  }

  /** Puts an arrived revision into the surface, under whatever was typed while it was on its way. */
  private async takeIn(arrived: NonNullable<Saver["arrived"]>) {
    const { over, theirs, author } = arrived;
    let mine = this.text();
    let text = carry(over, mine, theirs.text);
    if (text === null) {
      const { parts } = await this.server.merge(over, mine, theirs.text);
      const joined = settled(parts, () => undefined);
      if (joined === null) {
        this.arrived = null;
        this.conflict = { base: over, mine, theirs, parts };
        return;
      }
      const asked = mine;
      mine = this.text();
      text = carry(asked, mine, joined);
      if (text === null) return;
    }
    arrived.waits = text !== mine && this.surface.composing() && this.surface.disturbedBy?.(text);
    if (arrived.waits) return;
    const merged = mine !== this.saved.text;
    this.arrived = null;
    this.saved = theirs;
    this.touched = text !== theirs.text;
    if (text !== mine) this.surface.show(text);
    for (const revision of this.authors.keys()) if (revision <= theirs.revision) this.authors.delete(revision);
    if (text !== mine && this.ownChanges === 0)
      this.news.emit({ of: "change", author, revision: theirs.revision, merged });
    this.publish();
  }

  private async compareAgain(conflict: Conflict) {
    const outdated = this.readWanted || this.heard > conflict.theirs.revision;
    const theirs = outdated ? await this.fetchCurrent() : conflict.theirs;
    const mine = this.text();
    const { parts } = await this.server.merge(conflict.base, mine, theirs.text);
    if (this.conflict === conflict) this.conflict = { base: conflict.base, mine, theirs, parts };
    this.publish();
  }

  private settle({ theirs }: Conflict, text: string) {
    this.conflict = this.failure = null;
    this.saved = theirs;
    this.touched = true;
    this.readWanted = true;
    if (text !== this.text()) this.surface.show(text);
    void this.flush();
  }

  private learn(doc: Doc & Partial<Opened>) {
    if (doc.name !== this.doc.name) {
      this.readWanted ||= doc.title === undefined;
      if (this.ownChanges === 0) this.news.emit({ of: "rename", name: doc.name });
    }
    const { title = this.doc.title, unreviewed = this.doc.unreviewed } = doc;
    this.doc = { ...doc, title, unreviewed };
  }

  private state(): SaveState {
    if (this.deleted) return { is: "deleted" };
    if (this.conflict) return { is: "conflict", conflict: this.conflict };
    if (this.sending !== null) return { is: "saving" };
    if (this.failure) return { is: "failed" };
    return { is: this.touched ? "unsaved" : "saved" };
  }

  private describe(): Snapshot {
    return { state: this.state(), doc: this.doc, saved: this.saved, failure: this.failure, secret: this.secret };
  }

  /** Called at every key, so it tells only of a difference. */
  private publish() {
    const [old, next] = [this.current, this.describe()];
    const same = (["doc", "saved", "failure", "secret"] as const).every((field) => old[field] === next[field]);
    const sameConflict = old.state.is !== "conflict" || old.state.conflict === this.conflict;
    if (same && sameConflict && old.state.is === next.state.is) return;
    this.current = next;
    this.changed.emit();
  }
}
