import { useRef, useState } from "react";
import type { Opening } from "../../api/address";
import type { Run } from "../../api/wire";
import { RunMenu } from "../../session/RunMenu";
import { reviewOf, titleOf, useRunActions, waitingIn, type RunAction } from "../../session/runs";
import { Button } from "../../ui/buttons";
import { DocumentLink } from "../../ui/DocumentLink";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";

const FIRST_SHOWN = 4;
const MORE_SHOWN = 100;

interface RunEntryProps {
  folder: string;
  run: Run;
  onOpen(opening: Opening): void;
  onChanged(): Promise<void>;
}

export function RunEntry({ folder, run, onOpen, onChanged }: RunEntryProps) {
  const { t, tp, when } = useTexts();
  const { mayDo, send, failureOf } = useRunActions(folder);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  const entry = useRef<HTMLLIElement>(null);
  const waiting = waitingIn(run.documents);
  const review = reviewOf(folder, run);
  const newFirst = run.documents.toSorted((one, other) => Number(other.new) - Number(one.new));
  const hidden = run.documents.length - shown;

  async function act(action: RunAction) {
    if (busy || !(await mayDo(action, run))) return;
    // Its menu may be about to go.
    entry.current?.focus({ preventScroll: true });
    setBusy(true);
    setFailure(await send(action, run).then(() => "", failureOf));
    await onChanged();
    setBusy(false);
  }

  return (
    <li ref={entry} className="pd-run" tabIndex={-1} aria-busy={busy}>
      <div className="pd-run-head">
        <Writer of={run} />
        <time dateTime={run.at}>{when(run.at)}</time>
      </div>
      <p className="pd-run-words" dir="auto">
        {titleOf(t, run)}
      </p>
      <ul className="pd-run-documents">
        {newFirst.slice(0, shown).map(({ id, label, path, deleted, unreviewed, new: isNew }) => (
          <li key={id}>
            {deleted ? (
              <s title={t("In the trash")}>{label}</s>
            ) : (
              <DocumentLink to={{ folder, id, review: { run: run.id } }} title={path} onOpen={onOpen}>
                {label}
              </DocumentLink>
            )}
            {isNew && <span className="pd-badge pd-badge-news">{t("New")}</span>}
            {unreviewed > 0 && <span className="pd-count">{unreviewed}</span>}
          </li>
        ))}
        {hidden > 0 && (
          <li>
            <button type="button" onClick={() => setShown(shown + MORE_SHOWN)}>
              {t("and {n} more", { n: hidden })}
            </button>
          </li>
        )}
      </ul>
      <div className="pd-actions pd-run-actions">
        {run.undone && <span className="pd-badge">{t("Undone")}</span>}
        {review && waiting > 0 && (
          <Button variant="primary" onClick={() => onOpen(review)}>
            {tp(waiting, "Review {n} change", "Review {n} changes")}
          </Button>
        )}
        {(!run.undone || waiting > 0) && <RunMenu run={run} onAction={(action) => void act(action)} />}
      </div>
      {failure && (
        <Note tone="warning" onDismiss={() => setFailure("")}>
          {failure}
        </Note>
      )}
    </li>
  );
}
