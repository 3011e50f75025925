/** Writes an edited textblock with as little change as lets it read back the same. */
import type { Mark, Node } from "prosemirror-model";
import { markSyntaxOf, syntaxOf, type Delimiters } from "../model/construct";
import { isEmphasis, isNotation, isRawMark, isVerbatim, textOutsideCode } from "../model/schema";
import { htmlLength, inlineShape } from "../model/shape";
import type { Line, Piece, Run, Unit } from "../model/source";
import type { Style } from "../model/style";
import { Tokenizer } from "../read/tokenizer";
import { glyphsOf, type Glyph } from "./delimiters";

export interface InlineTask {
  block: Node;
  units: readonly (Unit | undefined)[];
  style: Style;
  /** A `line` and a `cell` hold no line break; only a `paragraph` keeps spaces at its end. */
  place: "paragraph" | "lines" | "line" | "cell";
  /** The textblock that this inline text would be read as, where it stands. */
  readBack(text: string): Node | undefined;
}

interface Attempt {
  escape: "nothing" | "typed" | "all";
  /** Mends emphasis that cannot open or close where it stands: by stars alone, or by entities too. */
  mend?: "stars" | "entities";
  /** Keeps a formula from having one of the paragraph's lines to itself, where it would be a block. */
  runsIn?: true;
  /** Escapes nothing in other programs' syntax. */
  sparesLiterals?: true;
  /** Forgets the file's spelling and takes this one of each mark's `alternatives`. */
  alternative?: 0 | 1;
  drop?: (mark: Mark) => boolean;
}

/** These give up nothing that is shown. */
const LOSSLESS: Attempt[] = [
  { escape: "nothing" },
  { escape: "typed" },
  { escape: "all" },
  { escape: "all", mend: "stars" },
  { escape: "all", mend: "entities" },
  { escape: "all", mend: "entities", runsIn: true },
];

/** From the least change to the most. The last gives up emphasis to save the words. */
const ATTEMPTS: Attempt[] = [
  ...LOSSLESS,
  { escape: "all", mend: "entities", drop: isRawMark },
  { escape: "all", mend: "entities", drop: isNotation },
  { escape: "all", mend: "entities", alternative: 0 },
  { escape: "all", mend: "entities", alternative: 1, drop: isNotation },
  { escape: "all", mend: "entities", alternative: 0, drop: isNotation },
  { escape: "all", alternative: 0, drop: (mark) => isNotation(mark) || isEmphasis(mark) },
];

/** A piece of the output: a glyph or a delimiter. */
interface Part extends Piece {
  glyph?: Glyph;
  /** Of a delimiter: the other one of its pair. */
  partner?: Part;
  run?: Run;
  opens?: boolean;
}

const textOf = (parts: Part[]) => parts.map((part) => part.text).join("");

export function writeInline(task: InlineTask): Line[] {
  const shape = inlineShape(task.block);
  const readsBack = (parts: Part[]) => {
    const block = task.readBack(textOf(parts));
    return !!block && inlineShape(block) === shape && htmlLength(block) <= htmlLength(task.block);
  };
  const tokenizer = Tokenizer.of(task.block.type.schema);
  const literals = tokenizer.literals(textOutsideCode(task.block));
  const isLiteral = ({ at }: Glyph) => literals.some(({ from, to }) => from <= at && at < to);
  const sparing = literals.length ? LOSSLESS.map((it): Attempt => ({ ...it, sparesLiterals: true })) : [];
  let parts: Part[] = [];
  for (const attempt of [...sparing, ...ATTEMPTS]) {
    const plain = arrange(task, attempt);
    const risky = riskyParts(plain, attempt.escape, tokenizer);
    if (attempt.sparesLiterals) for (const part of risky) if (isLiteral(part.glyph!)) risky.delete(part);
    // Escaped brackets can be a formula's delimiters. So one kind is left alone, or in the end all are entities.
    const escape = (char: string) => (attempt.drop && "[]()".includes(char) ? `&#${char.charCodeAt(0)};` : `\\${char}`);
    const escaped = (chars: Set<string>) =>
      plain.map((part) => (risky.has(part) && chars.has(part.text) ? { ...part, text: escape(part.text) } : part));
    const all = [...new Set([...risky].map((part) => part.text))];
    const without = (spared: string) => new Set(all.filter((char) => char !== spared));
    const chars = ["", ...all.filter((char) => "](".includes(char))].map(without).find((it) => readsBack(escaped(it)));
    parts = escaped(without(""));
    if (!chars) continue;
    for (const char of [...chars].reverse()) {
      chars.delete(char);
      if (!readsBack(escaped(chars))) chars.add(char);
    }
    parts = escaped(chars);
    break;
  }
  return toLines(parts);
}

function toLines(parts: Part[]): Line[] {
  const lines: Line[] = [{ text: "" }];
  for (const { text, breaks } of parts) {
    const [first, ...others] = text.split("\n");
    lines.at(-1)!.text += first;
    others.forEach((text, index) => lines.push({ text, source: breaks?.[index] }));
  }
  return lines;
}

const isSpace = (part: Part | undefined) => !!part?.glyph && !part.glyph.verbatim && /^(\s+|\\\n\s*)$/.test(part.text);
const isPadding = (part: Part | undefined) => isSpace(part) && /^[ \t]+$/.test(part!.text);
const isBreak = (part: Part | undefined) => isSpace(part) && part!.text.includes("\n");

function spellGlyph(glyph: Glyph, style: Style, inCell: boolean): Part {
  const { char, node, unit } = glyph;
  if (unit) return { text: unit.text, breaks: unit.breaks, glyph };
  const syntax = syntaxOf(node);
  return { text: syntax.kind === "inline" ? syntax.write(node, style, inCell) : char.replace(/[\r\n]/, " "), glyph };
}

/** The glyphs' own text, without spacing that Markdown would drop or misread. */
function spellGlyphs(glyphs: Glyph[], style: Style, place: InlineTask["place"], soft: Set<number>): Part[] {
  const parts: Part[] = [];
  for (const [index, glyph] of glyphs.entries()) {
    let part = spellGlyph(glyph, style, place === "cell");
    if (soft.has(index) && !glyph.unit) part.text = "\n";
    else if (glyph.char === "\n" && !soft.has(index) && /^ ?\n/.test(part.text))
      part = spellGlyph({ ...glyph, unit: undefined }, style, place === "cell");
    if ((place === "line" || place === "cell") && part.text.includes("\n"))
      part = { text: isBreak(part) ? " " : part.text.replace(/\n\s*/g, " "), glyph };
    const atLineStart = !parts.length || isBreak(parts.at(-1));
    if (glyph.char === "\n" && atLineStart && isBreak(part)) part.text = "\\\n";
    else if (atLineStart && (isPadding(part) || isBreak(part))) continue;
    if (isBreak(part) && glyph.char === " ")
      while (isPadding(parts.at(-1)) && !(parts.at(-1)!.glyph!.unit && parts.at(-1)!.text === "\t")) parts.pop();
    parts.push(part);
  }
  let end = parts.length;
  while (isPadding(parts[end - 1]) || isBreak(parts[end - 1])) end--;
  if (place === "paragraph") while (isPadding(parts[end])) end++;
  return parts.slice(0, end);
}

/** Glyphs and delimiters in order, with nothing escaped yet. */
function arrange({ block, units, style, place }: InlineTask, attempt: Attempt): Part[] {
  const { alternative } = attempt;
  const delimitersOf = (mark: Mark): Delimiters => {
    const other = alternative !== undefined && markSyntaxOf(mark).alternatives?.[alternative];
    return other ? [other, other] : markSyntaxOf(mark).delimiters(mark, style);
  };
  const glyphs = glyphsOf(block, alternative === undefined ? units : [], delimitersOf, (mark) => !attempt.drop?.(mark));
  // A line that is shown on its own needs no hard break, unless escapes make it an ordinary one.
  const soft =
    place === "paragraph" && (attempt.sparesLiterals || (attempt.mend !== "entities" && !attempt.drop))
      ? Tokenizer.of(block.type.schema).keptBreaks(textOutsideCode(block))
      : [];
  const spelled = spellGlyphs(glyphs, style, place, new Set(soft));
  const reach = new Map<Run, number>();
  spelled.forEach((part, index) => part.glyph!.runs.forEach((run) => reach.set(run, index)));
  const rank = (run: Run) => (isVerbatim(run.mark) ? -1 : reach.get(run)!);

  const parts: Part[] = [];
  const open: Part[] = [];
  const closeDownTo = (depth: number) => {
    while (open.length > depth) {
      const opener = open.pop()!;
      const closer: Part = { ...opener.run!.close, run: opener.run, partner: opener };
      opener.partner = closer;
      // Emphasis cannot end on a space.
      let at = parts.length;
      if (isEmphasis(opener.run!.mark)) while (isSpace(parts[at - 1])) at--;
      else fitDelimiters(opener, parts.slice(parts.lastIndexOf(opener) + 1), closer);
      parts.splice(at, 0, closer);
    }
  };
  for (const part of spelled) {
    const { runs } = part.glyph!;
    const ended = open.findIndex((opener) => !runs.includes(opener.run!));
    if (ended >= 0) closeDownTo(ended);
    const missing = () =>
      runs.filter((run) => !open.some((opener) => opener.run === run) && !(isSpace(part) && isEmphasis(run.mark)));
    // Nothing opens inside code.
    if (open.length && isVerbatim(open.at(-1)!.run!.mark) && missing().length) closeDownTo(open.length - 1);
    for (const run of missing().sort((a, b) => rank(b) - rank(a))) {
      open.push({ ...run.open, run, opens: true });
      parts.push(open.at(-1)!);
    }
    parts.push(part);
  }
  closeDownTo(0);

  if (attempt.mend) mendEmphasis(parts, attempt.mend);
  if (attempt.runsIn) runFormulasIn(parts);
  if (place === "cell") for (const part of parts) part.text = part.text.replace(/(?<!\\)\|/g, "\\|");
  return parts;
}

/** Adapts the delimiters of code or a link to what now stands between them. */
function fitDelimiters(opener: Part, inside: Part[], closer: Part): void {
  const run = opener.run!;
  const text = textOf(inside);
  const refitted = text !== run.inside && markSyntaxOf(run.mark).refit?.(text, run);
  if (refitted) [opener.text, closer.text] = refitted;
}

/** A soft break beside a formula becomes a space. A hard one is indented before it, and is a backslash after it. */
function runFormulasIn(parts: Part[]): void {
  const isFormula = (part: Part | undefined) => !!part?.run && isNotation(part.run.mark) && !isRawMark(part.run.mark);
  parts.forEach((part, index) => {
    const opens = isFormula(parts[index + 1]) && /^(\$\$|\\\[)/.test(textOf(parts.slice(index + 1, index + 4)));
    const closes = isFormula(parts[index - 1]) && /^(\$\$|\\\])$/.test(textOf(parts.slice(index - 3, index)));
    if (!isBreak(part) || !(opens || closes)) return;
    part.text =
      part.glyph!.char === " " ? " " : `${closes ? "\\\n" : part.text.replace(/ +$/, "")}${opens ? "    " : ""}`;
  });
}

const WORD = /[^\s\p{P}\p{S}]/u;

/** A delimiter with a letter outside it needs to be a star, and to have a letter inside it too. */
function mendEmphasis(parts: Part[], by: Attempt["mend"]): void {
  const isStar = (part: Part | undefined) => part?.text[0] === "*" && !!part.run;
  parts.forEach((part, index) => {
    if (!part.run || !isEmphasis(part.run.mark)) return;
    const step = part.opens ? -1 : 1;
    const [outside, inside] = [parts[index + step], parts[index - step]!];
    const edge = (other: Part, side: number) => other.text.at(side < 0 ? -1 : 0) ?? "";
    if (!outside?.glyph || !WORD.test(edge(outside, step))) return;
    const besideStar = [index - step, parts.indexOf(part.partner!) - 1, parts.indexOf(part.partner!) + 1].some((at) =>
      isStar(parts[at]),
    );
    if (part.text[0] === "_" && !besideStar) part.text = part.partner!.text = "*".repeat(part.text.length);
    if (by === "stars") return;
    const sameRun = inside.run && inside.text[0] === part.text[0];
    if (
      part.text[0] !== "_" &&
      WORD.test(edge(sameRun ? parts[index - 2 * step]! : inside, -step)) &&
      !/[\ud800-\udfff]/.test(inside.text)
    )
      return;
    // As an entity, the letter counts as punctuation.
    const other = /[\ud800-\udfff]/.test(outside.text) ? parts[index + 2 * step] : undefined;
    const char = step < 0 ? (other?.text ?? "") + outside.text : outside.text + (other?.text ?? "");
    if ([...char].length !== 1) return;
    outside.text = `&#${char.codePointAt(0)};`;
    if (other) other.text = "";
  });
}

/** The characters that might be read as markup where they stand. */
function riskyParts(parts: Part[], scope: Attempt["escape"], tokenizer: Tokenizer): Set<Part> {
  const risky = new Set<Part>();
  if (scope === "nothing") return risky;
  let line = "";
  parts.forEach((part, index) => {
    const [before, after] = [parts[index - 1]?.text.at(-1) ?? " ", parts[index + 1]?.text[0] ?? " "];
    const { text, glyph } = part;
    const candidate = glyph && !glyph.verbatim && text.length === 1 && (scope === "all" || !glyph.unit);
    if (
      candidate &&
      (isRisky(text, before, after, line, tokenizer.markup) || tokenizer.sequences.includes(text + after))
    )
      risky.add(part);
    line = text.includes("\n") ? "" : line.length < 12 ? line + text : line;
  });
  return risky;
}

function isRisky(char: string, before: string, after: string, lineStart: string, markup: string): boolean {
  if (!lineStart && "#>+-=*_|:".includes(char)) return true;
  switch (char) {
    case ".":
    case ")":
      return /^\d+$/.test(lineStart);
    case "_":
      return !(WORD.test(before) && WORD.test(after));
    case "*":
    case "#":
      return char === "#" ? /\s/.test(before) : !(/\s/.test(before) && /\s/.test(after));
    case "!":
      return after === "[";
    case "(":
    case ":":
      return before === "]";
    case "&":
    case "<":
      return /\S/.test(after);
    default:
      return markup.includes(char);
  }
}
