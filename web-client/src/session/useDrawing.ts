import { useMemo } from "react";
import type { Drawing } from "../editor/api";
import { drawDiagram } from "../ui/diagrams";
import { useApi } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useLatest } from "../ui/useLatest";

/** Pictures are found from the document `id`, or without one from `documents`. */
export function useDrawing(folder: string, id?: string): Drawing {
  const api = useApi();
  const texts = useLatest(useTexts());
  return useMemo(
    () => ({
      language: () => texts.current.language,
      pictureUrl: (path) => api.pictureUrl(folder, path, id),
      async embedUrl(address) {
        const found = id && (await api.resolve(folder, id, [{ address, wiki: true }])).links[0];
        return found && !found.broken ? api.pictureUrl(folder, `/${found.path}`, id) : null;
      },
      // A picture's error event gives no reason, so it is asked for again.
      async pictureProblem(url) {
        const { t } = texts.current;
        if (!url) return t("on another site, not loaded");
        const status = await fetch(url).then(
          (answer) => answer.status,
          () => 0,
        );
        return status === 404 ? t("not found") : status === 413 ? t("too large to show") : t("could not be shown");
      },
      drawDiagram,
    }),
    [api, folder, id, texts],
  );
}
