import { useState } from "react";
import type { Opening } from "../../api/address";
import { MAX_TITLE_LENGTH } from "../../api/limits";
import type { Api } from "../../api/routes";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";

interface DeletedNoteProps {
  folder: string;
  fields(): Parameters<Api["create"]>[1];
  onDone(made?: Opening): void;
}

/** Offers to save a deleted document's text as a new document. */
export function DeletedNote({ folder, fields, onDone }: DeletedNoteProps) {
  const { t, explain } = useTexts();
  const api = useApi();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  async function save() {
    setBusy(true);
    try {
      const { title, ...rest } = fields();
      const made = await api.create(folder, { ...rest, title: title.slice(0, MAX_TITLE_LENGTH).toWellFormed() });
      onDone({ folder, id: made.id });
    } catch (error) {
      setFailure(t("Could not save: {reason}", { reason: explain(error) }));
      setBusy(false);
    }
  }
  const actions = (
    <>
      <Button disabled={busy} onClick={save}>
        {t("Save as a new document")}
      </Button>
      <Button onClick={() => onDone()}>{t("Close")}</Button>
    </>
  );
  return (
    <Note tone="error" actions={actions}>
      {t("This document was deleted. Your text is kept here and is not saved.")} {failure}
    </Note>
  );
}
