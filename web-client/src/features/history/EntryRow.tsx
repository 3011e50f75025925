import type { ReactNode } from "react";
import type { Rev } from "../../api/wire";
import { useTexts, type Texts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";
import { newestOf, oldestOf, sizeOf, type Entry } from "./entries";

export function entryName(t: Texts["t"], entry: Entry): string {
  const last = newestOf(entry).revision;
  return entry.length === 1
    ? t("Revision {revision}", { revision: last })
    : t("Revisions {first}–{last}", { first: oldestOf(entry).revision, last });
}

function eventOf(t: Texts["t"], { kind, restoredFrom, renamedFrom, trash, via }: Rev): string | null {
  if (trash) return trash === "deleted" ? t("Moved to the trash") : t("Restored from the trash");
  if (via === "git") return t("Brought by git");
  if (restoredFrom !== undefined) return t("Restored revision {n}", { n: restoredFrom });
  if (renamedFrom !== undefined) return t("Renamed from {name}", { name: renamedFrom });
  if (kind === "create") return t("Created the document");
  return kind === "adopted" ? t("Found in the folder") : null;
}

interface EntryRowProps {
  entry: Entry;
  current: boolean;
  /** It is on the page, alone or as one end of a comparison. */
  shown: boolean;
  /** `withShift` asks for a comparison with the entry that is shown. */
  onChoose(withShift: boolean): void;
  /** What can be done with it. */
  children: ReactNode;
}

export function EntryRow({ entry, current, shown, onChoose, children }: EntryRowProps) {
  const { t, tp, when, language } = useTexts();
  const newest = newestOf(entry);
  const event = eventOf(t, newest);
  const { added, removed } = sizeOf(entry);
  const size = (sign: string, count: number, className: string, name: string) =>
    count > 0 && (
      <span className={className} role="img" aria-label={name} title={name}>
        {sign}
        {count.toLocaleString(language)}
      </span>
    );
  return (
    <div className="pd-entry">
      <button
        type="button"
        className="pd-entry-face"
        aria-pressed={shown}
        onClick={(click) => onChoose(click.shiftKey)}
      >
        <span className="pd-entry-line">
          <Writer of={newest} />
          <time dateTime={newest.at} title={when(newest.at)}>
            {new Date(newest.at).toLocaleTimeString(language, { timeStyle: "short" })}
          </time>
        </span>
        <span className="pd-entry-line pd-entry-facts">
          <span>{entryName(t, entry)}</span>
          {current && <span className="pd-entry-current">{t("Current")}</span>}
          <span className="pd-entry-size">
            {size("+", added, "pd-entry-added", tp(added, "{n} word added", "{n} words added"))}
            {size("−", removed, "pd-danger", tp(removed, "{n} word removed", "{n} words removed"))}
          </span>
        </span>
        {event && <span className="pd-entry-facts">{event}</span>}
      </button>
      {children}
    </div>
  );
}
