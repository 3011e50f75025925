import { Check, CheckCheck, Undo2 } from "lucide-react";
import type { CSSProperties } from "react";
import { Summary } from "../../redline/Summary";
import { Button, IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";
import { isFormat, type Group } from "./groups";
import type { Step } from "./keys";
import { differenceOfGroup, movedWords, type Differences } from "./marks";

interface ChangeCardProps {
  group: Group;
  differences: Differences;
  current: boolean;
  /** How many changes are like it, with itself. */
  alike: number;
  style?: CSSProperties;
  onChoose(): void;
  onStep(step: Step): void;
}

function GroupSummary({ group, differences }: Pick<ChangeCardProps, "group" | "differences">) {
  const { t, tp } = useTexts();
  const labelled = (kind: string, words: string) => (
    <span className="pd-change-summary" title={words}>
      <span className="pd-change-kind">{kind}</span> <span className="pd-change-words">{words}</span>
    </span>
  );
  if (isFormat(group)) {
    const places = group.parts.length;
    return labelled(
      t("Format"),
      tp(
        places,
        "{n} place is written differently, and reads the same",
        "{n} places are written differently, and read the same",
      ),
    );
  }
  const difference = differenceOfGroup(group, differences);
  if (!difference) return null;
  if (!group.lead.source) return <Summary difference={difference} />;
  return labelled(group.lead.inner?.length ? t("Moved and edited") : t("Moved"), movedWords(difference));
}

export function ChangeCard({ group, differences, current, alike, style, onChoose, onStep }: ChangeCardProps) {
  const { t } = useTexts();
  // Only the current card is in the tab order; the review's keys lead to the others.
  const button = (step: Step) => ({ tabIndex: current ? 0 : -1, onClick: () => onStep(step) });
  return (
    <div
      className="pd-change-card"
      role="group"
      aria-label={current ? t("Current change") : t("Change")}
      aria-current={current}
      style={style}
      onClick={(event) => (event.target as Element).closest("button") || onChoose()}
    >
      <Writer of={group.lead} />
      <GroupSummary group={group} differences={differences} />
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
      {current && alike > 1 && (
        <Button
          variant="quiet"
          icon={CheckCheck}
          className="pd-change-alike"
          title={t("Keep these {n} equal changes (L)", { n: alike })}
          {...button("keepLike")}
        >
          {t("Keep all like this")}
          <span className="pd-count" aria-hidden>
            {alike}
          </span>
        </Button>
      )}
    </div>
  );
}
