// What a `doc_create` or `doc_edit` would make, as far as the model has written it. Only ever drawn, never saved.
import { TITLE_WINDOW } from "../../api/limits";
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
  return /^[0-9a-f]{16}$|\.md$/i.test(name) ? name : null;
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

/** The same length as `text`, so that a place found in it is a place in `text`. */
const plainTwin = (text: string) =>
  text
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\u00a0\u202f]/g, " ");

function occurrences(text: string, quote: string, step: number, most: number): SourceRange[] {
  const found: SourceRange[] = [];
  for (let at = text.indexOf(quote); at >= 0 && found.length < most; at = text.indexOf(quote, at + step)) {
    found.push({ start: at, end: at + quote.length });
  }
  return found;
}

/** More places than this are not worth drawing several times a second. */
const MOST_PLACES = 1000;

/** Where the tool will find `quote`; nowhere if it would refuse it. */
function placesOf(text: string, quote: string, all: boolean): SourceRange[] {
  const search = (within: string, words: string) =>
    all ? occurrences(within, words, words.length, MOST_PLACES) : occurrences(within, words, 1, 2);
  let found = search(text, quote);
  if (found.length === 0) found = search(text, quote.replace(/\r?\n/g, "\r\n"));
  if (found.length === 0) found = search(plainTwin(text), plainTwin(quote));
  return all || found.length === 1 ? found : [];
}

/**
 * The edits that can be drawn, in the text's order. `whole` says that the call is written to its end;
 * `within` is the passage of the thread it answers.
 */
export function draftEdits(text: string, input: Input, whole: boolean, within?: SourceRange): DraftEdit[] {
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [];
  const from = within?.start ?? 0;
  const searched = text.slice(from, within?.end);
  const drawn: DraftEdit[] = [];
  edits.forEach((edit, index) => {
    if (!isRecord(edit) || typeof edit.replacement !== "string" || !textOf(edit.quote)) return;
    const growing = !whole && lastKey(input) === "edits" && index === edits.length - 1 && lastKey(edit) === "quote";
    if (growing) return;
    const { replacement } = edit;
    const places = placesOf(searched, textOf(edit.quote), edit.all === true).map(({ start, end }) => ({
      start: from + start,
      end: from + end,
      replacement,
      index,
    }));
    const overlaps = places.some((place) => drawn.some((other) => place.start < other.end && other.start < place.end));
    if (!overlaps) drawn.push(...places);
  });
  return drawn.sort((one, other) => one.start - other.start);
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
