// What the saver tells the page.
import type { Author, Opened } from "../wire";
import type { Conflict } from "./conflict";

/** A revision's number with its text. */
export interface Stored {
  revision: number;
  text: string;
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
