// The frame of the open card: it stands by its words and moves with them.
import { useCallback, useEffect, useRef, type ReactNode } from "react";
import type { Editor } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { onEscape } from "../../ui/keys";
import { cardWidth, chooseStand, GAP, placeCard, type Box, type Stand } from "./layout";
import { layerOf } from "./marks";
import { measurePage, onSheet } from "./measure";
import type { Card } from "./useCard";

interface FloatingCardProps {
  editor: Editor;
  card: Card;
  label: string;
  /** Changes whenever the passages were marked anew. */
  marked: unknown;
  onClose(): void;
  children: ReactNode;
}

/** The height with no comments scrolled away. */
function fullHeight(card: HTMLElement): number {
  const comments = card.querySelector(".pd-thread-comments");
  return card.offsetHeight + (comments ? comments.scrollHeight - comments.clientHeight : 0);
}

export function FloatingCard({ editor, card, label, marked, onClose, children }: FloatingCardProps) {
  const { sheet, scroller, covered } = useOpenDocument();
  const frame = useRef<HTMLDivElement>(null);
  const last = useRef<{ passage: Box; stand: Stand; chosenFor: string }>();

  const place = useCallback(() => {
    const element = frame.current;
    if (!element || !sheet || !scroller || covered) return;
    const { view, textRight } = measurePage(sheet, scroller, editor);
    const words = editor.markRect(layerOf(card.id), card.id);
    // With its words gone the card stays where they were.
    const passage = words
      ? onSheet(sheet, words)
      : (last.current?.passage ?? { left: GAP, right: GAP, top: view.top + GAP, bottom: view.top + GAP });
    const surroundings = { passage, view, textRight };
    element.style.width = `${cardWidth(view)}px`;
    const height = fullHeight(element);
    const chosenFor = [card.id, height, view.right, scroller.clientHeight, passage.right].join();
    const stand = last.current?.chosenFor === chosenFor ? last.current.stand : chooseStand(surroundings, height);
    const { left, top } = placeCard(surroundings, height, stand);
    last.current = { passage, stand, chosenFor };
    Object.assign(element.style, { left: `${left}px`, top: `${Math.max(0, top)}px`, maxHeight: `${stand.room}px` });
  }, [card.id, covered, editor, scroller, sheet]);
  useOnLayoutChange(place);

  useEffect(() => {
    // The first look is also the one after marks were set, which the parent does after this card is laid out.
    place();
    const resizes = new ResizeObserver(() => requestAnimationFrame(place));
    if (frame.current) resizes.observe(frame.current);
    return () => resizes.disconnect();
  }, [card, marked, place]);

  useEffect(() => {
    if (card.focus === "text") return;
    const box = card.focus === "box" ? frame.current?.querySelector("textarea") : null;
    (box ?? frame.current)?.focus({ preventScroll: true });
  }, [card]);

  // The agent's draft hides the card with the text, and a hidden card loses the focus.
  useEffect(() => {
    const dropped = !covered && document.activeElement === document.body;
    if (dropped) frame.current?.focus({ preventScroll: true });
  }, [covered]);

  return (
    <div
      ref={frame}
      className="pd-comment-card"
      role="group"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onEscape(onClose)}
    >
      {children}
    </div>
  );
}
