// What the saver tells the page.
import type { Author, Opened } from "../../api/wire";
import type { Conflict } from "./conflict";
import type { SavedText } from "./SavedText";

export type { SavedText };

export type SaveState =
  { is: "saved" | "unsaved" | "saving" | "failed" | "deleted" } | { is: "conflict"; conflict: Conflict };

export interface Snapshot {
  state: SaveState;
  doc: Omit<Opened, "markdown">;
  saved: SavedText;
  /** The last save's failure, which stands until a save succeeds. */
  failure: { error: unknown } | null;
  /** The last text saved holds something that looks like a secret. */
  secret: boolean;
}

export type News =
  | { of: "change"; author: Author | undefined; revision: number; merged: boolean }
  | { of: "rename"; name: string }
  | { of: "recreation" };
