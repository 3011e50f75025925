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

/** An edit whose quote is written to its end. */
interface WrittenEdit {
  quote: Quote;
  replacement: string;
  index: number;
}

/** The edits that can be drawn so far. `whole` says that the call is written to its end. */
export function writtenEdits(input: Input, whole: boolean): WrittenEdit[] {
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [];
  const thread = /^[0-9a-f]{16}$/.exec(textOf(input.thread))?.[0];
  return edits.flatMap((edit, index) => {
    if (!isRecord(edit) || typeof edit.replacement !== "string" || !textOf(edit.quote)) return [];
    const growing = !whole && lastKey(input) === "edits" && index === edits.length - 1 && lastKey(edit) === "quote";
    const quote = { quote: textOf(edit.quote), all: edit.all === true, thread };
    return growing ? [] : [{ quote, replacement: edit.replacement, index }];
  });
}

/** The edits at the ranges that the server found for their quotes, in the text's order and without overlaps. */
export function placeEdits(edits: WrittenEdit[], rangesOf: (quote: Quote) => SourceRange[]): DraftEdit[] {
  const placed: DraftEdit[] = [];
  for (const { quote, replacement, index } of edits) {
    const ranges = rangesOf(quote);
    const overlaps = ranges.some((range) => placed.some((other) => range.start < other.end && other.start < range.end));
    if (!overlaps) placed.push(...ranges.map((range) => ({ ...range, replacement, index })));
  }
  return placed.sort((one, other) => one.start - other.start);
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
