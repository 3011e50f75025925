import { History as HistoryIcon } from "lucide-react";
import { useState } from "react";
import { refusalOf } from "../../api/errors";
import type { Saved } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { InBar, SidePanel } from "../../session/outlets";
import { Reading, type Shown } from "../../session/Reading";
import { fileStatus, useConfirmOverwrite } from "../../session/restore";
import type { SavedText } from "../../session/saving/state";
import { BarButton } from "../../ui/buttons";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { newestOf, oldestOf, type Entry } from "./entries";
import { EntryList } from "./EntryList";
import { entryName } from "./EntryRow";
import { WhoWroteWhat } from "./WhoWroteWhat";

const SIDE = "history";

export function History() {
  const open = useOpenDocument();
  const portal = usePortal();
  const { t, explain } = useTexts();
  const confirmOverwrite = useConfirmOverwrite();
  const [shown, setShown] = useState<Shown | null>(null);
  const [busy, setBusy] = useState(false);
  const isOpen = open.side === SIDE;
  if (shown && !isOpen) setShown(null);

  function backToText() {
    setShown(null);
    open.focusText();
  }

  function failed(error: unknown): string {
    const { reason } = refusalOf(error);
    if (reason === "conflict")
      return t("The document changed meanwhile, so nothing was restored. This is its text now; you can restore again.");
    if (reason === "overlap")
      return t("Later revisions changed the same words, so this cannot be undone by itself. Nothing was changed.");
    return explain(error);
  }

  async function write(request: (saved: SavedText) => Promise<Saved>, done: string) {
    setBusy(true);
    try {
      const answer = await open.change(request);
      if (!answer) {
        open.notify(t("Your text has to be saved first. Nothing was changed."), { tone: "warning", key: SIDE });
      } else {
        open.notify(answer.changed ? done : t("The document already has that text."), { key: SIDE });
      }
      backToText();
    } catch (error) {
      open.notify(failed(error), { tone: "error", key: SIDE });
      if (refusalOf(error).reason !== "conflict") return;
      await open.refresh();
      backToText();
    } finally {
      setBusy(false);
    }
  }

  async function restore(revision: number) {
    const agreed = await portal.ui.confirm({
      title: t("Restore revision {n}?", { n: revision }),
      message: t("It replaces the current text, which stays in the history."),
      confirmLabel: t("Restore"),
      deletes: true,
    });
    if (!agreed) return;
    try {
      if ((await fileStatus(open.api)) === "unreadable" && !(await confirmOverwrite())) return;
    } catch (error) {
      return open.notify(failed(error), { tone: "error", key: SIDE });
    }
    await write((saved) => open.api.restore(revision, saved.revision), t("Restored revision {n}", { n: revision }));
  }

  const undo = (entry: Entry) =>
    write(
      () => open.api.undo(oldestOf(entry).revision, newestOf(entry).revision),
      t("Undone: {entry}. What came after is kept.", { entry: entryName(t, entry) }),
    );

  function showRevision(revision: number) {
    open.setSide(SIDE);
    setShown({ from: revision - 1, to: revision });
  }

  return (
    <>
      <InBar>
        <BarButton
          icon={HistoryIcon}
          label={t("History")}
          aria-expanded={isOpen}
          onClick={() => open.setSide(isOpen ? null : SIDE)}
        />
      </InBar>
      <SidePanel name={SIDE} title={t("History")}>
        <EntryList
          shown={shown}
          busy={busy}
          onShow={setShown}
          onRestore={(revision) => void restore(revision)}
          onUndo={(entry) => void undo(entry)}
        />
      </SidePanel>
      {shown && <Reading shown={shown} onBack={backToText} />}
      <WhoWroteWhat onShow={showRevision} />
    </>
  );
}
