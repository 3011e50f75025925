// What is typed in a document's comment boxes and not sent. It outlives cards, the list and the document's view.
import type { Storage } from "../../api/portal";
import type { Thread } from "../../api/wire";
import { Signal } from "../../lib/Signal";
import type { Passage } from "./passage";

/** The key of the comment that has no thread yet. Other keys are a thread's id (its reply) or a comment's (its change). */
export const NEW = "new";
/** The key under which Ask about all comments is busy or has failed. */
export const ASK_ALL = "ask-all";
export const DECIDE_ALL = "decide-all";

export interface Draft {
  /** Absent for a comment that is not being changed. */
  text?: string;
  /** Only under `NEW`. */
  passage?: Passage;
  /** Whether it is to ask the agent, once the person has chosen. */
  asks?: boolean;
  /** The last try to send it. Its answer may be lost although the comment arrived. */
  tried?: Try;
  busy?: boolean;
  /** Why the last request failed. */
  failure?: unknown;
}

interface Try {
  /** The server takes a comment with this key once. */
  key: string;
  words: string;
  /** The comments that had the same words before. */
  twins: string[];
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

function isTry(value: unknown): value is Try {
  const { key, words, twins } = (value ?? {}) as Partial<Try>;
  return typeof key === "string" && typeof words === "string" && Array.isArray(twins);
}

/** The person's comments with these words that the box `key` can have sent. */
const commentsSaying = (words: string, key: string, threads: readonly Thread[]) =>
  threads.flatMap((thread) =>
    (key === NEW ? thread.comments.slice(0, 1) : thread.id === key ? thread.comments : [])
      .filter(({ author, body }) => author === "user" && body === words)
      .map(({ id }) => ({ id, thread })),
  );

/** Not `randomUUID`, which a portal served over plain HTTP lacks. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function parse(stored: string | null): [string, Draft][] {
  try {
    return Object.entries<Draft>(JSON.parse(stored ?? "{}")).flatMap(([key, { text, passage, asks, tried }]) =>
      typeof text === "string" && (key !== NEW || isPassage(passage))
        ? [[key, { text, passage, asks, tried: isTry(tried) ? tried : undefined }]]
        : [],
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

  /** Notes that the box's words are about to be sent, and gives the key to send them with. */
  tryToSend(key: string, threads: readonly Thread[]): string {
    const words = this.words(key);
    const { tried } = this.get(key);
    if (tried?.words === words) return tried.key;
    const twins = commentsSaying(words, key, threads).map(({ id }) => id);
    const next = { key: tried?.key ?? randomKey(), words, twins };
    this.set(key, { tried: next });
    return next.key;
  }

  /** The thread in which the box's last try has arrived. */
  arrivedIn(key: string, threads: readonly Thread[]): Thread | undefined {
    const { tried } = this.get(key);
    return tried && commentsSaying(tried.words, key, threads).find(({ id }) => !tried.twins.includes(id))?.thread;
  }

  /**
   * Empties the boxes whose words have arrived after all. Words that were changed since stay, as another comment.
   * Gives the thread that the new comment has become.
   */
  dropArrived(threads: readonly Thread[]): Thread | undefined {
    let started: Thread | undefined;
    for (const [key, { tried, busy }] of [...this.drafts]) {
      const thread = !busy && this.arrivedIn(key, threads);
      if (!thread) continue;
      if (this.words(key) !== tried?.words) {
        this.set(key, { tried: undefined, failure: undefined });
        continue;
      }
      this.drop(key);
      if (key === NEW) started = thread;
    }
    return started;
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
    const known = new Set([NEW, ASK_ALL, DECIDE_ALL, ...threads.flatMap(keysOf)]);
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
    const typed = [...this.drafts].flatMap(([key, { text, passage, asks, tried }]) =>
      text?.trim() ? [[key, { text, passage, asks, tried }]] : [],
    );
    if (typed.length > 0) this.storage.set(this.storageKey, JSON.stringify(Object.fromEntries(typed)));
    else this.storage.remove(this.storageKey);
    this.changed.emit();
  }
}
