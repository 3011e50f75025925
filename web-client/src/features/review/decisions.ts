// The decisions made in this tab, for Ctrl+Z. They outlast a document's view, since a review goes on to the next.
import type { DocumentAddress } from "../../api/address";
import type { Api, DocumentApi } from "../../api/routes";

/** As many as the server can take back in one document. */
const REMEMBERED = 100;

/** One press of Keep, Revert or one of their "all" forms. */
export interface Decided extends DocumentAddress {
  /** The run in whose review it was made. */
  run?: string;
  /** When, by `performance.now()`. */
  at: number;
  /** How many requests the server took for it. */
  requests: number;
  /** The document's text before and after. */
  before: string;
  after: string;
}

const byApi = new WeakMap<Api, Decided[]>();

/** Oldest first. */
export function decisionsOf(api: Api): Decided[] {
  const decisions = byApi.get(api) ?? [];
  byApi.set(api, decisions);
  decisions.splice(0, decisions.length - REMEMBERED);
  return decisions;
}

/** Has the server take a decision back. Resolves to the ids of the parts that wait again. */
export async function reopen(document: DocumentApi, { requests }: Decided): Promise<string[]> {
  let reopened: string[] = [];
  for (let left = requests; left > 0; left--) reopened = [...(await document.takeBack()).reopened, ...reopened];
  return reopened;
}
