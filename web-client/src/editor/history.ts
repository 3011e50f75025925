/** Undo that spares what someone else has since written inside the person's own words. */
import { history } from "prosemirror-history";
import { Slice, type Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { Mapping, ReplaceStep, Step, StepMap, StepResult, Transform, type Mappable } from "prosemirror-transform";
import type { PositionRange } from "../markdown/offsets";
import { OutsideStep } from "./outside";

/** By the map of an outside change, the words that it wrote. */
const writtenBy = new WeakMap<StepMap, PositionRange[]>();

/** Where the words that others wrote during `mapping` stand at its end, in order. */
function othersWords(mapping: Mapping): PositionRange[] {
  const words: PositionRange[] = [];
  for (let index = mapping.from; index < mapping.to; index++) {
    const since = mapping.slice(index + 1, mapping.to);
    for (const { from, to } of writtenBy.get(mapping.maps[index]!) ?? [])
      words.push({ from: since.map(from, 1), to: since.map(to, -1) });
  }
  return words.filter(({ from, to }) => from < to).sort((a, b) => a.from - b.from);
}

/** A replacement that falls into pieces around other people's words. */
class SparingStep extends ReplaceStep {
  static of(step: Step): Step {
    return step instanceof ReplaceStep ? new SparingStep(step.from, step.to, step.slice) : step;
  }

  override invert(doc: Node): ReplaceStep {
    return SparingStep.of(super.invert(doc)) as ReplaceStep;
  }

  override merge(other: Step): ReplaceStep | null {
    const merged = super.merge(other);
    return merged && (SparingStep.of(merged) as ReplaceStep);
  }

  override map(mapping: Mappable): ReplaceStep | null {
    const mapped = super.map(mapping);
    if (!mapped) return null;
    const { from, to, slice } = mapped;
    const spared = mapping instanceof Mapping ? othersWords(mapping).filter((it) => it.from < to && it.to > from) : [];
    if (!spared.length) return new SparingStep(from, to, slice);
    const pieces: ReplaceStep[] = [];
    let start = from;
    for (const next of [...spared, { from: to, to }]) {
      if (next.from > start || !pieces.length)
        pieces.push(new SparingStep(start, Math.max(start, next.from), pieces.length ? Slice.empty : slice));
      start = Math.max(start, next.to);
    }
    // The history takes any step, though ReplaceStep promises one of its own kind.
    return new PiecewiseStep(pieces) as Step as ReplaceStep;
  }
}

/** Replacements that do not overlap, in the order of the document. */
class PiecewiseStep extends Step {
  constructor(private pieces: readonly ReplaceStep[]) {
    super();
  }

  /** A piece that cuts through blocks takes what it can. From then on the step is what was really done. */
  apply(doc: Node): StepResult {
    const tr = new Transform(doc);
    for (const piece of this.pieces.toReversed()) {
      if (!tr.maybeStep(piece).failed) continue;
      if (piece.slice.size) return StepResult.fail("What was replaced no longer fits.");
      const parts: ReplaceStep[] = [];
      doc.nodesBetween(piece.from, piece.to, (node, pos, parent) => {
        const [from, to] = [Math.max(pos, piece.from), Math.min(pos + node.nodeSize, piece.to)];
        const isWhole = to - from === node.nodeSize && parent!.childCount > 1;
        if (isWhole || node.isInline) parts.push(new SparingStep(from, to, Slice.empty));
        return !isWhole;
      });
      for (const part of parts.reverse()) tr.maybeStep(part);
    }
    this.pieces = (tr.steps as ReplaceStep[]).toReversed();
    return StepResult.ok(tr.doc);
  }

  override getMap(): StepMap {
    return new StepMap(this.pieces.flatMap(({ from, to, slice }) => [from, to - from, slice.size]));
  }

  invert(doc: Node): Step {
    let shift = 0;
    return new PiecewiseStep(
      this.pieces.map(({ from, to, slice }) => {
        const start = from + shift;
        shift += slice.size - (to - from);
        return new SparingStep(start, start + slice.size, doc.slice(from, to));
      }),
    );
  }

  map(mapping: Mappable): Step {
    const mapped: Step[] = this.pieces.flatMap((piece) => piece.map(mapping) ?? []);
    return new PiecewiseStep(mapped.flatMap((it) => (it instanceof PiecewiseStep ? it.pieces : (it as ReplaceStep))));
  }

  toJSON(): object {
    return { stepType: "piecewise", pieces: this.pieces.map((piece) => piece.toJSON()) };
  }
}

export function sparingHistory(): Plugin {
  const { spec } = history({ depth: 500 });
  const { init, apply } = spec.state!;
  /** The history keeps the inverses of a transaction's steps, so it is shown steps whose inverses spare. */
  const seenByHistory = (tr: Transaction): Transaction => {
    const [first] = tr.steps;
    if (first instanceof OutsideStep) writtenBy.set(first.getMap(), first.words());
    return tr.docChanged ? Object.create(tr, { steps: { value: tr.steps.map(SparingStep.of) } }) : tr;
  };
  return new Plugin({ ...spec, state: { init, apply: (tr, ...rest) => apply(seenByHistory(tr), ...rest) } });
}
