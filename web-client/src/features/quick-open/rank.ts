import fuzzysort from "fuzzysort";
import type { DocumentAddress } from "../../api/address";

export interface Candidate extends DocumentAddress {
  label: string;
  path: string;
}

const MAX_SHOWN = 50;
/** Of two matches that are about as good, the recent one wins. Scores run from 0 to 1. */
const RECENT_BONUS = 0.15;

/** The documents whose label or path has the letters of `query`, best first. `recent` is most recent first. */
export function rank(candidates: readonly Candidate[], query: string, recent: readonly DocumentAddress[]): Candidate[] {
  const places = new Map(recent.map(({ folder, id }, index) => [`${folder}/${id}`, index]));
  const placeOf = ({ folder, id }: Candidate) => places.get(`${folder}/${id}`) ?? recent.length;
  if (!query.trim()) return candidates.toSorted((one, other) => placeOf(one) - placeOf(other)).slice(0, MAX_SHOWN);
  return fuzzysort
    .go(query, candidates, { keys: ["label", "path"], threshold: 0, limit: 0 })
    .map(({ obj, score }) => ({ obj, score: score + RECENT_BONUS * (1 - placeOf(obj) / (recent.length || 1)) }))
    .sort((one, other) => other.score - one.score)
    .slice(0, MAX_SHOWN)
    .map(({ obj }) => obj);
}
