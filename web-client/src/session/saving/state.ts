// The state of saving one document. `reducer.ts` changes it.
import type { Author, Doc, MergePart, Opened } from "../../api/wire";

export interface SavedText {
  revision: number;
  text: string;
}

export interface Conflict {
  /** The text that both sides started from. */
  base: string;
  mine: string;
  theirs: SavedText;
  parts: MergePart[];
}

/** A newer revision that is not in the surface yet. The surface's text was typed over `base`. */
export interface Incoming {
  is: "incoming";
  base: string;
  theirs: SavedText;
  author?: Author;
  /** The server's merge of `theirs` with `mine`, the surface's text when it was asked. */
  merged?: { mine: string; text: string };
}

/** While `editing`, the surface's text is `saved.text` plus what the person typed. */
export type Phase =
  | { is: "editing" }
  | Incoming
  /** `newer` was read since, and the conflict is still to be worked out against it. */
  | { is: "conflict"; conflict: Conflict; newer?: SavedText }
  | { is: "deleted" };

export type Request =
  | { is: "save"; text: string; base: SavedText; recreate: boolean }
  | { is: "read"; announced: number }
  /** Its answer is dropped unless the phase is still `during`. */
  | { is: "merge"; base: string; mine: string; theirs: SavedText; during: Phase };

export interface State {
  phase: Phase;
  /** At most one is in flight. */
  request: Request | null;
  /** The requests to make next. */
  queued: { save: boolean; read: boolean; recreate: boolean };
  doc: Doc;
  saved: SavedText;
  /** The surface's text may differ from `saved`. */
  dirty: boolean;
  /** The newest revision that the stream announced, and who wrote those after `saved`. */
  announced: number;
  authors: Record<number, Author>;
  /** The first and the last text whose save got no answer. Finding one on the server is no conflict. */
  unconfirmed: string[];
  /** The last save's failure, until a save succeeds. */
  failure: { error: unknown } | null;
  retries: number;
  lastSaveAt: number;
  /** The last text saved holds something that looks like a secret. */
  secret: boolean;
  /** The file was removed outside. It is made again only when the person says so. */
  gone: boolean;
  closed: boolean;
}

/** With `draftBase`, the surface holds a draft that was typed over that revision. */
export const initialState = ({ markdown, ...doc }: Opened, draftBase?: SavedText): State => ({
  phase: { is: "editing" },
  request: null,
  queued: { save: false, read: false, recreate: false },
  doc,
  saved: draftBase ?? { revision: doc.revision, text: markdown },
  dirty: draftBase !== undefined,
  announced: doc.revision,
  authors: {},
  unconfirmed: [],
  failure: null,
  retries: 0,
  lastSaveAt: 0,
  secret: false,
  gone: false,
  closed: false,
});

export type SaveStatus = "saved" | "unsaved" | "saving" | "failed" | "conflict" | "deleted";

function statusOf({ phase, request, failure, gone, dirty }: State): SaveStatus {
  if (phase.is === "deleted" || phase.is === "conflict") return phase.is;
  if (request?.is === "save") return "saving";
  if (failure || gone) return "failed";
  return dirty ? "unsaved" : "saved";
}

export type Snapshot = ReturnType<typeof snapshotOf>;

/** What React draws. */
export function snapshotOf(state: State) {
  const { phase, doc, saved, failure, secret, gone } = state;
  const conflict = phase.is === "conflict" ? phase.conflict : null;
  return { status: statusOf(state), conflict, doc, saved, failure, secret, gone };
}

/** Something that happened to the document, to tell the person. */
export type Notice =
  | { of: "change"; author: Author | undefined; revision: number; merged: boolean }
  | { of: "rename"; name: string }
  | { of: "recreation" };
