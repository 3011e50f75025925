// A suggestion on its card: the very characters that would go and come, markup included.
import { Fragment } from "react";
import { INSERTED, REMOVED } from "../review/redline";
import { swapsBetween } from "../review/suggested";
import { useTexts } from "../texts";

export function Suggested({ quote, replacement }: { quote: string; replacement: string }) {
  const { t } = useTexts();
  // An accepted suggestion's passage is its new words.
  const old = quote === replacement ? "" : quote;
  const swaps = swapsBetween(old, replacement);
  return (
    <p className="pd-suggested" dir="auto">
      {swaps.map(({ before, after }, index) => (
        <Fragment key={index}>
          {old.slice(swaps[index - 1]?.before.end, before.start)}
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
      {old.slice(swaps.at(-1)?.before.end)}
    </p>
  );
}
