import { useEffect, useState } from "react";
import type { EditorModule } from "../editor/api";
import { loadEditor } from "../editor/load";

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
