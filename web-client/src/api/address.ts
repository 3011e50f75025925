// The Documents page's address. The portal allows no sub-paths, so the open document is in the query.

export interface DocumentAddress {
  folder: string;
  id: string;
}

export const PAGE_PATH = "/x/pithagoras-docs/documents";

export const pathTo = (address: DocumentAddress | null) =>
  address ? `${PAGE_PATH}?${new URLSearchParams({ folder: address.folder, doc: address.id })}` : PAGE_PATH;

export function addressIn(search: string): DocumentAddress | null {
  const query = new URLSearchParams(search);
  const folder = query.get("folder");
  const id = query.get("doc");
  return folder && id ? { folder, id } : null;
}

/** A document to open, with the words to show in it, or `fresh` if it was just made and the cursor belongs in it. */
export interface Opening extends DocumentAddress {
  range?: { start: number; end: number };
  fresh?: boolean;
  /** Threads of which one is to be shown. */
  threads?: readonly string[];
}
