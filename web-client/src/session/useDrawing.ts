import { useMemo } from "react";
import type { Drawing } from "../editor/api";
import { drawDiagram } from "../ui/diagrams";
import { useApi } from "../ui/services";

export function useDrawing(folder: string): Drawing {
  const api = useApi();
  return useMemo(() => ({ pictureUrl: (path) => api.pictureUrl(folder, path), drawDiagram }), [api, folder]);
}
