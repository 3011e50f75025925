/** A search in the source, markup included. */
import type { ChangeDesc, Text } from "@codemirror/state";
import { Decoration, type EditorView } from "@codemirror/view";
import { literalPattern } from "../../lib/strings";
import { firstIndex } from "../../markdown/diff/first-index";
import type { FindState } from "../api";
import type { Overlay, Span } from "./overlays";

/** Matches highlighted to each side of the current one. */
const HIGHLIGHTED = 300;
const FOUND = Decoration.mark({ class: "pd-found" });
const CURRENT = Decoration.mark({ class: "pd-found pd-found-current" });

export class SourceSearch implements Overlay {
  private pattern?: RegExp;
  private found?: { doc: Text; matches: Span[] };
  /** The current match is the first from here on. */
  anchor = 0;

  constructor(private readonly view: EditorView) {}

  start(query: string, matchCase: boolean) {
    this.pattern = query ? literalPattern(query, matchCase) : undefined;
    this.found = undefined;
    this.anchor = this.view.state.selection.main.from;
  }

  get matches(): Span[] {
    const { doc } = this.view.state;
    if (this.found?.doc !== doc) {
      const all = this.pattern ? doc.toString().matchAll(this.pattern) : [];
      this.found = {
        doc,
        matches: Array.from(all, ({ 0: words, index }) => ({ from: index, to: index + words.length })),
      };
    }
    return this.found.matches;
  }

  get state(): FindState {
    const count = this.matches.length;
    return { count, current: count ? this.indexAt(this.anchor) % count : -1 };
  }

  get current(): Span | undefined {
    return this.matches[this.state.current];
  }

  move(step: 1 | -1) {
    const { count, current } = this.state;
    if (count) this.anchor = this.matches[(current + step + count) % count]!.from;
  }

  map(changes: ChangeDesc) {
    this.anchor = changes.mapPos(this.anchor, -1);
  }

  decorations({ from, to }: Span) {
    const { matches, current, state } = this;
    const [first, last] = [this.indexAt(from), this.indexAt(to)];
    const middle = Math.min(Math.max(state.current, first), last);
    const shown = matches.slice(Math.max(first, middle - HIGHLIGHTED), Math.min(last, middle + HIGHLIGHTED));
    return shown.map((match) => (match === current ? CURRENT : FOUND).range(match.from, match.to));
  }

  private indexAt(pos: number): number {
    const { matches } = this;
    return firstIndex(matches.length, (index) => matches[index]!.from >= pos);
  }
}
