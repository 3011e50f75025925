// Text that is not saved yet, kept for the tab. The first two fields are those of earlier versions.
import type { DocumentAddress } from "../../api/address";
import type { Storage } from "../../api/portal";
import { unsentKey } from "../../api/Unsent";

export interface Draft {
  markdown: string;
  /** The revision it was typed over. */
  base: number;
  title?: string;
}

export interface Drafts {
  read(): Draft | null;
  write(draft: Draft): void;
  drop(): void;
}

export function draftsOf(storage: Storage, address: DocumentAddress): Drafts {
  const key = unsentKey("draft", address);
  return {
    read() {
      try {
        const draft = JSON.parse(storage.get(key) ?? "null");
        return typeof draft?.markdown === "string" && Number.isInteger(draft.base) && draft.base > 0 ? draft : null;
      } catch {
        return null;
      }
    },
    write: (draft) => storage.set(key, JSON.stringify(draft)),
    drop: () => storage.remove(key),
  };
}
