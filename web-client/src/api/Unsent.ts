// Drafts that the server does not have yet: a document's text, and its comments. A tab keeps its own in memory and
// session storage, and a copy in IndexedDB, from where another tab recovers them once this one is closed or has crashed.
import { createStore, entries } from "idb-keyval";
import { Signal } from "../lib/Signal";
import type { DocumentAddress } from "./address";
import type { Storage } from "./portal";
import type { Tabs } from "./Tabs";

const KINDS = ["draft", "comment-drafts"] as const;

/** The key of a text's draft is that of earlier versions. */
export const unsentKey = (kind: (typeof KINDS)[number], { folder, id }: DocumentAddress) =>
  `pithagoras-docs/${kind}/${folder}/${id}`;

/** A copy that a closed tab left. */
export interface Orphan {
  key: string;
  tab: string;
  value: string;
}

export class Unsent implements Storage {
  readonly changed = new Signal();
  /** Session storage cannot be listed, and drops a write over its quota in silence. */
  private readonly own = new Map<string, string>();
  /** Unlike local storage, it reaches the disk at once and has room for large documents. */
  private readonly copies = createStore("pithagoras-docs", "unsent");
  private readonly copied = new Set<string>();
  private orphans: Orphan[] = [];

  constructor(
    private readonly session: Storage,
    private readonly tabs: Tabs,
  ) {}

  get(key: string): string | null {
    const value = this.own.get(key) ?? this.session.get(key);
    if (value !== null) this.own.set(key, value);
    return value;
  }

  /** Counts the orphans that were found so far too. */
  has(key: string): boolean {
    return this.get(key) !== null || this.orphans.some((orphan) => orphan.key === key);
  }

  set(key: string, value: string) {
    this.own.set(key, value);
    this.session.set(key, value);
    this.copy(key, value);
    this.changed.emit();
  }

  /** For text that is about to be saved: it survives a crash, but is no reason to ask before closing. */
  backUp(key: string, value: string) {
    if (this.own.has(key)) this.set(key, value);
    else this.copy(key, value);
  }

  remove(key: string) {
    this.session.remove(key);
    if (this.copied.delete(key)) this.write((store) => store.delete([key, this.tabs.id]));
    if (this.own.delete(key)) this.changed.emit();
  }

  /** Looks for what closed tabs left under keys that `wanted` accepts. */
  async findOrphans(wanted: (key: string) => boolean = () => true): Promise<Orphan[]> {
    const stored = await entries<[string, string], string>(this.copies).catch(() => []);
    const others = stored.filter(([[key, tab]]) => tab !== this.tabs.id && wanted(key));
    const open = others.length > 0 ? await this.tabs.rollCall() : new Set();
    const found = others.flatMap(([[key, tab], value]) => (open.has(tab) ? [] : [{ key, tab, value }]));
    this.orphans = [...this.orphans.filter(({ key }) => !wanted(key)), ...found];
    this.changed.emit();
    return found;
  }

  dropOrphan({ key, tab }: Orphan) {
    this.write((store) => store.delete([key, tab]));
    this.orphans = this.orphans.filter((orphan) => orphan.key !== key || orphan.tab !== tab);
    this.changed.emit();
  }

  /** Makes a document's orphans this tab's own. Of several that differ, the next comes when it is opened again. */
  async recover(address: DocumentAddress) {
    const keys = KINDS.map((kind) => unsentKey(kind, address));
    for (const orphan of await this.findOrphans((key) => keys.includes(key))) {
      if ((this.get(orphan.key) ?? orphan.value) !== orphan.value) continue;
      this.set(orphan.key, orphan.value);
      this.dropOrphan(orphan);
    }
  }

  /** For a document that the person has given up. */
  forget(address: DocumentAddress) {
    const keys = KINDS.map((kind) => unsentKey(kind, address));
    for (const key of keys) this.remove(key);
    for (const orphan of this.orphans.filter(({ key }) => keys.includes(key))) this.dropOrphan(orphan);
  }

  /** The browser asks before the tab closes with such drafts, on any page of the portal. Returns what stops that. */
  guardClosing(): () => void {
    const ask = (event: BeforeUnloadEvent) => void (this.own.size > 0 && event.preventDefault());
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }

  private copy(key: string, value: string) {
    this.copied.add(key);
    this.write((store) => store.put(value, [key, this.tabs.id]));
  }

  /** Commits without waiting for the request's result, which a closing page would not live to see. */
  private write(change: (store: IDBObjectStore) => void) {
    this.copies("readwrite", (store) => {
      change(store);
      store.transaction.commit();
    }).catch(() => {}); // The browser allows this site no storage. The tab's own draft remains.
  }
}
