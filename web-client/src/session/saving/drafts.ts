// The draft of a document's unsaved text. The first two fields are those of earlier versions.
import type { DocumentAddress } from "../../api/address";
import type { Api } from "../../api/routes";
import { unsentKey, type Unsent } from "../../api/Unsent";
import { resolveParts } from "./conflict";

export interface Draft {
  markdown: string;
  /** The revision it was typed over. */
  base: number;
  title?: string;
}

export type Drafts = ReturnType<typeof draftsOf>;

function parse(stored: string | null): Draft | null {
  try {
    const draft = JSON.parse(stored ?? "null");
    return typeof draft?.markdown === "string" && Number.isInteger(draft.base) && draft.base > 0 ? draft : null;
  } catch {
    return null;
  }
}

export function draftsOf(storage: Pick<Unsent, "get" | "set" | "backUp" | "remove">, address: DocumentAddress) {
  const key = unsentKey("draft", address);
  return {
    read: () => parse(storage.get(key)),
    /** For text that is at risk: the list shows it, and the browser asks before the tab closes. */
    write: (draft: Draft) => storage.set(key, JSON.stringify(draft)),
    /** For text that is about to be saved: only a copy that outlasts a crash. */
    backUp: (draft: Draft) => storage.backUp(key, JSON.stringify(draft)),
    drop: () => storage.remove(key),
  };
}

/** How far after its base a draft's own save is looked for. */
const SEARCHED_REVISIONS = 50;
/** A save that was in flight, the closing tab's own, and one to spare. */
const SEARCHED_SAVES = 3;

/**
 * A closing tab saves its text, but never learns that it did. Merged in again later, that draft would bring back
 * words that were deleted since. It was saved if it adds nothing to one of the person's next revisions.
 */
export async function wasSaved(api: Api, { folder, id }: DocumentAddress, draft: Draft): Promise<boolean> {
  const document = api.document(folder, id);
  const { revisions } = await document.history({
    before: draft.base + SEARCHED_REVISIONS + 1,
    limit: SEARCHED_REVISIONS,
  });
  const saves = revisions.filter(({ revision, author }) => revision > draft.base && author === "user").reverse();
  for (const { revision } of saves.slice(0, SEARCHED_SAVES)) {
    const [base, saved] = await Promise.all([document.revision(draft.base), document.revision(revision)]);
    const { parts } = await api.merge(base.markdown, draft.markdown, saved.markdown);
    if (resolveParts(parts, () => undefined) === saved.markdown) return true;
  }
  return false;
}

/** Finds the drafts that closed tabs left, for the list to show, and drops those that were saved after all. */
export async function scanDrafts(api: Api, unsent: Unsent) {
  for (const orphan of await unsent.findOrphans()) {
    const [, kind, folder = "", id = ""] = orphan.key.split("/");
    const draft = kind === "draft" && parse(orphan.value);
    if (draft && (await wasSaved(api, { folder, id }, draft).catch(() => false))) unsent.dropOrphan(orphan);
  }
}
