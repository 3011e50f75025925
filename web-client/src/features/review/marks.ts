// How a group is drawn in the text. Its lead's mark has the group's id; the others add a slash and their own.
import type { Change } from "../../api/wire";
import type { Mark } from "../../editor/api";
import { INSERTED, MOVED_BLOCK } from "../../redline/classes";
import { redline, whereLinesWere, type Difference } from "../../redline/differences";
import { movedAway, placeholder, removedWords } from "../../redline/widgets";
import { collapsed, excerpt, plain } from "../../ui/plain";
import type { Texts } from "../../ui/texts";
import { isFormat, type Group } from "./groups";

export type Differences = ReadonlyMap<string, Difference>;

const MOVED_CHARACTERS = 60;

const idOf = ({ id, lead }: Group, part: Change) => (part === lead ? id : `${id}/${part.id}`);

export const groupIdOf = (markId: string) => markId.split("/", 1)[0]!;

/** A moved block by its first line. */
export const movedWords = ({ inserted, removed }: Difference) =>
  excerpt((inserted.trim() || removed).trim().split("\n", 1)[0]!, MOVED_CHARACTERS);

const quietMark = (id: string, { start, end, text }: Change): Mark =>
  text.trim() ? { id, start, end, widen: true } : { id, start, end, widget: placeholder() };

/** Marks that only give the margin its places. */
export const quietMarks = (group: Group): Mark[] =>
  isFormat(group) ? [] : group.parts.map((part) => quietMark(idOf(group, part), part));

function arrival(id: string, { start, end, inner = [] }: Change): Mark[] {
  const changed = inner.map(({ start, end, before, text }, index): Mark => {
    const removed = collapsed(plain(before));
    const widget = removed && removed !== collapsed(plain(text)) ? removedWords([removed]) : undefined;
    return { id: `${id}/${index}`, start, end, class: INSERTED, widen: !widget, widget };
  });
  return [{ id, start, end, ...MOVED_BLOCK, widen: true }, ...changed];
}

/** The lead's mark comes first. A change of format has none: it would cover the text and show nothing. */
export function redlineMarks(group: Group, differences: Differences, t: Texts["t"]): Mark[] {
  if (isFormat(group)) return [];
  const movedTo = new Map(group.parts.flatMap((part) => (part.source ? [[part.source, part]] : [])));
  return [group.lead, ...group.parts.filter((part) => part !== group.lead)].flatMap((part) => {
    const [id, difference, destination] = [idOf(group, part), differences.get(part.id), movedTo.get(part.id)];
    if (!difference) return quietMark(id, part);
    if (part.source && !part.before.trim()) return arrival(id, part);
    // Such as the dashes under a new column.
    if (difference.formatOnly && !part.source && part !== group.lead) return quietMark(id, part);
    if (!destination || part.text.trim()) return redline(id, part, difference);
    const words = movedWords(difference);
    const said =
      destination.start > part.start ? t("Moved down: {words}", { words }) : t("Moved up: {words}", { words });
    return whereLinesWere(id, part.start, difference, movedAway(said));
  });
}

/** What a group's parts take out and put in, as one. */
export function differenceOfGroup({ lead, parts }: Group, differences: Differences): Difference | undefined {
  const own = differences.get(lead.id);
  const worded = parts.flatMap(({ id }) => differences.get(id) ?? []).filter(({ formatOnly }) => !formatOnly);
  if (!own || lead.source || worded.length === 0) return own;
  const joined = (side: "removed" | "inserted") =>
    worded
      .map((difference) => difference[side])
      .filter(Boolean)
      .join(" … ");
  return { ...own, formatOnly: false, removed: joined("removed"), inserted: joined("inserted") };
}
