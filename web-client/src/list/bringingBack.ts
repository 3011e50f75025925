import { refusalOf, type DocumentApi } from "../api";
import { usePortal } from "../context";
import { useTexts } from "../texts";

/** Gives a function that makes a document's file again from its last revision. It answers whether the file is there. */
export function useBringingBack() {
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  return async (document: DocumentApi) => {
    try {
      await document.read();
      return true;
    } catch (error) {
      const { reason } = refusalOf(error);
      if (reason !== "file_gone" && reason !== "unreadable") throw error;
      const question = {
        title: t("Write over the file?"),
        message: t(
          "The file is bigger than 1 MB or cannot be read, so what it holds now is not in the history and will be lost.",
        ),
        confirmLabel: t("Restore"),
        danger: true,
      };
      if (reason === "unreadable" && !(await confirm(question))) return false;
    }
    await document.restore((await document.history({ limit: 1 })).revision);
    return true;
  };
}
