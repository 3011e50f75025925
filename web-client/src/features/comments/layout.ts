// Where a card and the margin's markers stand. All lengths are pixels, in the page's own coordinates.
import { stack } from "../../ui/stacking";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const CARD_WIDTH = 320;
export const MARKER_WIDTH = 44;
export const MARKER_HEIGHT = 24;
const MARKER_GAP = 2;
/** Kept between a card and the page's edge or its words. */
export const GAP = 8;
/** With less than this right of the text, a card beside its passage would stand almost wholly on the text. */
const ROOM_BESIDE = 96;
/** A card's head, one comment and its box. */
const LEAST_ROOM = 240;

interface Surroundings {
  passage: Box;
  /** The part of the page that is on screen. */
  view: Box;
  /** The right edge of the text column. */
  textRight: number;
}

type Side = "beside" | "under" | "above";

export const cardWidth = (view: Box) => Math.min(CARD_WIDTH, view.right - view.left - 2 * GAP);

export interface Stand {
  side: Side;
  /** How far above the passage's top a card beside it starts. */
  lift: number;
  /** A taller card scrolls its comments. */
  room: number;
}

/** Chosen when a card opens or changes size, and kept while scrolling, so that the card moves with its words. */
export function chooseStand({ passage, view, textRight }: Surroundings, height: number): Stand {
  const whole = Math.max(LEAST_ROOM, view.bottom - view.top - 2 * GAP);
  const clear = passage.right + GAP <= view.right - GAP - cardWidth(view);
  if (view.right - textRight >= ROOM_BESIDE && clear) {
    const shown = Math.min(height, whole);
    const overhang = passage.top + shown + GAP - view.bottom;
    // Lifted to stay on screen, but never so far that it leaves its words.
    return { side: "beside", lift: Math.max(0, Math.min(overhang, shown - MARKER_HEIGHT)), room: whole };
  }
  const under = view.bottom - passage.bottom - 2 * GAP;
  const above = passage.top - view.top - 2 * GAP;
  const side = under < height && above > under && above >= Math.min(height, LEAST_ROOM) ? "above" : "under";
  return { side, lift: 0, room: Math.min(whole, Math.max(LEAST_ROOM, side === "above" ? above : under)) };
}

export function placeCard({ passage, view, textRight }: Surroundings, height: number, stand: Stand) {
  const rightmost = view.right - GAP - cardWidth(view);
  // On a very wide page the edge is far from the words, and the card stays next to the column.
  if (stand.side === "beside") return { left: Math.min(rightmost, textRight + 2 * GAP), top: passage.top - stand.lift };
  const left = Math.max(view.left + GAP, Math.min(passage.left, rightmost));
  return {
    left,
    top: stand.side === "under" ? passage.bottom + GAP : passage.top - GAP - Math.min(height, stand.room),
  };
}

export const marginHoldsMarkers = (textRight: number, pageRight: number) =>
  pageRight - textRight >= MARKER_WIDTH + 2 * GAP;

/** Each marker level with its line, or under the one before it. `tops` is in the text's order. */
export function stackMarkers(tops: [string, number][]): [string, number][] {
  const markers = tops.map(([id, top]) => ({ id, top: Math.round(top), bottom: Math.round(top) + MARKER_HEIGHT }));
  return stack(markers, 0, MARKER_GAP).map((top, index) => [markers[index]!.id, top]);
}
