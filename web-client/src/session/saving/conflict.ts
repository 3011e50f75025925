import type { MergePart } from "../../api/wire";

export type Clash = Extract<MergePart, { mine: string }>;
export type Side = "mine" | "theirs";

export const isClash = (part: MergePart): part is Clash => "mine" in part;

export type Choose = (clash: Clash, index: number) => Side | undefined;

/** The text with each clash resolved as `choose` says, or null if one has no choice. */
export function resolveParts(parts: MergePart[], choose: Choose): string | null {
  let index = 0;
  const texts = parts.map((part) => {
    if (!isClash(part)) return part.text;
    const side = choose(part, index++);
    return side && part[side];
  });
  return texts.includes(undefined) ? null : texts.join("");
}
