import { ChevronDown, ChevronRight } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useOpenDocument } from "../../session/open";
import type { Shown } from "../../session/Reading";
import { Button } from "../../ui/buttons";
import { FailureNote } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { canUndo, changesOf, newestOf, oldestOf, type Entry } from "./entries";
import { EntryRow } from "./EntryRow";
import { useEntries } from "./useEntries";

interface EntryListProps {
  /** What is on the page: one entry's changes, or the texts of two entries compared. */
  shown: Shown | null;
  busy: boolean;
  onShow(shown: Shown | null): void;
  onRestore(revision: number): void;
  onUndo(entry: Entry): void;
}

export function EntryList({ shown, busy, onShow, onRestore, onUndo }: EntryListProps) {
  const { ui } = usePortal();
  const { t, language } = useTexts();
  const { doc, deleted } = useOpenDocument();
  const { entries, newest, failure, retry, showOlder } = useEntries(shown?.to);
  // Kept by a revision of the entry, since an entry grows at both ends.
  const [unfolded, setUnfolded] = useState<readonly number[]>([]);
  // Who wrote what leads to one save, which may be inside an entry.
  const [met, setMet] = useState<Shown | null>(null);
  if (shown !== met) {
    setMet(shown);
    if (shown && !shown.pair && shown.from === shown.to - 1) setUnfolded([...unfolded, shown.to]);
  }
  const [picking, setPicking] = useState<Shown | null>(null);
  const list = useRef<HTMLDivElement>(null);

  const days = useMemo(() => {
    const byDay: { day: string; entries: Entry[] }[] = [];
    for (const entry of entries ?? []) {
      const day = new Date(newestOf(entry).at).toLocaleDateString(language, { dateStyle: "full" });
      if (byDay.at(-1)?.day !== day) byDay.push({ day, entries: [] });
      byDay.at(-1)!.entries.push(entry);
    }
    return byDay;
  }, [entries, language]);

  const loaded = entries?.flat().some(({ revision }) => revision === shown?.to);
  useEffect(() => {
    if (shown && !shown.pair && loaded)
      list.current?.querySelector(".pd-entry:has(.pd-actions)")?.scrollIntoView({ block: "nearest" });
  }, [shown, loaded]);

  const isAlone = (entry: Entry) =>
    !shown?.pair && changesOf(entry).from === shown?.from && changesOf(entry).to === shown.to;
  const isEnd = (entry: Entry) => shown?.pair === true && [shown.from, shown.to].includes(newestOf(entry).revision);
  const comparing = shown !== null && picking === shown;

  function choose(entry: Entry, withShift: boolean) {
    const { revision } = newestOf(entry);
    if (shown && (withShift || comparing) && revision !== shown.to)
      onShow({ from: Math.min(revision, shown.to), to: Math.max(revision, shown.to), pair: true });
    else onShow(isAlone(entry) ? null : changesOf(entry));
  }

  function row(entry: Entry) {
    const { revision } = newestOf(entry);
    const locked = doc.readOnly || deleted;
    // Not `disabled` while busy: that would drop the focus that the question gives back.
    const action = (run: () => void) => ({ disabled: locked, "aria-disabled": busy, onClick: () => busy || run() });
    return (
      <EntryRow
        entry={entry}
        current={revision === newest}
        shown={isAlone(entry) || isEnd(entry)}
        onChoose={(withShift) => choose(entry, withShift)}
      >
        {isAlone(entry) && (
          <div className="pd-actions">
            {revision !== newest && (
              <Button {...action(() => onRestore(revision))}>{t("Restore this revision")}</Button>
            )}
            {canUndo(entry) && <Button {...action(() => onUndo(entry))}>{t("Undo this")}</Button>}
            {newest > 1 && (
              <Button aria-pressed={comparing} onClick={() => setPicking(comparing ? null : shown)}>
                {t("Compare with…")}
              </Button>
            )}
            {comparing && (
              <p className="pd-muted" role="status">
                {t("Choose the entry to compare it with.")}
              </p>
            )}
          </div>
        )}
      </EntryRow>
    );
  }

  function saves(entry: Entry) {
    const inside = (revision: number) => revision >= oldestOf(entry).revision && revision <= newestOf(entry).revision;
    const isOpen = unfolded.some(inside);
    const toggle = () =>
      setUnfolded(isOpen ? unfolded.filter((revision) => !inside(revision)) : [...unfolded, newestOf(entry).revision]);
    return (
      <>
        <Button
          variant="quiet"
          className="pd-entry-unfold"
          icon={isOpen ? ChevronDown : ChevronRight}
          aria-expanded={isOpen}
          onClick={toggle}
        >
          {t("{n} saves", { n: entry.length })}
        </Button>
        {isOpen && (
          <ol className="pd-entry-saves">
            {entry.map((save) => (
              <li key={save.revision}>{row([save])}</li>
            ))}
          </ol>
        )}
      </>
    );
  }

  return (
    <div ref={list} className="pd-history">
      {!entries && !failure && <ui.RowsSkeleton rows={4} label={t("Loading the history")} />}
      {days.map(({ day, entries }) => (
        <div key={oldestOf(entries.at(-1)!).revision}>
          <h3>{day}</h3>
          <ol>
            {entries.map((entry) => (
              <li key={oldestOf(entry).revision}>
                {row(entry)}
                {entry.length > 1 && saves(entry)}
              </li>
            ))}
          </ol>
        </div>
      ))}
      {failure !== null && <FailureNote failure={failure} onRetry={retry} />}
      {showOlder && (
        <Button className="pd-history-older" onClick={showOlder}>
          {t("Show older revisions")}
        </Button>
      )}
    </div>
  );
}
