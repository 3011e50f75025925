// Where a card and the margin's markers go. All lengths are pixels, in the page's own coordinates.
import { flip, limitShift, offset, shift, size } from "@floating-ui/core";
import { EDGE, float, type Box } from "../../ui/floating";
import { stack } from "../../ui/stacking";

const CARD_WIDTH = 320;
export const MARKER_WIDTH = 44;
export const MARKER_HEIGHT = 24;
const MARKER_GAP = 2;
const NARROWEST_PREVIEW = 176;
const NARROWEST_CARD = 216;
const PREVIEW_LINES = 5;
// These four are those of marks.css. The frame is the head, the padding and the gap to the next.
const PREVIEW_LINE = 18;
const PREVIEW_FRAME = 40;
const PREVIEW_PADDING = 20;
const CHARACTER_WIDTH = 8;
/** Kept between a card and the page's edge or its words. */
export const GAP = 8;
/** With less than this right of the text, a card beside its passage would stand almost wholly on the text. */
const ROOM_BESIDE = 96;
/** A card's head, one comment and its box. */
const MIN_CARD_HEIGHT = 240;

interface Surroundings {
  passage: Box;
  /** The part of the page that is on screen. */
  view: Box;
  /** The right edge of the text column. */
  textRight: number;
}

/** Narrower where that makes it fit the margin. */
export function cardWidth(view: Box, textRight: number): number {
  const inMargin = previewWidth(textRight, view.right);
  return inMargin >= NARROWEST_CARD ? inMargin : Math.min(CARD_WIDTH, view.right - view.left - 2 * GAP);
}

/** Beside the passage where the margin has room, else under or above it. A card over `maxHeight` scrolls its comments. */
export async function placeCard({ passage, view, textRight }: Surroundings, height: number) {
  const tallest = Math.max(MIN_CARD_HEIGHT, view.bottom - view.top - 2 * GAP);
  const card = { width: cardWidth(view, textRight), height: Math.min(height, tallest) };
  let maxHeight = tallest;
  function apply({ availableHeight }: { availableHeight: number }) {
    maxHeight = Math.min(tallest, Math.max(MIN_CARD_HEIGHT, availableHeight));
    card.height = Math.min(height, maxHeight);
  }
  const beside = view.right - textRight >= ROOM_BESIDE && passage.right + 2 * GAP + card.width <= view.right;
  const corner = await (beside
    ? float({ ...passage, right: textRight, bottom: passage.top + MARKER_HEIGHT }, card, view, {
        placement: "right-start",
        middleware: [
          offset(2 * GAP),
          shift({ ...EDGE, crossAxis: true, limiter: limitShift({ offset: MARKER_HEIGHT, crossAxis: false }) }),
        ],
      })
    : float(passage, card, view, {
        placement: "bottom-start",
        middleware: [
          offset(GAP),
          flip({ ...EDGE, crossAxis: false, flipAlignment: false }),
          shift(EDGE),
          size({ ...EDGE, apply }),
        ],
      }));
  return { ...corner, maxHeight };
}

export const marginHoldsMarkers = (textRight: number, pageRight: number) =>
  pageRight - textRight >= MARKER_WIDTH + 2 * GAP;

/** The width of the threads' previews, or 0 where the margin only holds markers. */
export function previewWidth(textRight: number, pageRight: number): number {
  const room = Math.floor(pageRight - textRight - 3 * GAP);
  return room < NARROWEST_PREVIEW ? 0 : Math.min(room, CARD_WIDTH);
}

/** Guessed from the number of characters, so that previews can be stacked without being measured. */
export const previewLines = (characters: number, width: number) =>
  Math.max(1, Math.min(PREVIEW_LINES, Math.ceil((characters * CHARACTER_WIDTH) / (width - PREVIEW_PADDING))));

export const previewHeight = (lines: number) => PREVIEW_FRAME + lines * PREVIEW_LINE;

/** Each marker level with its line, or under the one before it. `tops` is in the text's order. */
export function stackMarkers(tops: [string, number][], heightOf = (_id: string) => MARKER_HEIGHT): [string, number][] {
  const markers = tops.map(([id, top]) => ({ id, top: Math.round(top), bottom: Math.round(top) + heightOf(id) }));
  return stack(markers, 0, MARKER_GAP).map((top, index) => [markers[index]!.id, top]);
}
