import { useState } from "react";
import type { Opening } from "../../api/address";
import { refusalOf } from "../../api/errors";
import type { DocumentApi } from "../../api/routes";
import { restoreFromTrash, useRestoreFile } from "../../session/restore";
import type { Drafts } from "../../session/saving/drafts";
import { Button } from "../../ui/buttons";
import { downloadUnsaved } from "../../ui/download";
import { Note } from "../../ui/Note";
import { useApi, useUnsent } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { DeletedNote } from "./DeletedNote";

interface NotOpenedProps {
  folder: string;
  id: string;
  error: unknown;
  routes: DocumentApi;
  drafts: Drafts;
  onRetry(): void;
  onOpen(opening: Opening): void;
  onBack(): void;
}

/** Why a document could not be read, with what can be done about it. */
export function NotOpened({ folder, id, error, routes, drafts, onRetry, onOpen, onBack }: NotOpenedProps) {
  const { t, explain } = useTexts();
  const api = useApi();
  const unsent = useUnsent();
  const restoreFile = useRestoreFile();
  const [failure, setFailure] = useState("");
  const { reason } = refusalOf(error);
  const draft = drafts.read();
  const title = draft?.title ?? t("Untitled");

  if (reason === "deleted" && draft) {
    const leave = (made?: Opening) => {
      unsent.forget({ folder, id });
      if (made) onOpen(made);
      else onBack();
    };
    const fields = () => ({ title, markdown: draft.markdown });
    return <DeletedNote folder={folder} id={id} fields={fields} onDone={leave} onRestored={onRetry} />;
  }

  async function restore() {
    try {
      if (await (reason === "deleted" ? restoreFromTrash(api, folder, id) : restoreFile(routes))) onRetry();
    } catch (error) {
      setFailure(t("Could not restore: {reason}", { reason: explain(error) }));
    }
  }
  const actions =
    reason === "deleted" ? (
      <Button onClick={restore}>{t("Restore from the trash")}</Button>
    ) : (
      <>
        <Button onClick={onRetry}>{t("Try again")}</Button>
        {(reason === "file_gone" || reason === "unreadable") && (
          <Button onClick={restore}>{t("Restore the last revision")}</Button>
        )}
        {draft && (
          <Button onClick={() => downloadUnsaved(draft.markdown, `${title}.md`)}>
            {t("Download my unsaved text")}
          </Button>
        )}
      </>
    );
  return (
    <Note tone="error" actions={actions}>
      {explain(error)} {failure}
    </Note>
  );
}
