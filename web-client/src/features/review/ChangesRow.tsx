import { ChevronDown, ChevronUp, X } from "lucide-react";
import { Button, IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import type { Step } from "./keys";
import type { Decision } from "./useChanges";

interface ChangesRowProps {
  /** From 1. */
  position: number;
  count: number;
  onStep(step: Step): void;
  onDecideAll(decision: Decision): void;
  /** Absent where another row closes the review. */
  onClose?(): void;
}

export function ChangesRow({ position, count, onStep, onDecideAll, onClose }: ChangesRowProps) {
  const { t } = useTexts();
  const hints = [
    ["N", t("Next")],
    ["P", t("Previous")],
    ["K", t("Keep")],
    ["R", t("Revert")],
  ];
  return (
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
      {onClose && <IconButton icon={X} label={t("Close the review")} onClick={onClose} />}
    </div>
  );
}
