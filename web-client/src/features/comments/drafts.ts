// What is typed in a document's comment boxes and not sent. It outlives cards, the list and the document's view.
import type { Storage } from "../../api/portal";
import type { Thread } from "../../api/wire";
import { Signal } from "../../lib/Signal";
import type { Passage } from "./passage";

/** The key of the comment that has no thread yet. Other keys are a thread's id (its reply) or a comment's (its change). */
export const NEW = "new";
/** The key under which Ask about all comments is busy or has failed. */
export const ASK_ALL = "ask-all";

export interface Draft {
  /** Absent for a comment that is not being changed. */
  text?: string;
  /** Only under `NEW`. */
  passage?: Passage;
  busy?: boolean;
  /** Why the last request failed. */
  failure?: unknown;
}

const NOTHING: Draft = {};

const keysOf = (thread: Thread) => [thread, ...thread.comments].map(({ id }) => id);

/** Without a thread it is on no words, until the person moves it to some. */
function passageOf(thread: Thread | undefined): Passage {
  const { quote = "", prefix = "", suffix = "", start } = thread ?? {};
  return { quote, prefix, suffix, start: start ?? 0 };
}

function isPassage(value: unknown): value is Passage {
  const { quote, prefix, suffix, start } = (value ?? {}) as Partial<Passage>;
  return [quote, prefix, suffix].every((part) => typeof part === "string") && Number.isInteger(start);
}

function parse(stored: string | null): [string, Draft][] {
  try {
    return Object.entries<Draft>(JSON.parse(stored ?? "{}")).flatMap(([key, { text, passage }]) =>
      typeof text === "string" && (key !== NEW || isPassage(passage)) ? [[key, { text, passage }]] : [],
    );
  } catch {
    return []; // Not our format.
  }
}

export class Drafts {
  readonly changed = new Signal();
  private readonly drafts: Map<string, Draft>;
  private threads: readonly Thread[] = [];

  constructor(
    private readonly storage: Storage,
    private readonly storageKey: string,
  ) {
    this.drafts = new Map(parse(storage.get(storageKey)));
  }

  get(key: string): Draft {
    return this.drafts.get(key) ?? NOTHING;
  }

  /** The words that sending would send. */
  words(key: string): string {
    return this.get(key).text?.trim() ?? "";
  }

  set(key: string, change: Draft) {
    this.drafts.set(key, { ...this.get(key), ...change });
    this.keep();
  }

  drop(key: string) {
    if (this.drafts.delete(key)) this.keep();
  }

  /** Runs one request at a time for a box. A failure stays with the box, and so do its words. */
  async run(key: string, request: () => Promise<unknown>): Promise<boolean> {
    if (this.get(key).busy) return false;
    this.set(key, { busy: true, failure: undefined });
    try {
      await request();
      return true;
    } catch (failure) {
      this.set(key, { failure });
      return false;
    } finally {
      if (this.drafts.has(key)) this.set(key, { busy: false });
    }
  }

  /** Whether a thread has a reply or a change that was begun and not sent. */
  hasDraft(thread: Thread): boolean {
    const changed = thread.comments.some(({ id, body }) => ![body, ""].includes(this.words(id)));
    return changed || this.words(thread.id) !== "";
  }

  /** Forgets the boxes of deleted threads and comments. What was typed in them goes on as the new comment. */
  keepOnly(threads: readonly Thread[]) {
    const before = this.threads;
    this.threads = threads;
    if (this.drafts.size === 0) return;
    const known = new Set([NEW, ASK_ALL, ...threads.flatMap(keysOf)]);
    for (const key of [...this.drafts.keys()].filter((key) => !known.has(key))) {
      if (this.words(key)) {
        // The box of a comment that is being sent is about to be emptied.
        if (this.get(NEW).busy) continue;
        const thread = before.find((thread) => keysOf(thread).includes(key));
        const text = [this.words(NEW), this.words(key)].filter(Boolean).join("\n\n");
        this.set(NEW, { text, passage: this.get(NEW).passage ?? passageOf(thread) });
      }
      this.drop(key);
    }
  }

  private keep() {
    const typed = [...this.drafts].flatMap(([key, { text, passage }]) =>
      text?.trim() ? [[key, { text, passage }]] : [],
    );
    if (typed.length > 0) this.storage.set(this.storageKey, JSON.stringify(Object.fromEntries(typed)));
    else this.storage.remove(this.storageKey);
    this.changed.emit();
  }
}
