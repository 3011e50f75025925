import { useCallback, useLayoutEffect, useState } from "react";
import type { Layer, LayerOptions, TextView } from "../editor/api";

/** Keeps what `add` adds to the editor for as long as the component is mounted. `add` must keep its identity. */
export function useEditorPlugin<Editor extends TextView, Added extends { remove(): void }>(
  editor: Editor | null,
  add: (to: Editor) => Added,
) {
  const [state, setState] = useState<{ editor: Editor; added: Added } | null>(null);
  useLayoutEffect(() => {
    if (!editor) return;
    const added = add(editor);
    setState({ editor, added });
    return () => {
      added.remove();
      setState(null);
    };
  }, [editor, add]);
  return state?.editor === editor ? state.added : null;
}

/** A feature's layer of marks. `onClick` must keep its identity. */
export function useLayer(editor: TextView | null, name: string, onClick?: LayerOptions["onClick"]): Layer | null {
  const add = useCallback((to: TextView) => to.addLayer(name, { onClick }), [name, onClick]);
  return useEditorPlugin(editor, add);
}
