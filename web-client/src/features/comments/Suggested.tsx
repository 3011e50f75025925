// A suggestion on its card or line: the very characters that would go and come, markup included.
import { Fragment } from "react";
import type { Suggestion } from "../../api/wire";
import { INSERTED, REMOVED } from "../../redline/classes";
import { wordHunks } from "../../redline/suggested";
import { useTexts, type Texts } from "../../ui/texts";

/** What it is, and whose if that is not the chat's agent. */
export function suggestionTitle(t: Texts["t"], suggestion: Suggestion | undefined): string {
  const kind = suggestion?.outdated ? t("Outdated suggestion") : t("Suggestion");
  return suggestion?.name ? `${kind} · ${suggestion.name}` : kind;
}

interface SuggestedProps {
  suggestion: Suggestion;
  /** Leaves out the words that stay. */
  brief?: boolean;
}

export function Suggested({ suggestion: { original: old, replacement }, brief }: SuggestedProps) {
  const { t } = useTexts();
  const hunks = wordHunks(old, replacement);
  return (
    <span className="pd-suggested" dir="auto">
      {hunks.map(({ before, after }, index) => (
        <Fragment key={index}>
          {brief ? index > 0 && " … " : old.slice(hunks[index - 1]?.before.end, before.start)}
          {before.start < before.end && (
            <del className={REMOVED}>
              <span className="pd-unseen">{t("Old words:")} </span>
              {old.slice(before.start, before.end)}
            </del>
          )}
          {after.start < after.end && (
            <ins className={INSERTED}>
              <span className="pd-unseen">{t("New words:")} </span>
              {replacement.slice(after.start, after.end)}
            </ins>
          )}
        </Fragment>
      ))}
      {!brief && old.slice(hunks.at(-1)?.before.end)}
    </span>
  );
}
