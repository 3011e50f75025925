import { useCallback, useLayoutEffect, useState } from "react";
import type { Editor, Layer, LayerOptions } from "../editor/api";

/** Keeps what `add` adds to the editor for as long as the component is mounted. `add` must keep its identity. */
export function useEditorPlugin<Added extends { remove(): void }>(editor: Editor | null, add: (to: Editor) => Added) {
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
export function useLayer(editor: Editor | null, name: string, onClick?: LayerOptions["onClick"]): Layer | null {
  const add = useCallback((to: Editor) => to.addLayer(name, { onClick }), [name, onClick]);
  return useEditorPlugin(editor, add);
}
