import { refusalOf } from "../api/errors";
import type { Doc } from "../api/wire";
import { usePortal, useServices } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useAcceptingFolder } from "./useAcceptingFolder";

/** Gives a function that asks and then deletes. It answers whether the document is gone, and rejects as the route does. */
export function useDelete() {
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  const { api, trashed, unsent } = useServices();
  const accepting = useAcceptingFolder();
  return async (folder: string, { id, label, path }: Pick<Doc, "id" | "label" | "path">) => {
    const agreed = await confirm({
      title: t("Delete “{title}”?", { title: label }),
      message: t(
        "The file {path} is removed. For 30 days it can be brought back from the trash, with its history and comments.",
        { path },
      ),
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
    unsent.forget({ folder, id });
    trashed.set({ folder, id, label });
    return true;
  };
}
