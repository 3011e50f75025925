import type { MergePart } from "../../api/wire";
import type { SavedText } from "./SavedText";

export type Clash = Extract<MergePart, { mine: string }>;
export type Side = "mine" | "theirs";

export const isClash = (part: MergePart): part is Clash => "mine" in part;

export interface Conflict {
  /** The text that both sides started from. */
  base: string;
  mine: string;
  theirs: SavedText;
  parts: MergePart[];
}

export type Choose = (clash: Clash, index: number) => Side | undefined;

/** The text with each clash settled as `choose` says, or null if one has no choice. */
export function settled(parts: MergePart[], choose: Choose): string | null {
  let index = 0;
  const texts = parts.map((part) => {
    if (!isClash(part)) return part.text;
    const side = choose(part, index++);
    return side && part[side];
  });
  return texts.includes(undefined) ? null : texts.join("");
}
