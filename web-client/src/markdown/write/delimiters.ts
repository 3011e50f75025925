/** Decides which pairs of delimiters stand around each character of an edited textblock. */
import type { Mark, Node } from "prosemirror-model";
import type { Delimiters } from "../model/construct";
import { charsOf, isLineBreak, isLink, isVerbatim } from "../model/schema";
import type { Run, Unit } from "../model/source";

/** One position to write. */
export interface Glyph {
  /** Its offset in the textblock. */
  at: number;
  char: string;
  node: Node;
  /** What it was in the file, if that spelling still fits. */
  unit?: Unit;
  /** Outermost first. */
  runs: Run[];
  /** In code, HTML or an autolink, where nothing can be escaped. */
  verbatim: boolean;
}

const newRun = (mark: Mark, [open, close]: Delimiters): Run => ({ mark, open: { text: open }, close: { text: close } });

function runsAround(unit: Unit | undefined): Run[] {
  const runs: Run[] = [];
  for (let run = unit?.run; run; run = run.parent) runs.unshift(run);
  return runs;
}

/** Whether this is one of the two units of an entity, and the other no longer stands beside it. */
function isCutEntity(units: readonly (Unit | undefined)[], at: number): boolean {
  const twin = units[at]?.twin;
  return !!twin && units[at - 1] !== twin && units[at + 1] !== twin;
}

/** Whether a picture with brackets in its description was made a link, which cannot hold another. */
function nestsLinks(unit: Unit, { marks }: Node): boolean {
  return /^!\[[^\]]*\[/.test(unit.text) && marks.some(isLink) && !runsAround(unit).some((run) => isLink(run.mark));
}

/** The pairs for `mark` around a glyph that stand directly inside each other. */
function runsFor(mark: Mark, glyph: Glyph | undefined): Run[] {
  return (
    glyph?.runs.filter((run) => run.mark.eq(mark)).filter((run, at, runs) => at === 0 || run.parent === runs[at - 1]) ??
    []
  );
}

/** Keeps the file's delimiters where their mark is still there, and stretches them over what was typed beside them. */
export function glyphsOf(
  block: Node,
  units: readonly (Unit | undefined)[],
  delimitersOf: (mark: Mark) => Delimiters,
  keep: (mark: Mark) => boolean,
): Glyph[] {
  const glyphs: Glyph[] = [];
  const wanted: (readonly Mark[])[] = [];
  block.forEach((node) => {
    const shown = node.marks.filter((mark) => keep(mark) && (node.isText || !isVerbatim(mark)));
    const verbatim = shown.some(isVerbatim);
    for (const char of charsOf(node).split("")) {
      const unit = units[glyphs.length];
      const around = runsAround(unit);
      const fits = isCutEntity(units, glyphs.length)
        ? false
        : unit?.atom || !(node.isText || isLineBreak(node))
          ? unit?.atom?.hasMarkup(node.type, node.attrs) && !nestsLinks(unit, node)
          : around.some((run) => isVerbatim(run.mark)) === verbatim || (char === " " && unit?.breaks);
      glyphs.push({
        at: glyphs.length,
        char,
        node,
        unit: fits ? unit : undefined,
        verbatim,
        runs: around.filter((run) => run.mark.isInSet(shown)),
      });
      wanted.push(shown);
    }
  });

  const runFor = (mark: Mark, glyph: Glyph | undefined) => glyph?.runs.find((run) => run.mark.eq(mark));
  glyphs.forEach((glyph, index) => {
    for (const mark of wanted[index]!) {
      if (runFor(mark, glyph)) continue;
      let end = index;
      while (end < glyphs.length && mark.isInSet(wanted[end]!) && !runFor(mark, glyphs[end])) end++;
      const [before, after] = [glyphs[index - 1], glyphs[end]];
      const run = runFor(mark, before) ?? runFor(mark, after) ?? newRun(mark, delimitersOf(mark));
      // Typed in or beside emphasis within emphasis, a letter belongs to both pairs.
      const shared = before?.runs.filter((other) => other.mark.eq(mark) && after?.runs.includes(other)) ?? [];
      const taken = [shared, runsFor(mark, before), runsFor(mark, after), [run]].reduce((most, runs) =>
        runs.length > most.length ? runs : most,
      );
      for (let at = index; at < end; at++) glyphs[at]!.runs.push(...taken);
      // Formatting the gap between two like runs makes them one.
      const next = shared.length || !glyph.unit ? undefined : runFor(mark, after);
      for (let at = end; next && next !== run && glyphs[at]?.runs.includes(next); at++)
        glyphs[at]!.runs = glyphs[at]!.runs.map((other) => (other === next ? run : other));
    }
  });
  return glyphs;
}
