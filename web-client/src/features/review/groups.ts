// The server lists a change in parts. The person sees, counts and decides each group of parts as one.
import type { Change } from "../../api/wire";

export interface Group {
  id: string;
  /** The part that has the card: for a move, where the block is now. */
  lead: Change;
  parts: Change[];
}

/** In the order of the text, but those that only change the format last. */
export function groupsOf(changes: readonly Change[]): Group[] {
  const groups = new Map<string, Group>();
  for (const part of changes) {
    const id = part.group ?? part.id;
    const group = groups.get(id) ?? { id, lead: part, parts: [] };
    groups.set(id, group);
    group.parts.push(part);
    if (part.source && !group.lead.source) group.lead = part;
  }
  const isLast = (group: Group) => Number(isFormat(group));
  return [...groups.values()].sort((one, other) => isLast(one) - isLast(other) || one.lead.start - other.lead.start);
}

export const isFormat = ({ lead }: Group) => lead.kind === "format";

/** The groups that replace the same words by the same words as `group`, with it. */
export function groupsLike({ lead }: Group, groups: readonly Group[]): Group[] {
  const isLike = (other: Change) => !other.group && other.before === lead.before && other.text === lead.text;
  return lead.group ? [] : groups.filter((other) => isLike(other.lead));
}

export const latestRevision = (groups: readonly Group[]) =>
  groups.flatMap(({ parts }) => parts).reduce((latest, { revision }) => Math.max(latest, revision), 1);
