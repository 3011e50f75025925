import { useEffect, useState } from "react";
import { loadEditor } from "../editor/load";

/** A lazy chunk. Neither field is set while it loads. `load` must keep its identity. */
export function useChunk<Module>(load: () => Promise<Module>) {
  const [loaded, setLoaded] = useState<{ module?: Module; error?: unknown }>({});
  useEffect(() => {
    load().then(
      (module) => setLoaded({ module }),
      (error) => setLoaded({ error }),
    );
  }, [load]);
  return loaded;
}

export const useEditorModule = () => useChunk(loadEditor);
