import { useEffect, useState } from "react";
import type { Opening } from "../../api/address";
import { MAX_TITLE_LENGTH } from "../../api/limits";
import type { Api } from "../../api/routes";
import { restoreFromTrash } from "../../session/restore";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";

interface DeletedNoteProps {
  folder: string;
  id: string;
  fields(): Parameters<Api["create"]>[1];
  onDone(made?: Opening): void;
  onRestored(): void;
}

/** Offers to bring a deleted document back, or to save its text as a new one. */
export function DeletedNote({ folder, id, fields, onDone, onRestored }: DeletedNoteProps) {
  const { t, explain } = useTexts();
  const api = useApi();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");

  // It may have been restored in another window.
  useEffect(() => {
    const check = () =>
      void api
        .document(folder, id)
        .read()
        .then(onRestored, () => {});
    window.addEventListener("focus", check);
    return () => window.removeEventListener("focus", check);
  }, [api, folder, id, onRestored]);

  async function restore() {
    setBusy(true);
    try {
      await restoreFromTrash(api, folder, id);
      onRestored();
    } catch (error) {
      setFailure(t("Could not restore: {reason}", { reason: explain(error) }));
    }
    setBusy(false);
  }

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
      <Button disabled={busy} onClick={restore}>
        {t("Restore from the trash")}
      </Button>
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
