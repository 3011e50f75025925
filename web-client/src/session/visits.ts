// The documents that were open last in this browser, and where each was left.
import type { DocumentAddress } from "../api/address";
import type { Storage } from "../api/portal";

const KEY = "pithagoras-docs/recent";
const MAX_VISITS = 200;

export interface Visit extends DocumentAddress {
  /** The offset of the line at the top of the page, if it was scrolled. */
  top?: number;
  caret?: number;
}

/** The most recent first. */
export function readVisits(local: Storage): Visit[] {
  try {
    return JSON.parse(local.get(KEY) ?? "[]").filter((visit: Partial<Visit>) => visit.folder && visit.id);
  } catch {
    return [];
  }
}

export const isSameDocument = (one: DocumentAddress, other: DocumentAddress) =>
  one.folder === other.folder && one.id === other.id;

export function recordVisit(local: Storage, visit: Visit) {
  const others = readVisits(local).filter((other) => !isSameDocument(other, visit));
  local.set(KEY, JSON.stringify([visit, ...others].slice(0, MAX_VISITS)));
}
