import { useTexts } from "../ui/texts";
import { INSERTED, REMOVED } from "./classes";
import type { Difference } from "./differences";

const SHOWN_CHARACTERS = 160;

/** White space alone would show as nothing. */
function opening(words: string) {
  const start = [...words.slice(0, 2 * SHOWN_CHARACTERS)].slice(0, SHOWN_CHARACTERS).join("");
  return start.trim() || start.replace(/\r\n?|\n/g, "¶").replace(/\s/g, "·");
}

/** A difference in one line. */
export function Summary({ difference }: { difference: Difference }) {
  const { t } = useTexts();
  const removed = opening(difference.removed);
  const inserted = opening(difference.inserted);
  return (
    <span className="pd-change-summary" title={[removed, inserted].filter(Boolean).join(" → ")}>
      {difference.formatOnly && <span className="pd-change-kind">{t("Format")}</span>}
      {removed && <del className={REMOVED}>{removed}</del>}
      {inserted && <ins className={INSERTED}>{inserted}</ins>}
    </span>
  );
}
