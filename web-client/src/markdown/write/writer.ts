/**
 * Turns the edited document back into text. Always against the text that was
 * read, never against the last one written: so undo gives the bytes back.
 */
import type { Node } from "prosemirror-model";
import { matches, type Hunk } from "../diff";
import { RewriteLevel } from "../model/construct";
import { changedStretches } from "../model/diff-blocks";
import { EMPTY_LINE, isEmpty, joinLines, linesOf } from "../model/lines";
import { destination } from "../model/links";
import { isBlank } from "../model/schema";
import { lettersOf, shapeOf, showsSame } from "../model/shape";
import type { Draft, Line, Scope, Source, Span } from "../model/source";
import { Style } from "../model/style";
import { parsePart } from "../read/blocks";
import { frontMatterRows } from "../read/front-matter";
import { writeBlock } from "./blocks";
import { draftBlocks, unchangedDraft, type Hints, type TypedSpaces } from "./draft";
import { excerpt } from "./excerpt";
import { isOldBoundary, lastPassed, writeGap, type Boundary } from "./gaps";
import { pastedParts, type Paste } from "./pasted";

/** Where one of the document's top blocks stands, in the editor and in the text. */
export interface Placement {
  node: Node;
  pos: number;
  start: number;
  end: number;
}

export interface Written {
  doc: Node;
  text: string;
  scope: Scope;
  placements: Placement[];
  /** Blocks whose words are all in the text, but which read back differently. */
  unfaithful: Placement[];
}

/** `source` as the text of `doc`, which shows the same but may have empty paragraphs of its own. */
export function asRead(source: Source, doc = source.root.node): Written {
  const spans = source.root.children.filter((span) => !isBlank(span.node));
  const placements: Placement[] = [];
  doc.forEach((node, pos) => {
    if (isBlank(node)) return;
    const { from, to } = spans[placements.length]!;
    const last = source.lines[to - 1]!;
    placements.push({ node, pos, start: source.lines[from]!.start, end: last.start + last.text.length });
  });
  return { doc, text: source.text, scope: source, placements, unfaithful: [] };
}

/** A top block on its way to the text. */
class Block {
  private readonly written: Line[][] = [];
  private shortened?: Block;
  /** The outcome at the boundary before it, which holds while the same block and gap stand there. */
  checked?: { before: Block | undefined; level: RewriteLevel; gap: string; outcome: Outcome };

  constructor(
    readonly draft: Draft,
    private readonly style: Style,
  ) {}

  lines(level: RewriteLevel): Line[] {
    const copied = this.draft.unchanged ? this.draft.origin : this.draft.copyOf;
    if (copied && level === RewriteLevel.None) return linesOf(copied);
    return (this.written[level] ??= writeBlock(this.draft, { style: this.style, level }));
  }

  /** Enough of it to check. */
  get excerpt(): Block {
    if (this.shortened) return this.shortened;
    const draft = excerpt(this.draft);
    return (this.shortened = draft === this.draft ? this : new Block(draft, this.style));
  }
}

const nodesOf = (...blocks: (Block | undefined)[]) => blocks.flatMap((block) => block?.draft.node ?? []);

interface Outcome {
  before: RewriteLevel;
  after: RewriteLevel;
  padded: boolean;
  faithful: boolean;
}

interface Entry {
  block: Block;
  pos: number;
  /** The boundary before it, and the lines written there. */
  boundary: Boundary;
  gap: Line[];
  level: RewriteLevel;
  faithful: boolean;
}

const { None, Separate, Changed, All } = RewriteLevel;
/** The rewrite levels to try with the blocks before and after a boundary, lowest first. */
const LEVELS = [
  [None, None],
  [None, Separate],
  [Separate, None],
  [None, Changed],
  [Changed, None],
  [None, All],
  [All, None],
  [All, All],
] as const;

/** Each earlier text kept for undo holds its whole tree. */
const MAX_EARLIER_SOURCES = 4;

export class Writer {
  private readonly stretches = new WeakMap<Node, { hunk: Hunk; blocks: Block[] }>();
  private readonly kept: Block[] = [];
  /** The file's blocks that the last text written no longer had. */
  private replaced: Span[] = [];
  /** The same of earlier texts. */
  private readonly earlier: Span[];

  /** The file, with the link definitions of the pastes too. */
  private scope: Source;

  /**
   * `previous` is the writer of the text that `source` replaces: edits made there can still be undone to the byte.
   * `undone` are further blocks that undo may bring back.
   */
  constructor(
    readonly source: Source,
    previous?: Writer,
    undone: readonly Span[] = [],
  ) {
    this.scope = source;
    const spans = [...undone, ...(previous?.replaced ?? []), ...(previous?.earlier ?? [])];
    const sources = [...new Set(spans.map((span) => span.source))].slice(0, MAX_EARLIER_SOURCES);
    this.earlier = spans.filter((span) => sources.includes(span.source));
  }

  write(doc: Node, typedSpaces: TypedSpaces = new Map(), allPastes: readonly Paste[] = []): Written {
    const { root } = this.source;
    const pastes = allPastes.filter(({ from, to }) => from < to);
    const references = Object.create(this.source.references);
    for (const { source } of pastes)
      for (const { label } of source.definitions) references[label] ??= source.references[label];
    this.scope = { ...this.source, references };
    const entries: Entry[] = [];
    let passed = -1;
    let pos = 0;
    const join = (block: Block | undefined): Omit<Entry, "block" | "pos"> => {
      const last = entries.at(-1);
      const boundary = { parent: root, passed, before: last?.block.draft, after: block?.draft, tight: false };
      const outcome = this.chooseLevels(boundary, last, block);
      if (last && last.level !== outcome.before) this.raiseLevel(last, entries.at(-2), outcome.before);
      if (last && !block) last.faithful &&= outcome.faithful;
      return { boundary, gap: writeGap(boundary, outcome.padded), level: outcome.after, faithful: outcome.faithful };
    };
    this.blocksOf(doc, { typedSpaces, pasted: pastedParts(doc, pastes) }).forEach((block, index) => {
      if (!isBlank(block.draft.node)) {
        entries.push({ block, pos, ...join(block) });
        passed = lastPassed(root, passed, block.draft);
      }
      pos += doc.child(index).nodeSize;
    });
    const trailing = join(undefined).gap;
    this.putFrontMatter(doc.attrs.frontMatter, entries[0]?.gap ?? trailing, entries.length > 0);
    // At the start, where no open fence can take them in.
    entries[0]?.gap.push(...this.lostDefinitions(entries, trailing, pastes));
    return this.assemble(doc, entries, trailing);
  }

  /** `leading` are the lines before the first block, which begin with the file's own front matter. */
  private putFrontMatter(yaml: string | null, leading: Line[], hasBlocks: boolean): void {
    const { root, frontMatterRows } = this.source;
    if (yaml === root.node.attrs.frontMatter) return;
    const old = leading.splice(0, frontMatterRows);
    if (yaml === null) return void leading.splice(0, leading[0] && isEmpty(leading[0]) ? 1 : 0);
    const lines = (yaml ? yaml.split("\n") : []).map((text, row) => ({ text, source: old[row + 1]?.source }));
    const gap = hasBlocks && !old.length && !leading.length ? [EMPTY_LINE] : [];
    leading.unshift(old[0] ?? { text: "---" }, ...lines, old.at(-1) ?? { text: "---" }, ...gap);
  }

  private blocksOf(doc: Node, hints: Hints): Block[] {
    const spans = this.source.root.children;
    const hunks = changedStretches(
      spans.map((span) => span.node),
      doc.children,
    );
    const blocks = Array.from(matches(hunks, doc.childCount), (index, at) => {
      if (index < 0) return undefined!;
      const node = doc.child(at);
      // Keeping the editor's own node lets the next comparison end at its identity.
      if (this.kept[index]?.draft.node !== node) {
        spans[index]!.node = node;
        this.kept[index] = new Block(unchangedDraft(spans[index]!), new Style(this.source, index));
      }
      return this.kept[index]!;
    });
    this.replaced = hunks.flatMap((hunk) => spans.slice(hunk.from, hunk.to));
    const twins = new Map([...this.earlier, ...this.replaced].map((span) => [shapeOf(span.node), span]));
    for (const hunk of hunks)
      this.stretch(doc, hunk, twins, hints).forEach((block, step) => (blocks[hunk.start + step] = block));
    return blocks;
  }

  private stretch(doc: Node, hunk: Hunk, twins: Map<string, Span>, hints: Hints): Block[] {
    const now = doc.children.slice(hunk.start, hunk.end);
    if (!now.length) return [];
    const known = this.stretches.get(now[0]!);
    const same = known?.hunk.from === hunk.from && known.hunk.to === hunk.to && known.blocks.length === now.length;
    if (same && known.blocks.every((block, at) => block.draft.node === now[at])) return known.blocks;
    const style = new Style(this.scope, hunk.from);
    const blocks = draftBlocks(this.source.root.children.slice(hunk.from, hunk.to), now, hints).map((draft) => {
      // A block that was moved, or brought back by undo, is written as it was.
      const twin = draft.unchanged ? undefined : twins.get(shapeOf(draft.node));
      const moved = twin?.node.eq(draft.node) ? { ...draft, copyOf: twin } : draft;
      return new Block(moved, style);
    });
    this.stretches.set(now[0]!, { hunk, blocks });
    return blocks;
  }

  /** Finds the lowest rewrite levels with which both sides of a boundary read back as they are shown. */
  private chooseLevels(boundary: Boundary, last: Entry | undefined, block: Block | undefined): Outcome {
    const level = last?.level ?? None;
    const plain = { before: level, after: None, padded: false, faithful: true };
    if (
      isOldBoundary(boundary) &&
      level === None &&
      (boundary.before?.unchanged ?? true) &&
      (boundary.after?.unchanged ?? true)
    )
      return plain;
    const gap = joinLines([...writeGap(boundary, false), EMPTY_LINE]);
    const known = block?.checked;
    if (known && known.before === last?.block && known.level === level && known.gap === gap) return known.outcome;

    // A block that cannot be read back by itself says nothing about the boundary after it.
    const before = last?.faithful ? last.block.excerpt : undefined;
    const after = block?.excerpt;
    const shown = nodesOf(before, after);
    const read = (outcome: Outcome) => this.readBack(before, boundary, after, outcome);
    const padded = { ...plain, padded: true };
    const outcomes = LEVELS.map(([first, second]) => ({
      ...padded,
      before: Math.max(level, first),
      after: second,
    }));
    if (!last || last.faithful) outcomes.unshift(plain);

    const keepsLetters = (outcome: Outcome) => lettersOf(read(outcome)) === lettersOf(shown);
    const outcome = outcomes.find((outcome) => showsSame(shown, read(outcome))) ?? {
      ...(outcomes.find(keepsLetters) ?? padded),
      faithful: false,
    };
    if (block) block.checked = { before: last?.block, level, gap, outcome };
    return outcome;
  }

  /** Gives a block the level that its next boundary needs, and checks the boundary before it again. */
  private raiseLevel(entry: Entry, previous: Entry | undefined, level: RewriteLevel): void {
    const [before, after] = [previous?.faithful ? previous.block.excerpt : undefined, entry.block.excerpt];
    const read = this.readBack(before, entry.boundary, after, {
      before: previous?.level ?? None,
      after: level,
      padded: true,
    });
    entry.level = level;
    entry.gap = writeGap(entry.boundary, true);
    entry.faithful &&= showsSame(nodesOf(before, after), read);
  }

  private readBack(
    before: Block | undefined,
    boundary: Boundary,
    after: Block | undefined,
    how: Omit<Outcome, "faithful">,
  ): readonly Node[] {
    const lines = [
      ...(before?.lines(how.before) ?? []),
      ...writeGap(boundary, how.padded).slice(boundary.before ? 0 : this.source.frontMatterRows),
      ...(after ? [...after.lines(how.after), EMPTY_LINE] : []),
    ];
    return parsePart(joinLines(lines), this.scope).root.node.children;
  }

  /** Definitions that went with a deleted quote or item, or with a part of a paste, while links may need them. */
  private lostDefinitions(entries: Entry[], trailing: Line[], pastes: Paste[]): Line[] {
    const { references } = this.scope;
    const atRisk = [this.source, ...pastes.map(({ source }) => source)].flatMap(({ definitions, lines, pasted }) =>
      definitions.filter(({ nested }) => nested || pasted).map(({ label, row }) => ({ label, line: lines[row] })),
    );
    if (!atRisk.length) return [];
    const lines = [...entries.flatMap(({ gap, block, level }) => [...gap, ...block.lines(level)]), ...trailing];
    const written = new Set(lines.map((line) => line.source));
    const lost = new Set(atRisk.filter(({ line }) => !written.has(line)).map(({ label }) => label));
    return [...lost].flatMap((label) => {
      const { href, title } = references[label]!;
      return [{ text: `[${label.toLowerCase()}]: ${destination(href, title).slice(1, -1) || "<>"}` }, EMPTY_LINE];
    });
  }

  private assemble(doc: Node, entries: Entry[], trailing: Line[]): Written {
    const { source } = this;
    const first = entries[0];
    let text = source.text.slice(0, source.lines[0]!.start);
    let lineBreak = source.lines[1]?.breakBefore ?? "\n";
    let rows = 0;
    let previousIsEmpty = false;
    const add = (lines: Line[]) => {
      let start = text.length;
      lines.forEach((line, index) => {
        // A lone CR, an empty line and an LF would read as one break.
        const wanted = line.source?.breakBefore || lineBreak;
        lineBreak = previousIsEmpty && lineBreak === "\r" && wanted === "\n" ? "\r" : wanted;
        if (rows++) text += lineBreak;
        if (!index) start = text.length;
        text += line.text;
        previousIsEmpty = !line.text;
      });
      return start;
    };
    const unfaithful: Placement[] = [];
    const placements = entries.map((entry) => {
      add(entry.gap);
      const lines =
        entry === first && this.opensFrontMatter(entries) ? [{ text: "***" }] : entry.block.lines(entry.level);
      const placement = { node: entry.block.draft.node, pos: entry.pos, start: add(lines), end: text.length };
      if (!entry.faithful) unfaithful.push(placement);
      return placement;
    });
    add(trailing);
    return { doc, text, scope: this.scope, placements, unfaithful };
  }

  /** Whether a rule that came to stand first would hide what follows it. */
  private opensFrontMatter(entries: Entry[]): boolean {
    const { gap, block, level } = entries[0]!;
    if (gap.length || !/^---[ \t]*$/.test(block.lines(level)[0]!.text)) return false;
    return frontMatterRows(entries.flatMap(({ gap, block, level }) => [...gap, ...block.lines(level)])) > 0;
  }
}
