import { useEffect, useState } from "react";
import type { Editor, TextView } from "../editor/api";
import { keepIfEqual } from "../ui/keepIfEqual";
import { useOpenDocument } from "./open";

/** How often what takes a walk through the whole text is read again. */
export const RECOUNT_MS = 300;

/** Something read from the Visual editor, at most once per `everyMs` while it changes. `read` must keep its identity. */
export const useEditorValue = <Value>(read: (editor: Editor) => Value, everyMs = 0) =>
  useValueOf(useOpenDocument().editor, read, everyMs);

/** The same in either mode. */
export const useViewValue = <Value>(read: (view: TextView) => Value, everyMs = 0) =>
  useValueOf(useOpenDocument().view, read, everyMs);

function useValueOf<View, Value>(editor: View | null, read: (editor: View) => Value, everyMs: number): Value | null {
  const { onEditorUpdate } = useOpenDocument();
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
