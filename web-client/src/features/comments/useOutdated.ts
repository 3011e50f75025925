// The server calls a suggestion outdated once the text is saved. Until then the page does.
import { useEffect, useMemo, useState } from "react";
import type { Thread, Threads } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { collapsed } from "../../ui/plain";
import type { CommentLayers } from "./layers";
import { isAcceptable } from "./status";

/** A mark may take in or leave out the markup at its ends. */
const bare = (markdown: string) => collapsed(markdown.replace(/[*_~`\\]/g, ""));

/** `answer`, with the suggestions in whose words the person is typing marked as outdated. */
export function useOutdated(layers: CommentLayers | null, answer: Threads | null): Threads | null {
  const { saved, unsaved, onEditorUpdate } = useOpenDocument();
  // Ids with spaces between. React may run an updater again, and a new array each time would mark the text without end.
  const [retyped, setRetyped] = useState("");
  const ahead = unsaved || answer?.revision !== saved.revision;

  useEffect(() => {
    const suggestions = answer?.threads.filter(isAcceptable) ?? [];
    if (!layers || !ahead || suggestions.length === 0) return setRetyped("");
    const differs = ({ id, quote }: Thread) => {
      const range = layers.threads.range(id);
      return range !== null && !bare(quote).includes(bare(layers.editor.markdown().slice(range.start, range.end)));
    };
    const update = () => {
      const atCaret = layers.threads.atCaret();
      const touched = suggestions.filter(({ id }) => atCaret.includes(id));
      const found = touched.filter(differs).map(({ id }) => id);
      setRetyped((last) => [...last.split(" ").filter((id) => id && !atCaret.includes(id)), ...found].join(" "));
    };
    update();
    return onEditorUpdate(update);
  }, [ahead, answer, layers, onEditorUpdate]);

  return useMemo(() => {
    if (!answer || !retyped) return answer;
    const marked = (thread: Thread) =>
      thread.suggestion && retyped.includes(thread.id)
        ? { ...thread, suggestion: { ...thread.suggestion, outdated: true } }
        : thread;
    return { ...answer, threads: answer.threads.map(marked) };
  }, [answer, retyped]);
}
