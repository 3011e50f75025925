import { Check, Undo2 } from "lucide-react";
import type { CSSProperties } from "react";
import { useTexts } from "../texts";
import { Button, IconButton } from "../ui/buttons";
import type { Change } from "../wire";
import type { Difference } from "./differences";
import { INSERTED, REMOVED } from "./redline";
import type { Decision } from "./useChanges";
import { Writer } from "./Writer";

const EXCERPT_CHARACTERS = 160;

/** White space alone would show as nothing. */
function excerpt(words: string) {
  const start = [...words.slice(0, 2 * EXCERPT_CHARACTERS)].slice(0, EXCERPT_CHARACTERS).join("");
  return start.trim() || start.replace(/\r\n?|\n/g, "¶").replace(/\s/g, "·");
}

/** A difference in one line. */
export function Summary({ difference }: { difference: Difference }) {
  const { t } = useTexts();
  const removed = excerpt(difference.removed);
  const inserted = excerpt(difference.inserted);
  return (
    <span className="pd-change-summary" title={[removed, inserted].filter(Boolean).join(" → ")}>
      {difference.formatOnly && <span className="pd-change-kind">{t("Format")}</span>}
      {removed && <del className={REMOVED}>{removed}</del>}
      {inserted && <ins className={INSERTED}>{inserted}</ins>}
    </span>
  );
}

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
          <Button look="primary" icon={Check} title={t("Keep (K)")} {...button("keep")}>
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
