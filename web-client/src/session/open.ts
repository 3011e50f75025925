// The open document, as the features see it.
import { createContext, useContext } from "react";
import type { DocumentApi } from "../api/routes";
import type { Doc } from "../api/wire";
import type { Editor, SourceRange, TextView } from "../editor/api";
import type { Notify } from "../ui/Toasts";
import type { SavedText } from "./saving/state";

export type Mode = "visual" | "markdown";

/** The functions, `api`, `editor` and `view` keep their identity between renders, so effects may depend on them. */
export interface OpenDocument {
  folder: string;
  id: string;
  /** The chat beside which it is open. Absent on the Documents page. */
  chat?: string;
  /** Its routes, and in `api.events` its one stream. */
  api: DocumentApi;
  doc: Doc;
  /** The revision that the text on the page is, or was typed over. A new object for each revision. */
  saved: SavedText;
  /** The text on the page differs from `saved`, or may. */
  unsaved: boolean;
  deleted: boolean;
  /** Saves what is unsaved. Gives the revision that holds it, or null if it cannot be saved (the page says why). */
  flush(): Promise<SavedText | null>;
  /** Loads the current revision without a "changed elsewhere" toast. */
  refresh(): Promise<void>;
  /** Wraps a request that makes a revision: saves first, runs it, refreshes. Null if the text could not be saved; rejects as `request` does. */
  change<Answer>(
    request: (saved: SavedText) => Promise<Answer>,
    options?: { undoable: boolean },
  ): Promise<Answer | null>;
  /** The text has the cursor, or something is unsaved. */
  isWorking(): boolean;

  mode: Mode;
  setMode(mode: Mode): void;
  /** The Visual editor cannot show this text, so `mode` is "markdown". */
  tooComplex: boolean;
  /** Null in the Markdown box, while loading, and where the editor could not be loaded. */
  editor: Editor | null;
  /** The editor of either mode. */
  view: TextView | null;
  /** Calls `listener` whenever the view's text or selection has changed. Returns the function that stops it. */
  onEditorUpdate(listener: () => void): () => void;
  focusText(): void;
  /** Selects a range of the text and scrolls to it, in either mode. */
  showRange(range: SourceRange): void;
  /** Some `InsteadOfText` is drawn. */
  covered: boolean;

  /** The whole view, for keys. */
  root: HTMLElement | null;
  scroller: HTMLElement | null;
  /** Scrolls with the text, is as wide as the scroller, and is what `OverText` is positioned in. */
  sheet: HTMLElement | null;

  /** The name of the open `SidePanel`. */
  side: string | null;
  /** Opens one side panel in the place of any other. Closing gives the focus back to what had it at opening. */
  setSide(name: string | null): void;
  notify: Notify;
}

export const OpenDocumentContext = createContext<OpenDocument | null>(null);

export function useOpenDocument(): OpenDocument {
  const open = useContext(OpenDocumentContext);
  if (!open) throw new Error("useOpenDocument was called outside a DocumentView");
  return open;
}
