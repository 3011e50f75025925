import type { Node } from "prosemirror-model";
import { Step, StepResult, type StepMap } from "prosemirror-transform";

/**
 * Swaps the document in one go, with a map as fine as its words. A replace
 * step for each difference would copy the document once per difference.
 */
export class SwapStep extends Step {
  constructor(
    readonly doc: Node,
    private readonly stepMap: StepMap,
  ) {
    super();
  }

  apply(): StepResult {
    return StepResult.ok(this.doc);
  }

  override getMap(): StepMap {
    return this.stepMap;
  }

  invert(before: Node): Step {
    return new SwapStep(before, this.stepMap.invert());
  }

  /** It fits only the document it was made for, so undo passes over it once someone else has written. */
  map(): null {
    return null;
  }

  toJSON(): object {
    return { stepType: "swap", doc: this.doc.toJSON() };
  }
}
