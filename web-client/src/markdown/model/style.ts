import type { Source, Span } from "./source";

/** Works out one choice of spelling, such as the bullet, from the text nearby. */
export type Convention<Value> = (style: Style) => Value;

/** Neighbours are looked for this many blocks, and characters, to each side. */
const NEAR_BLOCKS = 200;
const NEAR_CHARACTERS = 5000;

/** How new constructs are spelled beside the file's `index`th block. */
export class Style {
  constructor(
    readonly source: Source,
    private readonly index: number,
    private readonly known = new Map<Convention<unknown>, unknown>(),
  ) {}

  of<Value>(convention: Convention<Value>): Value {
    if (!this.known.has(convention)) this.known.set(convention, convention(this));
    return this.known.get(convention) as Value;
  }

  with<Value>(convention: Convention<Value>, value: Value): Style {
    return new Style(this.source, this.index, new Map(this.known).set(convention, value));
  }

  /** The nearest top block that passes `test`. */
  nearest(test: (span: Span) => unknown): Span | undefined {
    const blocks = this.source.root.children;
    for (let distance = 0; distance < Math.min(NEAR_BLOCKS, blocks.length + 1); distance++)
      for (const span of [blocks[this.index - distance], blocks[this.index + distance]])
        if (span && test(span)) return span;
    return undefined;
  }

  /** How often `pattern` matches nearby. */
  count(pattern: RegExp): number {
    const { text, lines, root } = this.source;
    const offset = lines[root.children[this.index]?.from ?? -1]?.start ?? text.length;
    return text.slice(Math.max(0, offset - NEAR_CHARACTERS), offset + NEAR_CHARACTERS).match(pattern)?.length ?? 0;
  }
}
