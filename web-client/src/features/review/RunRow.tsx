// The head of a run's review: who asked for what, which of its documents this is, and what can be done to all of them.
import { ChevronDown, FileDiff, X } from "lucide-react";
import { useState } from "react";
import type { Run } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { Reading } from "../../session/Reading";
import { RunMenu } from "../../session/RunMenu";
import { documentsOf, titleOf, useRunActions, type RunAction } from "../../session/runs";
import { Button, IconButton } from "../../ui/buttons";
import { Menu, MenuItem } from "../../ui/Menu";
import { useTexts } from "../../ui/texts";
import { Writer } from "../../ui/Writer";

/** The menu of documents reaches this far on each side of the open one. */
const LISTED_AROUND = 50;

interface RunRowProps {
  run: Run;
  /** Runs `work` once the decisions made so far are stored. */
  inTurn(work: () => Promise<boolean>): unknown;
  onGo(document: string): void;
  /** An undo has put the open document into the trash. */
  onTrashed(): void;
  onClose(): void;
}

export function RunRow({ run, inTurn, onGo, onTrashed, onClose }: RunRowProps) {
  const { t } = useTexts();
  const { folder, id, change, notify } = useOpenDocument();
  const { mayDo, send, outcomeOf, failureOf } = useRunActions(folder);
  const [reading, setReading] = useState(false);
  const documents = documentsOf(run);
  const at = documents.findIndex((it) => it.id === id);
  const here = documents[at];
  const title = titleOf(t, run);

  async function act(action: RunAction) {
    try {
      // The editor's undo could take it back in this document alone.
      const after = await change(() => send(action, run), { undoable: false });
      if (!after) throw new Error(t("Your text has to be saved first. Nothing was changed."));
      notify(outcomeOf(action), { key: "review" });
      if (after.documents.some((it) => it.id === id && it.deleted)) onTrashed();
    } catch (error) {
      notify(failureOf(error), { tone: "warning", key: "review" });
    }
    return true;
  }

  return (
    <div className="pd-run-row">
      <Writer of={{ ...run, chatTitle: undefined }} />
      <bdi className="pd-run-title" title={title}>
        {title}
      </bdi>
      {here?.new && <span className="pd-badge pd-badge-news">{t("New")}</span>}
      {run.undone && <span className="pd-badge">{t("Undone")}</span>}
      {documents.length > 1 && here && (
        <Menu
          label={t("The run’s documents")}
          trigger={(props) => (
            <Button variant="quiet" className="pd-run-position" {...props}>
              {t("Document {position} of {count}", { position: at + 1, count: documents.length })}
              <ChevronDown aria-hidden />
            </Button>
          )}
        >
          {documents.slice(Math.max(0, at - LISTED_AROUND), at + LISTED_AROUND).map((it) => (
            <MenuItem key={it.id} checked={it === here} onSelect={() => onGo(it.id)}>
              <bdi title={it.path}>{it.label}</bdi>{" "}
              {it.new && <span className="pd-badge pd-badge-news">{t("New")}</span>}
              {it.unreviewed > 0 && <span className="pd-badge">{it.unreviewed}</span>}
            </MenuItem>
          ))}
        </Menu>
      )}
      <RunMenu run={run} onAction={async (action) => (await mayDo(action, run)) && inTurn(() => act(action))}>
        {here && (
          <MenuItem icon={FileDiff} checked={reading} onSelect={() => setReading(!reading)}>
            {t("Show all that it changed here")}
          </MenuItem>
        )}
      </RunMenu>
      <IconButton icon={X} label={t("Close the review")} onClick={onClose} />
      {reading && here && <Reading shown={here} onBack={() => setReading(false)} />}
    </div>
  );
}
