// The Documents page's address. The portal allows no sub-paths, so the open document is in the query.

export interface DocumentAddress {
  folder: string;
  id: string;
}

export const PAGE_PATH = "/x/pithagoras-docs/documents";

export function pathTo(opening: Opening | null): string {
  if (!opening) return PAGE_PATH;
  const { folder, id: doc, review: { run } = {} } = opening;
  return `${PAGE_PATH}?${new URLSearchParams({ folder, doc, ...(run && { run }) })}`;
}

export function addressIn(search: string): Opening | null {
  const query = new URLSearchParams(search);
  const [folder, id, run] = ["folder", "doc", "run"].map((name) => query.get(name));
  return folder && id ? { folder, id, ...(run && { review: { run } }) } : null;
}

export const pathToActivity = (folder: string) => `${PAGE_PATH}?${new URLSearchParams({ activity: folder })}`;

/** The folder whose Activity the address names. */
export const activityIn = (search: string) => new URLSearchParams(search).get("activity") ?? undefined;

/** How the review begins that a document is opened for. */
export interface ReviewStart {
  /** Only this run's changes are shown, and the review goes on through its documents. */
  run?: string;
  /** The id of the change to begin at, or "last". */
  at?: string;
}

/** A document to open, with the words to show in it, or `fresh` if it was just made and the cursor belongs in it. */
export interface Opening extends DocumentAddress {
  range?: { start: number; end: number };
  fresh?: boolean;
  /** Threads of which one is to be shown. */
  threads?: readonly string[];
  review?: ReviewStart;
}
