import type { Author, MergePart, Opened } from "../wire";

/** A revision's number with its text. */
export interface Stored {
  revision: number;
  text: string;
}

export type Clash = Extract<MergePart, { mine: string }>;
export type Side = "mine" | "theirs";

export const isClash = (part: MergePart): part is Clash => "mine" in part;

export interface Conflict {
  /** The text that both sides started from. */
  base: string;
  mine: string;
  theirs: Stored;
  parts: MergePart[];
}

export type SaveState =
  { is: "saved" | "unsaved" | "saving" | "failed" | "deleted" } | { is: "conflict"; conflict: Conflict };

export interface Snapshot {
  state: SaveState;
  doc: Omit<Opened, "markdown">;
  saved: Stored;
  /** The last save's failure, which stands until a save succeeds. */
  failure: { error: unknown } | null;
  /** The last text saved holds something that looks like a secret. */
  secret: boolean;
}

export type News =
  | { of: "change"; author: Author | undefined; revision: number; merged: boolean }
  | { of: "rename"; name: string }
  | { of: "recreation" };

/** Where the text is written: the editor or the Markdown box. */
export interface Surface {
  text(): string;
  /** Replaces the text as someone else's change. */
  show(text: string): void;
  /** An input method has unfinished letters in the text. */
  composing(): boolean;
  /** `show` would end a composition. */
  fragile?: boolean;
}

/** Holds the text while nothing draws it. */
export function heldText(text: string): Surface {
  return { text: () => text, show: (next) => void (text = next), composing: () => false };
}

/** Browsers let a closing page send 64 KiB. */
const PARTING_BYTES = 60_000;

export const fitsPartingRequest = (text: string) =>
  text.length < PARTING_BYTES && new Blob([JSON.stringify(text)]).size < PARTING_BYTES;
