import type { CSSProperties, ReactNode } from "react";
import { joinTouching, stack } from "../../ui/stacking";
import { useTexts } from "../../ui/texts";
import { groupIdOf } from "./marks";
import type { Margin } from "./useMargin";

// The cards' heights are fixed, so that they can be stacked without being measured.
const CARD_PX = 62;
const CURRENT_CARD_PX = 100;
const ALIKE_BUTTON_PX = 30;
const CARD_GAP_PX = 6;
/** A card pushed further than this from its change would mislead, and is hidden until it is current. */
const FURTHEST_PX = 320;
const NARROWEST_CARD_PX = 176;
const WIDEST_CARD_PX = 264;
/** Between a card and the text; the marks stand in it. */
const GUTTER_PX = 28;
const EDGE_PX = 10;
const SHORTEST_MARK_PX = 22;
const MARK_PX = 14;

const cardWidth = (margin: Margin) => Math.min(margin.width - GUTTER_PX - EDGE_PX, WIDEST_CARD_PX);

export const hasRoomForCards = (margin: Margin) => cardWidth(margin) >= NARROWEST_CARD_PX;

/** A thin line beside each changed stretch. The bar's button is the keyboard's way to the same place. */
export function MarginMarks({ margin, onChoose }: { margin: Margin; onChoose(id: string): void }) {
  const { t } = useTexts();
  const places = margin.places.map((place) => ({
    ...place,
    bottom: Math.max(place.bottom, place.top + SHORTEST_MARK_PX),
  }));
  return joinTouching(places, CARD_GAP_PX).map(({ id, top, bottom }) => (
    <button
      key={id}
      type="button"
      className="pd-change-mark"
      tabIndex={-1}
      aria-label={t("Review this change")}
      title={t("Review this change")}
      style={{ top, height: bottom - top, left: Math.max(0, margin.width - MARK_PX - CARD_GAP_PX), width: MARK_PX }}
      onClick={() => onChoose(groupIdOf(id))}
    />
  ));
}

interface MarginCardsProps {
  margin: Margin;
  current: string | undefined;
  /** The current card offers Keep all like this. */
  tall: boolean;
  card(id: string, style: CSSProperties): ReactNode;
}

export function MarginCards({ margin, current, tall, card }: MarginCardsProps) {
  const width = cardWidth(margin);
  const left = margin.width - GUTTER_PX - width;
  const currentHeight = CURRENT_CARD_PX + (tall ? ALIKE_BUTTON_PX : 0);
  const leads = margin.places.filter(({ id }) => groupIdOf(id) === id);
  const cards = leads.map(({ id, top }) => {
    const raised = Math.max(0, top - CARD_GAP_PX);
    return { id, top: raised, bottom: raised + (id === current ? currentHeight : CARD_PX) };
  });
  const anchor = cards.findIndex(({ id }) => id === current);
  const tops = stack(cards, Math.max(0, anchor), CARD_GAP_PX);
  return (
    <div className="pd-change-cards">
      {cards.map(({ id, top, bottom }, index) => {
        const at = tops[index]!;
        return at >= 0 && Math.abs(at - top) <= FURTHEST_PX && card(id, { top: at, left, width, height: bottom - top });
      })}
    </div>
  );
}
