import { refusalOf } from "../api/errors";
import { useApi, usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useAcceptingFolder } from "./useAcceptingFolder";

/** Gives a function that asks and then deletes. It answers whether the document is gone, and rejects as the route does. */
export function useDelete() {
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  const api = useApi();
  const accepting = useAcceptingFolder();
  return async (folder: string, { id, title, name }: { id: string; title: string; name: string }) => {
    const agreed = await confirm({
      title: t("Delete “{title}”?", { title }),
      message: t("This deletes the file {name}, the comments on it and its history. It cannot be undone.", { name }),
      confirmLabel: t("Delete"),
      danger: true,
      deletes: true,
    });
    if (!agreed) return false;
    try {
      await accepting(folder, api.document(folder, id).remove);
    } catch (error) {
      if (refusalOf(error).reason !== "deleted") throw error;
    }
    return true;
  };
}
