import { Check, Undo2 } from "lucide-react";
import type { CSSProperties } from "react";
import type { Change } from "../../api/wire";
import type { Difference } from "../../redline/differences";
import { Summary } from "../../redline/Summary";
import { Button, IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";
import type { Decision } from "./useChanges";

interface ChangeCardProps {
  change: Change;
  difference: Difference | undefined;
  current: boolean;
  style?: CSSProperties;
  onChoose(): void;
  onDecide(decision: Decision): void;
}

export function ChangeCard({ change, difference, current, style, onChoose, onDecide }: ChangeCardProps) {
  const { t } = useTexts();
  // Only the current card is in the tab order; the review's keys lead to the others.
  const button = (decision: Decision) => ({
    tabIndex: current ? 0 : -1,
    onClick: () => onDecide(decision),
  });
  return (
    <div
      className="pd-change-card"
      role="group"
      aria-label={current ? t("Current change") : t("Change")}
      aria-current={current}
      style={style}
      onClick={(event) => (event.target as Element).closest("button") || onChoose()}
    >
      <Writer author={change.author} chatTitle={change.chatTitle} />
      {difference && <Summary difference={difference} />}
      {current ? (
        <span className="pd-change-buttons">
          <Button variant="primary" icon={Check} title={t("Keep (K)")} {...button("keep")}>
            {t("Keep")}
          </Button>
          <Button icon={Undo2} title={t("Revert (R)")} {...button("revert")}>
            {t("Revert")}
          </Button>
        </span>
      ) : (
        <span className="pd-change-buttons">
          <IconButton icon={Check} label={t("Keep")} {...button("keep")} />
          <IconButton icon={Undo2} label={t("Revert")} {...button("revert")} />
        </span>
      )}
    </div>
  );
}
