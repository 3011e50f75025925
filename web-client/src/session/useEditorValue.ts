import { useEffect, useState } from "react";
import type { Editor } from "../editor/api";
import { keepIfEqual } from "../ui/keepIfEqual";
import { useOpenDocument } from "./open";

/** How often what takes a walk through the whole text is read again. */
export const RECOUNT_MS = 300;

/** Something read from the editor, at most once per `everyMs` while it changes. `read` must keep its identity. */
export function useEditorValue<Value>(read: (editor: Editor) => Value, everyMs = 0): Value | null {
  const { editor, onEditorUpdate } = useOpenDocument();
  const [value, setValue] = useState<Value | null>(null);
  useEffect(() => {
    if (!editor) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const update = () => {
      timer = undefined;
      setValue(keepIfEqual(read(editor)));
    };
    const soon = () => (everyMs ? (timer ??= setTimeout(update, everyMs)) : update());
    timer = setTimeout(update);
    const stop = onEditorUpdate(soon);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [editor, onEditorUpdate, read, everyMs]);
  return editor ? value : null;
}
