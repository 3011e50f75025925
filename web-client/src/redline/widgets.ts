// What a change draws that is not in the text.
import { INSERTED, MOVED, REMOVED } from "./classes";

type Content = string | Node;

function element(tag: string, className: string, content: Content[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  for (const part of content) made.append(part);
  return made;
}

/** Words that are no longer in the text. */
export const removedWords = (content: Content[]) => element("del", `${REMOVED} pd-redline-widget`, content);

/** Words that are not in the text yet. */
export const insertedWords = (content: Content[]) => element("ins", `${INSERTED} pd-redline-widget`, content);

/** Stands where a block was moved away from. */
export const movedAway = (words: string) => element("span", `${MOVED}-away pd-redline-widget`, [words]);

/** Gives a change that left no words a place in the text. */
export const placeholder = () => document.createElement("span");

const ITEM = /^[ \t>]*(?:[-*+]|(\d+[.)])) +(\[[ xX]\] )?/;

/** What is drawn before the line of a list item: its bullet, number or box. Nothing for any other line. */
export function bulletOf(line: string): string | undefined {
  const [opening, number, box] = ITEM.exec(line) ?? [];
  return box ? (box === "[ ] " ? "☐" : "☑") : (number ?? (opening && "•"));
}

/** As the list's own bullets, it is not part of the words. */
export function bullet(sign: string): HTMLElement {
  const made = element("span", "pd-redline-bullet", []);
  made.dataset.sign = sign;
  return made;
}

/** Rows of a table, as `removedWords` or as `insertedWords`. Their mark is to be `betweenRows`. */
export function tableRows(widgetOf: typeof removedWords, rows: string[][]): HTMLElement {
  const cell = (words: string) => element("span", "pd-redline-cell", [words]);
  const widget = widgetOf(rows.map((cells) => element("span", "pd-redline-row", cells.map(cell))));
  widget.classList.add("pd-redline-rows");
  return widget;
}

/** Matches each cell of a row's Markdown, with the pipe before it. */
export const CELL = /\|((?:\\.|[^|])+)/g;

/** A widget's box. Between a table's rows only its parts have one. */
export function boxOf(widget: HTMLElement | undefined): DOMRect | undefined {
  const own = widget?.getBoundingClientRect();
  if (own?.height) return own;
  const [first, last] = [widget?.firstElementChild, widget?.lastElementChild].map((it) => it?.getBoundingClientRect());
  return first?.height && last ? new DOMRect(first.x, first.y, first.width, last.bottom - first.y) : undefined;
}
