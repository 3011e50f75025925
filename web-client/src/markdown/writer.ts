/**
 * Turns the edited document back into text. Always against the text that was
 * read, never against the last one written: so undo gives the bytes back.
 */
import type { Node } from "prosemirror-model";
import { matches, type Hunk } from "./diff";
import { changedStretches } from "./diff-blocks";
import { draftBlocks, unchangedDraft, type Draft, type TypedSpaces } from "./draft";
import { excerpt } from "./excerpt";
import { isOldSeam, passing, writeGap, type Seam } from "./gaps";
import { EMPTY_LINE, joinLines, linesOf, type Line } from "./lines";
import { destination } from "./links";
import { frontMatterRows, parsePart, type Source, type Span } from "./parse";
import { isBlank, nodes } from "./schema";
import { lettersOf, shapeOf, showsSame } from "./shape";
import { styleNear, type Style } from "./style";
import type { References } from "./tokens";
import { Liberty, writeBlock } from "./write-block";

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
  references: References;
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
  return { doc, text: source.text, references: source.references, placements, unfaithful: [] };
}

/** A top block on its way to the text. */
class Block {
  private readonly written: Line[][] = [];
  private shortened?: Block;
  /** The outcome at the seam before it, which holds while the same block and gap stand there. */
  settled?: { before: Block | undefined; liberty: Liberty; gap: string; outcome: Outcome };

  constructor(
    readonly draft: Draft,
    private readonly style: () => Style,
  ) {}

  lines(liberty: Liberty): Line[] {
    const copied = this.draft.unchanged ? this.draft.origin : this.draft.copyOf;
    if (copied && liberty === Liberty.None) return linesOf(copied);
    return (this.written[liberty] ??= writeBlock(this.draft, { style: this.style(), liberty }));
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
  before: Liberty;
  after: Liberty;
  padded: boolean;
  faithful: boolean;
}

interface Entry {
  block: Block;
  pos: number;
  /** The seam before it, and the lines written there. */
  seam: Seam;
  gap: Line[];
  liberty: Liberty;
  faithful: boolean;
}

const { None, Separate, RespellChanged, RespellAll } = Liberty;
/** The liberties to try with the blocks before and after a seam, least first. */
const LIBERTIES = [
  [None, None],
  [None, Separate],
  [Separate, None],
  [None, RespellChanged],
  [RespellChanged, None],
  [None, RespellAll],
  [RespellAll, None],
  [RespellAll, RespellAll],
] as const;

/** Each earlier text kept for undo holds its whole tree. */
const MAX_RETIRED_SOURCES = 4;

export class Writer {
  private readonly stretches = new WeakMap<Node, { hunk: Hunk; blocks: Block[] }>();
  private readonly kept: Block[] = [];
  /** The file's blocks that the last text written no longer had. */
  private replaced: Span[] = [];
  private readonly retired: Span[];

  /** `previous` is the writer of the text that `source` replaces: edits made there can still be undone to the byte. */
  constructor(
    readonly source: Source,
    previous?: Writer,
  ) {
    const spans = previous ? [...previous.replaced, ...previous.retired] : [];
    const sources = [...new Set(spans.map((span) => span.source))].slice(0, MAX_RETIRED_SOURCES);
    this.retired = spans.filter((span) => sources.includes(span.source));
  }

  write(doc: Node, typed: TypedSpaces = new Map()): Written {
    const { root } = this.source;
    const entries: Entry[] = [];
    let passed = -1;
    let pos = 0;
    const join = (block: Block | undefined): Omit<Entry, "block" | "pos"> => {
      const last = entries.at(-1);
      const seam = { parent: root, passed, before: last?.block.draft, after: block?.draft, tight: false };
      const outcome = this.settle(seam, last, block);
      if (last && last.liberty !== outcome.before) this.respell(last, entries.at(-2), outcome.before);
      if (last && !block) last.faithful &&= outcome.faithful;
      return { seam, gap: writeGap(seam, outcome.padded), liberty: outcome.after, faithful: outcome.faithful };
    };
    this.blocksOf(doc, typed).forEach((block, index) => {
      if (!isBlank(block.draft.node)) {
        entries.push({ block, pos, ...join(block) });
        passed = passing(root, passed, block.draft);
      }
      pos += doc.child(index).nodeSize;
    });
    const trailing = join(undefined).gap;
    // At the start, where no open fence can take them in.
    entries[0]?.gap.push(...this.lostDefinitions(entries));
    return this.assemble(doc, entries, trailing);
  }

  private blocksOf(doc: Node, typed: TypedSpaces): Block[] {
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
        this.kept[index] = new Block(unchangedDraft(spans[index]!), () => styleNear(this.source, index));
      }
      return this.kept[index]!;
    });
    this.replaced = hunks.flatMap((hunk) => spans.slice(hunk.from, hunk.to));
    const twins = new Map([...this.retired, ...this.replaced].map((span) => [shapeOf(span.node), span]));
    for (const hunk of hunks)
      this.stretch(doc, hunk, twins, typed).forEach((block, step) => (blocks[hunk.start + step] = block));
    return blocks;
  }

  private stretch(doc: Node, hunk: Hunk, twins: Map<string, Span>, typed: TypedSpaces): Block[] {
    const now = doc.children.slice(hunk.start, hunk.end);
    if (!now.length) return [];
    const known = this.stretches.get(now[0]!);
    const same = known?.hunk.from === hunk.from && known.hunk.to === hunk.to && known.blocks.length === now.length;
    if (same && known.blocks.every((block, at) => block.draft.node === now[at])) return known.blocks;
    let style: Style | undefined;
    const blocks = draftBlocks(this.source.root.children.slice(hunk.from, hunk.to), now, typed).map((draft) => {
      // A block that was moved, or brought back by undo, is written as it was.
      const twin = draft.unchanged ? undefined : twins.get(shapeOf(draft.node));
      const moved = twin?.node.eq(draft.node) ? { ...draft, copyOf: twin } : draft;
      return new Block(moved, () => (style ??= styleNear(this.source, hunk.from)));
    });
    this.stretches.set(now[0]!, { hunk, blocks });
    return blocks;
  }

  /** Finds the least liberties with which both sides of a seam read back as they are shown. */
  private settle(seam: Seam, last: Entry | undefined, block: Block | undefined): Outcome {
    const liberty = last?.liberty ?? None;
    const plain = { before: liberty, after: None, padded: false, faithful: true };
    if (isOldSeam(seam) && liberty === None && (seam.before?.unchanged ?? true) && (seam.after?.unchanged ?? true))
      return plain;
    const gap = joinLines([...writeGap(seam, false), EMPTY_LINE]);
    const known = block?.settled;
    if (known && known.before === last?.block && known.liberty === liberty && known.gap === gap) return known.outcome;

    // A block that cannot be read back by itself says nothing about the seam after it.
    const before = last?.faithful ? last.block.excerpt : undefined;
    const after = block?.excerpt;
    const shown = nodesOf(before, after);
    const read = (outcome: Outcome) => this.readBack(before, seam, after, outcome);
    const padded = { ...plain, padded: true };
    const outcomes = LIBERTIES.map(([first, second]) => ({
      ...padded,
      before: Math.max(liberty, first),
      after: second,
    }));
    if (!last || last.faithful) outcomes.unshift(plain);

    const keepsLetters = (outcome: Outcome) => lettersOf(read(outcome)) === lettersOf(shown);
    const outcome = outcomes.find((outcome) => showsSame(shown, read(outcome))) ?? {
      ...(outcomes.find(keepsLetters) ?? padded),
      faithful: false,
    };
    if (block) block.settled = { before: last?.block, liberty, gap, outcome };
    return outcome;
  }

  /** Gives a block the liberty that its next seam needs, which puts the seam before it in doubt again. */
  private respell(entry: Entry, previous: Entry | undefined, liberty: Liberty): void {
    const [before, after] = [previous?.faithful ? previous.block.excerpt : undefined, entry.block.excerpt];
    const read = this.readBack(before, entry.seam, after, {
      before: previous?.liberty ?? None,
      after: liberty,
      padded: true,
    });
    entry.liberty = liberty;
    entry.gap = writeGap(entry.seam, true);
    entry.faithful &&= showsSame(nodesOf(before, after), read);
  }

  private readBack(
    before: Block | undefined,
    seam: Seam,
    after: Block | undefined,
    how: Omit<Outcome, "faithful">,
  ): readonly Node[] {
    const lines = [
      ...(before?.lines(how.before) ?? []),
      ...writeGap(seam, how.padded).slice(seam.before ? 0 : this.source.frontMatterRows),
      ...(after ? [...after.lines(how.after), EMPTY_LINE] : []),
    ];
    return parsePart(joinLines(lines), this.source.references).root.node.children;
  }

  /** Definitions that went with a deleted quote or item, while links elsewhere may need them. */
  private lostDefinitions(entries: Entry[]): Line[] {
    const { nestedDefinitions, lines, references } = this.source;
    if (!nestedDefinitions.length) return [];
    const written = new Set(entries.flatMap(({ block, liberty }) => block.lines(liberty).map((line) => line.source)));
    const lost = new Set(nestedDefinitions.filter(({ row }) => !written.has(lines[row])).map(({ label }) => label));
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
        entry === first && this.opensFrontMatter(entries) ? [{ text: "***" }] : entry.block.lines(entry.liberty);
      const placement = { node: entry.block.draft.node, pos: entry.pos, start: add(lines), end: text.length };
      if (!entry.faithful) unfaithful.push(placement);
      return placement;
    });
    add(trailing);
    return { doc, text, references: source.references, placements, unfaithful };
  }

  /** Whether a rule that came to stand first would hide what follows it. */
  private opensFrontMatter(entries: Entry[]): boolean {
    if (entries[0]!.gap.length || entries[0]!.block.draft.node.type !== nodes.rule) return false;
    return frontMatterRows(entries.flatMap(({ gap, block, liberty }) => [...gap, ...block.lines(liberty)])) > 0;
  }
}
