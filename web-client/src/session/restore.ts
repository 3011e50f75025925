import { refusalOf } from "../api/errors";
import type { Api, DocumentApi } from "../api/routes";
import { usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";

/** A document's file is `there`, `gone`, or `unreadable`, in which case no revision holds what is in it. */
export async function fileStatus(document: DocumentApi) {
  try {
    await document.read();
    return "there";
  } catch (error) {
    const { reason } = refusalOf(error);
    if (reason === "file_gone") return "gone";
    if (reason === "unreadable") return reason;
    throw error;
  }
}

/** Brings a deleted document back, unless another window has done that already. */
export const restoreFromTrash = (api: Api, folder: string, id: string) =>
  api
    .document(folder, id)
    .read()
    .catch(() => api.folder(folder).restore(id));

/** Confirms a restore over an unreadable file. The person cannot switch this question off. */
export function useConfirmOverwrite() {
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  return () =>
    confirm({
      title: t("Write over the file?"),
      message: t(
        "The file is bigger than 1 MB or cannot be read, so what it holds now is not in the history and will be lost.",
      ),
      confirmLabel: t("Restore"),
      danger: true,
    });
}

/** Gives a function that makes a document's file again from its last revision. It answers whether the file is there. */
export function useRestoreFile() {
  const confirmOverwrite = useConfirmOverwrite();
  return async (document: DocumentApi) => {
    const file = await fileStatus(document);
    if (file === "there") return true;
    if (file === "unreadable" && !(await confirmOverwrite())) return false;
    await document.restore((await document.history({ limit: 1 })).revision);
    return true;
  };
}
