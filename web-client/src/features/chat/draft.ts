// What a `doc_create` or `doc_edit` would make, as far as the model has written it. Only ever drawn, never saved.
import { TITLE_WINDOW } from "../../api/limits";
import type { Quote } from "../../api/routes";
import type { SourceRange } from "../../editor/api";

/** A call's arguments so far: any key may be missing or of the wrong type, and the last string may be cut short. */
type Input = Record<string, unknown>;

export interface DraftEdit extends SourceRange {
  replacement: string;
  /** Its place among the call's edits: the highest is the one being written. */
  index: number;
  /** Its words come from elsewhere in the text. */
  moved?: boolean;
}

const textOf = (value: unknown) => (typeof value === "string" ? value : "");
const isRecord = (value: unknown): value is Input => typeof value === "object" && value !== null;
const lastKey = (record: Input) => Object.keys(record).at(-1);

/** The document a `doc_edit` is about, as an id or a file name, once the model has written all of it. */
export function editedDocument(input: Input): string | null {
  const name = textOf(input.id).replace(/^documents\//, "");
  return /^[0-9a-f]{16}$|\.(md|markdown)$/i.test(name) ? name : null;
}

const FRONT_MATTER = /^\uFEFF?---\r?\n(?:.*\r?\n)*?---(?:\r?\n|$)/;
const FENCED = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))/gm;
const HEADING = /^[ >]*#{1,6}[ \t]+\S|^ {0,3}[^\s>*+-].*\r?\n {0,3}(?:=+|-{2,})[ \t]*$/m;

/** The new document, with its title as its heading where the Markdown has none. */
export function draftDocument(input: Input): string {
  const markdown = textOf(input.markdown);
  const title = textOf(input.title).replace(/\s+/g, " ").trim();
  const front = FRONT_MATTER.exec(markdown.slice(0, TITLE_WINDOW))?.[0] ?? "";
  const body = markdown.slice(front.length);
  // A lone `#` is a heading on its way: the title must not flash up above it.
  const headed = HEADING.test(body.slice(0, TITLE_WINDOW).replace(FENCED, "")) || /^\s*#+ *$/.test(body);
  return headed || !title ? markdown : `${front}# ${title}\n\n${body.replace(/^(?:[ \t]*\r?\n)+/, "")}`;
}

/** An edit whose target is written to its end. */
export interface WrittenEdit {
  /** Null for the whole document. */
  quote: Quote | null;
  replacement: string;
  /** It leaves the target, and writes on this side of it or of `destination`. */
  side?: "before" | "after";
  /** The section beside which the target is moved. */
  destination?: Quote;
  index: number;
}

const NAMES_A_PLACE = /^(quote|through|section|move_before|move_after)$/;

/** The edits that can be drawn so far. `whole` says that the call is written to its end. */
export function writtenEdits(input: Input, whole: boolean): WrittenEdit[] {
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [];
  const thread = /^[0-9a-f]{16}$/.exec(textOf(input.thread))?.[0];
  const within = { thread, widen: input.widen === true || undefined };
  return edits.flatMap((edit, index): WrittenEdit[] => {
    if (!isRecord(edit)) return [];
    const growing = !whole && lastKey(input) === "edits" && index === edits.length - 1;
    if (growing && NAMES_A_PLACE.test(lastKey(edit) ?? "")) return [];
    const given = (key: string) => textOf(edit[key]) || undefined;
    const named = { quote: given("quote"), through: given("through"), section: given("section") };
    const quote = named.quote || named.section ? { ...named, all: edit.all === true, ...within } : null;

    const beside = given("move_before") ?? given("move_after");
    if (beside) {
      const side = given("move_before") ? "before" : "after";
      return named.section ? [{ quote, replacement: "", side, destination: { section: beside }, index }] : [];
    }
    const side = (["before", "after"] as const).find((side) => side[0] === given("insert")?.[0]);
    return typeof edit.replacement === "string" && (quote || side)
      ? [{ quote, replacement: edit.replacement, side, index }]
      : [];
  });
}

const OPENING_HEADING = /^ {0,3}(?:#{1,6}(?:[ \t].*)?|.+\r?\n {0,3}(?:=+|-+)[ \t]*)(?:\r?\n|$)/;

/** A section's heading stays, unless the replacement opens with one other than the subheading right under it. */
function keptHeading(section: string, replacement: string): string {
  const headingOf = (markdown: string) => OPENING_HEADING.exec(markdown.trimStart())?.[0].trim();
  const own = OPENING_HEADING.exec(section)?.[0] ?? "";
  const opening = headingOf(replacement);
  return !opening || opening === headingOf(section.slice(own.length)) ? own : "";
}

/** Whole blocks, kept apart from their neighbours. A blank line too many is not drawn. */
const asBlocks = (markdown: string) => `\n\n${markdown}\n\n`;

/** What one edit writes, given the ranges of its target and of its destination. */
function replacementsOf(text: string, edit: WrittenEdit, targets: SourceRange[], [destination]: SourceRange[]) {
  const { quote, replacement, side, index } = edit;
  const beside = ({ start, end }: SourceRange) => (side === "before" ? { start, end: start } : { start: end, end });
  return targets.flatMap((target): DraftEdit[] => {
    const old = text.slice(target.start, target.end);
    if (edit.destination) {
      if (!destination) return [];
      const arrival = { ...beside(destination), replacement: asBlocks(old), moved: true, index };
      return [{ ...target, replacement: "", index: -1 }, arrival];
    }
    if (quote?.quote) return [{ ...(side ? beside(target) : target), replacement, index }];
    if (side) return [{ ...beside(target), replacement: asBlocks(replacement), index }];
    const kept = keptHeading(old, replacement).length;
    return [{ start: target.start + kept, end: target.end, replacement: asBlocks(replacement), index }];
  });
}

/** The edits at the ranges that the server found for their targets, in the text's order and without overlaps. */
export function placeEdits(text: string, edits: WrittenEdit[], rangesOf: (quote: Quote) => SourceRange[]): DraftEdit[] {
  const whole = { start: FRONT_MATTER.exec(text.slice(0, TITLE_WINDOW))?.[0].length ?? 0, end: text.length };
  const overlap = (one: SourceRange, other: SourceRange) => one.start < other.end && other.start < one.end;
  const placed: DraftEdit[] = [];
  for (const edit of edits) {
    const destination = edit.destination ? rangesOf(edit.destination) : [];
    const made = replacementsOf(text, edit, edit.quote ? rangesOf(edit.quote) : [whole], destination);
    const intoItself = edit.destination && made.length > 1 && overlap(made[0]!, made[1]!);
    if (!intoItself && !made.some((one) => placed.some((other) => overlap(one, other)))) placed.push(...made);
  }
  return placed.sort((one, other) => one.start - other.start || one.end - other.end);
}

/** The text with its edits made, and where each replacement stands in it. */
export function applyEdits(text: string, edits: DraftEdit[]): { markdown: string; written: DraftEdit[] } {
  let markdown = "";
  let copied = 0;
  const written = edits.map((edit) => {
    markdown += text.slice(copied, edit.start);
    const start = markdown.length;
    markdown += edit.replacement;
    copied = edit.end;
    return { ...edit, start, end: markdown.length };
  });
  return { markdown: markdown + text.slice(copied), written };
}
