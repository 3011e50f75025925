// A folder's runs, newest first.
import { ArrowLeft } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Opening } from "../../api/address";
import { Button, IconButton } from "../../ui/buttons";
import { onEscape } from "../../ui/keys";
import { FailureNote } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { RunEntry } from "./RunEntry";
import { useRuns } from "./useRuns";

interface ActivityProps {
  folder: string;
  onOpen(opening: Opening): void;
  onBack(): void;
}

export function Activity({ folder, onOpen, onBack }: ActivityProps) {
  const { t } = useTexts();
  const { Empty, RowsSkeleton } = usePortal().ui;
  const { answer, failure, reload, showMore } = useRuns(folder);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => root.current?.focus({ preventScroll: true }), []);

  return (
    <div ref={root} className="pd-root pd-list" tabIndex={-1} onKeyDown={onEscape(onBack)}>
      <div className="pd-list-column">
        <div className="pd-activity-head">
          <IconButton icon={ArrowLeft} label={t("All documents")} onClick={onBack} />
          <h1>{t("Activity")}</h1>
        </div>
        {failure !== undefined && <FailureNote failure={failure} onRetry={reload} />}
        {!answer && failure === undefined && <RowsSkeleton label={t("Loading the activity")} />}
        {answer?.runs.length === 0 && (
          <Empty>
            {t("Nothing yet. What an agent or another program changes in one go is listed here, to keep or undo.")}
          </Empty>
        )}
        {answer && answer.runs.length > 0 && (
          <ol className="pd-runs">
            {answer.runs.map((run) => (
              <RunEntry key={run.id} folder={folder} run={run} onOpen={onOpen} onChanged={reload} />
            ))}
          </ol>
        )}
        {answer?.more && <Button onClick={showMore}>{t("Show earlier runs")}</Button>}
      </div>
    </div>
  );
}
