// The frame of the open card: it is placed by its passage and moves with it.
import { useCallback, useEffect, useRef, type ReactNode } from "react";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import type { Box } from "../../ui/floating";
import { onEscape } from "../../ui/keys";
import type { CommentLayers } from "./layers";
import { cardWidth, GAP, placeCard } from "./layout";
import { measurePage, onSheet } from "./measure";
import type { Card } from "./useCard";

interface FloatingCardProps {
  layers: CommentLayers;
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

export function FloatingCard({ layers, card, label, marked, onClose, children }: FloatingCardProps) {
  const { sheet, scroller, covered } = useOpenDocument();
  const frame = useRef<HTMLDivElement>(null);
  const last = useRef<{ passage: Box; placedFor: string }>();

  const place = useCallback(() => {
    const element = frame.current;
    if (!element || !sheet || !scroller || covered) return;
    const { view, textRight } = measurePage(sheet, scroller, layers.editor);
    const words = layers.of(card.id).rect(card.id);
    // With its words gone the card stays where they were.
    const passage = words
      ? onSheet(sheet, words)
      : (last.current?.passage ?? { left: GAP, right: GAP, top: view.top + GAP, bottom: view.top + GAP });
    element.style.width = `${cardWidth(view, textRight)}px`;
    const height = fullHeight(element);
    // Scrolling changes none of these, so the card moves with its words.
    const placedFor = [
      card.id,
      height,
      view.right,
      scroller.clientHeight,
      Math.round(passage.top),
      passage.right,
    ].join();
    if (last.current?.placedFor === placedFor) return;
    last.current = { passage, placedFor };
    void placeCard({ passage, view, textRight }, height).then(({ left, top, maxHeight }) =>
      Object.assign(element.style, { left: `${left}px`, top: `${Math.max(0, top)}px`, maxHeight: `${maxHeight}px` }),
    );
  }, [card.id, covered, layers, scroller, sheet]);
  useOnLayoutChange(place);

  useEffect(() => {
    // The parent sets the marks after this card's layout effects, so place it once more.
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
