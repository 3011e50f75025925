import { useEffect, useState } from "react";
import type { EditorModule } from "../editor/api";

/** The editor is a chunk of its own. One that failed to load fails again until the page is reloaded. */
export const loadEditor = (): Promise<EditorModule> => import("../editor/index");

export const isTooComplex = (error: unknown) => error instanceof Error && error.name === "TooComplex";

/** Neither field is set while it loads. */
export function useEditorModule() {
  const [loaded, setLoaded] = useState<{ module?: EditorModule; error?: unknown }>({});
  useEffect(() => {
    loadEditor().then(
      (module) => setLoaded({ module }),
      (error) => setLoaded({ error }),
    );
  }, []);
  return loaded;
}
