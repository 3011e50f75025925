// Conflict, failure, deletion and other lasting states of saving, each with its actions.
import { useState } from "react";
import type { Opening } from "../../api/address";
import { refusalOf } from "../../api/errors";
import { useOpenDocument } from "../../session/open";
import type { Saver } from "../../session/saving/Saver";
import type { Snapshot } from "../../session/saving/state";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { ConflictView } from "./ConflictView";
import { DeletedNote } from "./DeletedNote";

interface SavingNotesProps {
  saver: Saver;
  snapshot: Snapshot;
  /** Leaves a deleted document, for another one or for the list. */
  onAbandon(next?: Opening): void;
}

export function SavingNotes({
  saver,
  snapshot: { status, conflict, failure, secret, gone, doc },
  onAbandon,
}: SavingNotesProps) {
  if (status === "deleted") return <Deleted saver={saver} onAbandon={onAbandon} />;
  return (
    <>
      {conflict ? (
        <ConflictView saver={saver} conflict={conflict} />
      ) : gone ? (
        <FileGone saver={saver} />
      ) : (
        failure && <Failed saver={saver} error={failure.error} />
      )}
      {secret && <Secret />}
      {doc.readOnly && <OtherEncoding />}
    </>
  );
}

function DiscardButton({ saver }: { saver: Saver }) {
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  async function discard() {
    const message = t("What you typed since the last save is dropped. It cannot be brought back.");
    if (await confirm({ title: t("Discard your changes?"), message, confirmLabel: t("Discard"), danger: true }))
      saver.discard();
  }
  return (
    <Button variant="quiet" onClick={discard}>
      {t("Discard my changes")}
    </Button>
  );
}

function FileGone({ saver }: { saver: Saver }) {
  const { t, explain } = useTexts();
  const { failure } = saver.snapshot();
  const actions = (
    <>
      <Button onClick={saver.recreate}>{t("Make the file again")}</Button>
      {failure && <DiscardButton saver={saver} />}
    </>
  );
  return (
    <Note tone="error" actions={actions}>
      {t("This document's file is gone. Your text is kept here, and is not saved.")}{" "}
      {failure && refusalOf(failure.error).reason !== "file_gone" && explain(failure.error)}
    </Note>
  );
}

function Failed({ saver, error }: { saver: Saver; error: unknown }) {
  const { t, explain } = useTexts();
  const actions = (
    <>
      <Button onClick={saver.flush}>{t("Try again")}</Button>
      <DiscardButton saver={saver} />
    </>
  );
  return (
    <Note tone="error" actions={actions}>
      {t("Could not save: {reason}", { reason: explain(error) })}
    </Note>
  );
}

/** Stays dismissed until a save without the secret unmounts it. */
function Secret() {
  const { t } = useTexts();
  const [dismissed, setDismissed] = useState(false);
  return dismissed ? null : (
    <Note tone="warning" onDismiss={() => setDismissed(true)}>
      {t(
        "This text seems to hold a secret, and the history keeps every revision. Take it out, and change it where it was issued.",
      )}
    </Note>
  );
}

function OtherEncoding() {
  const { t, explain } = useTexts();
  const { api, doc, refresh, notify, focusText } = useOpenDocument();
  async function convert() {
    try {
      await api.convert();
      await refresh();
      focusText();
    } catch (error) {
      notify(t("Could not convert: {reason}", { reason: explain(error) }), { tone: "error" });
    }
  }
  return (
    <Note tone="warning" actions={<Button onClick={convert}>{t("Convert to UTF-8")}</Button>}>
      {t("This file is not UTF-8 text. It is shown as {encoding}, and can be edited once it is converted.", {
        encoding: doc.encoding ?? "",
      })}
    </Note>
  );
}

function Deleted({ saver, onAbandon }: Pick<SavingNotesProps, "saver" | "onAbandon">) {
  const { folder, doc } = useOpenDocument();
  const fields = () => ({ title: doc.label, markdown: saver.text(), scope: doc.scope, chat: doc.chat ?? undefined });
  return <DeletedNote folder={folder} id={doc.id} onRestored={saver.markRestored} fields={fields} onDone={onAbandon} />;
}
