import { refusalOf } from "../api/errors";
import { useApi, usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";

/** Gives a function that runs a request. If `documents` was replaced, it offers to accept the new one and tries again. */
export function useAcceptingFolder() {
  const api = useApi();
  const { t } = useTexts();
  const { confirm } = usePortal().ui;
  return async <Answer>(folder: string, request: () => Promise<Answer>): Promise<Answer> => {
    try {
      return await request();
    } catch (error) {
      if (refusalOf(error).reason !== "folder_replaced") throw error;
      const agreed = await confirm({
        title: t("Use this documents folder?"),
        message: t(
          "It was made anew since these documents were kept in it, as a restore or a checkout does. Accept it if it is the one you mean.",
        ),
        confirmLabel: t("Accept the folder"),
      });
      if (!agreed) throw error;
      await api.acceptFolder(folder);
      return request();
    }
  };
}
