// Drafts that the server does not have yet: a document's text, and its comments.
import { Signal } from "../lib/Signal";
import type { DocumentAddress } from "./address";
import type { Storage } from "./portal";

const KINDS = ["draft", "comment-drafts"] as const;

/** The key of a text's draft is that of earlier versions. */
export const unsentKey = (kind: (typeof KINDS)[number], { folder, id }: DocumentAddress) =>
  `pithagoras-docs/${kind}/${folder}/${id}`;

export class Unsent implements Storage {
  readonly changed = new Signal();
  /** Session storage cannot be listed, and drops a write over its quota in silence. */
  private readonly held = new Map<string, string>();

  constructor(private readonly session: Storage) {}

  get(key: string): string | null {
    const words = this.held.get(key) ?? this.session.get(key);
    if (words !== null) this.held.set(key, words);
    return words;
  }

  set(key: string, words: string) {
    this.held.set(key, words);
    this.session.set(key, words);
    this.changed.emit();
  }

  remove(key: string) {
    this.session.remove(key);
    if (this.held.delete(key)) this.changed.emit();
  }

  /** For a document that the person has given up. */
  forget(address: DocumentAddress) {
    for (const kind of KINDS) this.remove(unsentKey(kind, address));
  }

  /** The browser asks before the tab closes with such words, on any page of the portal. Returns what stops that. */
  guardClosing(): () => void {
    const ask = (event: BeforeUnloadEvent) => void (this.held.size > 0 && event.preventDefault());
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }
}
