import { replacementBetween } from "../../lib/strings";

const BOM = "\ufeff";
const shownAs = (source: string) => source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
const hasMixedBreaks = (source: string) =>
  [/\r\n/, /\r(?!\n)/, /(?<!\r)\n/].filter((kind) => kind.test(source)).length > 1;

/** How many characters of earlier texts are kept for undo. */
const REMEMBERED = 4_000_000;

/**
 * A textarea turns every line break into a line feed. This keeps the file's own bytes beside what the box shows,
 * and applies each edit of the box to them.
 */
export class BoxText {
  source: string;
  shown: string;
  /** Undoing back to this text gives its breaks back too. */
  private readonly first: { source: string; shown: string };
  /** Earlier texts, oldest first, whose breaks are of several kinds: the neighbours cannot tell which one undo brings back. */
  private readonly earlier: { source: string; shown: string }[] = [];

  /** `replaced` is what the box held until now, which undo can bring back. */
  constructor(source: string, replaced?: BoxText) {
    if (replaced && hasMixedBreaks(source)) {
      replaced.remember();
      this.earlier = replaced.earlier;
    }
    this.source = source;
    this.shown = shownAs(source);
    this.first = { source, shown: this.shown };
  }

  /** The box now holds `shown`, with the caret after what was typed. `isUndo` is also for redo. */
  edit(shown: string, caret: number, isUndo = false) {
    const known = (isUndo && this.earlier.findLast((text) => text.shown === shown)) || this.first;
    this.remember();
    if (shown === known.shown) this.source = known.source;
    else {
      const { start, end, text } = replacementBetween(this.shown, shown, caret);
      const from = this.sourceOffset(start);
      const typed = text.replaceAll("\n", this.breakNear(from));
      this.source = [this.source.slice(0, from), typed, this.source.slice(this.sourceOffset(end))].reduce(join);
    }
    this.shown = shown;
  }

  private remember() {
    const { source, shown, earlier } = this;
    if (!hasMixedBreaks(source)) return;
    earlier.push({ source, shown });
    let size = 0;
    earlier.splice(0, earlier.findLastIndex((text) => (size += text.source.length) > REMEMBERED) + 1);
  }

  shownOffset(sourceOffset: number): number {
    return shownAs(this.source.slice(0, sourceOffset)).length;
  }

  sourceOffset(shownOffset: number): number {
    let offset = shownOffset + (this.source.startsWith(BOM) ? 1 : 0);
    for (let at = this.source.indexOf("\r\n"); at >= 0 && at < offset; at = this.source.indexOf("\r\n", at + 2))
      offset++;
    return offset;
  }

  /** The break that ends the line at `offset`, or else the file's first. */
  private breakNear(offset: number): string {
    const pattern = /\r\n?|\n/;
    return (pattern.exec(this.source.slice(offset)) ?? pattern.exec(this.source))?.[0] ?? "\n";
  }
}

/** A lone carriage return and a line feed that come to touch would read as one break. */
const join = (left: string, right: string) =>
  left + (left.endsWith("\r") && right.startsWith("\n") ? "\n" : "") + right;
