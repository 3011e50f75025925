import type { Gone } from "../../api/wire";
import { shortPath } from "../../lib/paths";
import { useRestoreFile } from "../../session/restore";
import { Button } from "../../ui/buttons";
import { useApi, usePortal, useUnsent } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import type { ListActions } from "./types";

/** Documents whose history and comments are still kept, though their file was deleted or renamed outside. */
export function GoneDocuments({ gone, actions }: { gone: Gone[]; actions: ListActions }) {
  const { t, tp, explain, when } = useTexts();
  const api = useApi();
  const { confirm } = usePortal().ui;
  const unsent = useUnsent();
  const restoreFile = useRestoreFile();
  if (gone.length === 0) return null;

  async function restore({ folder, id }: Gone) {
    try {
      if (await restoreFile(api.document(folder, id))) actions.open({ folder, id });
    } catch (error) {
      actions.report([{ tone: "error", text: t("Could not restore: {reason}", { reason: explain(error) }) }]);
    }
  }

  async function forget({ folder, id, label: title }: Gone) {
    const question = {
      title: t("Forget “{title}”?", { title }),
      message: t("It goes to the trash, and after 30 days its comments are deleted."),
      confirmLabel: t("Forget"),
    };
    if (!(await confirm({ ...question, danger: true, deletes: true }))) return;
    try {
      // Forgetting is deleting, which would take a file that has come back meanwhile with it.
      const { documents } = await api.gone(folder);
      if (documents.some((still) => still.id === id)) {
        await api.document(folder, id).remove();
        unsent.forget({ folder, id });
      }
      await actions.reload();
    } catch (error) {
      actions.report([{ tone: "error", text: t("Could not delete: {reason}", { reason: explain(error) }) }]);
    }
  }

  return (
    <details className="pd-aside">
      <summary>{tp(gone.length, "{n} document whose file is gone", "{n} documents whose file is gone")}</summary>
      <ul>
        {gone.map((doc) => (
          <li key={`${doc.folder}/${doc.id}`} className="pd-gone">
            <span className="pd-row-words">
              <span className="pd-row-title">{doc.label}</span>
              <span className="pd-row-facts">
                {shortPath(doc.path)} · {when(doc.modified)}
              </span>
            </span>
            <Button aria-label={t("Restore {name}", { name: shortPath(doc.path) })} onClick={() => restore(doc)}>
              {t("Restore")}
            </Button>
            <Button
              variant="danger"
              aria-label={t("Forget {name}", { name: shortPath(doc.path) })}
              onClick={() => forget(doc)}
            >
              {t("Forget")}
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
