import type { DocumentAddress } from "../../api/address";
import { refusalOf } from "../../api/errors";
import type { Api, DocumentApi } from "../../api/routes";
import { wasSaved, type Drafts } from "./drafts";
import { Saver } from "./Saver";

/** Reads a document, with the text of its draft on top if there is one. */
export async function openSaver(api: Api, address: DocumentAddress, drafts: Drafts): Promise<Saver> {
  const document = api.document(address.folder, address.id);
  const opened = await document.read();
  const server = { ...document, merge: api.merge };
  const draft = drafts.read();
  if (!draft || draft.markdown === opened.markdown) return new Saver(server, drafts, opened);
  // If that cannot be told, as for a draft too large to merge, the draft is kept.
  if (draft.base < opened.revision && (await wasSaved(api, address, draft).catch(() => false)))
    return new Saver(server, drafts, opened);
  const base = draft.base === opened.revision ? opened.markdown : await textOf(document, draft.base);
  return new Saver(server, drafts, opened, { text: draft.markdown, base: { revision: draft.base, text: base } });
}

/** Empty if the history has started again since, which makes the whole draft one clash. */
async function textOf(document: DocumentApi, revision: number): Promise<string> {
  try {
    return (await document.revision(revision)).markdown;
  } catch (error) {
    if (refusalOf(error).reason === "no_revision") return "";
    throw error;
  }
}
