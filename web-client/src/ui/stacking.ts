// Where marks, markers and cards go in a margin. All numbers are pixels below the top of the sheet.

export interface Extent {
  id: string;
  top: number;
  bottom: number;
}

/** Places on the same or touching lines share one mark, which leads to the first of them. */
export function joinTouching(places: readonly Extent[], gap: number): Extent[] {
  const joined: Extent[] = [];
  for (const place of [...places].sort((a, b) => a.top - b.top)) {
    const last = joined.at(-1);
    if (last && place.top <= last.bottom + gap) last.bottom = Math.max(last.bottom, place.bottom);
    else joined.push({ ...place });
  }
  return joined;
}

/** Tops at which cards do not overlap. The card at `anchor` keeps its top, and the others move. */
export function stack(cards: readonly Extent[], anchor: number, gap: number): number[] {
  const tops = cards.map((card) => card.top);
  const room = (index: number) => cards[index]!.bottom - cards[index]!.top + gap;
  for (let index = anchor + 1; index < cards.length; index++)
    tops[index] = Math.max(tops[index]!, tops[index - 1]! + room(index - 1));
  for (let index = anchor - 1; index >= 0; index--)
    tops[index] = Math.min(tops[index]!, tops[index + 1]! - room(index));
  return tops;
}
