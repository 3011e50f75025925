import { ChevronDown, ChevronUp, X } from "lucide-react";
import { forwardRef, type ReactNode } from "react";
import { Button, IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import type { Step } from "./keys";
import type { Decision } from "./useChanges";

interface ReviewStripProps {
  /** From 1. */
  position: number;
  count: number;
  onStep(step: Step): void;
  onDecideAll(decision: Decision): void;
  onClose(): void;
  /** The current change's card, where the margin has no room for it. */
  children: ReactNode;
}

export const ReviewStrip = forwardRef<HTMLElement, ReviewStripProps>(function ReviewStrip(
  { position, count, onStep, onDecideAll, onClose, children },
  ref,
) {
  const { t } = useTexts();
  const hints = [
    ["N", t("Next")],
    ["P", t("Previous")],
    ["K", t("Keep")],
    ["R", t("Revert")],
  ];
  return (
    <section ref={ref} className="pd-review" aria-label={t("Review")} tabIndex={-1}>
      <div className="pd-review-row">
        <span className="pd-review-position" role="status">
          {t("Change {position} of {count}", { position, count })}
        </span>
        <IconButton icon={ChevronUp} label={t("Previous change")} onClick={() => onStep("previous")} />
        <IconButton icon={ChevronDown} label={t("Next change")} onClick={() => onStep("next")} />
        <span className="pd-review-keys" title={t("While you type, hold Ctrl+Alt with these keys.")}>
          {hints.map(([key, name]) => (
            <span key={key}>
              <kbd>{key}</kbd> {name}
            </span>
          ))}
        </span>
        <span className="pd-actions pd-review-all">
          <Button onClick={() => onDecideAll("keep")}>{t("Keep all")}</Button>
          <Button onClick={() => onDecideAll("revert")}>{t("Revert all")}</Button>
        </span>
        <IconButton icon={X} label={t("Close the review")} onClick={onClose} />
      </div>
      {children}
    </section>
  );
});
