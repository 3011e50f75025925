// The order of the list, and its filter.
import { useState } from "react";
import type { Listed } from "../../api/wire";
import { compareNames } from "../../lib/paths";
import { Button } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { useStored } from "../../ui/useStored";

export interface Arrangement {
  byDate: boolean;
  waitingOnly: boolean;
}

const waits = (doc: Listed) => doc.unreviewed + doc.answeredThreads + doc.newThreads > 0;

export const arrange = (documents: readonly Listed[], { byDate, waitingOnly }: Arrangement) =>
  documents
    .filter((doc) => !waitingOnly || waits(doc))
    .sort((one, other) =>
      byDate ? Date.parse(other.modified) - Date.parse(one.modified) : compareNames(one.label, other.label),
    );

/** `count` is the number of documents. */
export function useArrangement(count: number) {
  const { t } = useTexts();
  const [order, setOrder] = useStored("order");
  const [waitingOnly, setWaitingOnly] = useState(false);
  // A filter that is on keeps its switch, however few documents are left.
  const controls = (count > 1 || waitingOnly) && (
    <div className="pd-actions pd-list-controls">
      <Button aria-pressed={waitingOnly} onClick={() => setWaitingOnly(!waitingOnly)}>
        {t("Waits for you")}
      </Button>
      <select
        className="pd-input"
        aria-label={t("Order")}
        value={order ?? "name"}
        onChange={(event) => setOrder(event.target.value)}
      >
        <option value="name">{t("By name")}</option>
        <option value="date">{t("Newest first")}</option>
      </select>
    </div>
  );
  return { arrangement: { byDate: order === "date", waitingOnly }, controls };
}
