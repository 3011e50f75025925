import { useEffect } from "react";
import type { Thread } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { isUndoKey } from "../../ui/keys";
import type { Discussion } from "./discussion";

const hasOldWords = ({ suggestion, quote, orphaned }: Thread) =>
  suggestion?.state === "accepted" &&
  !orphaned &&
  quote === suggestion.original.trim() &&
  quote !== suggestion.replacement.trim();

/** Ctrl+Z opens a suggestion again that was accepted or rejected here. */
export function useUndoVerdicts({ accepted, rejected, reopen }: Discussion, threads: readonly Thread[] | undefined) {
  const { root, view, covered } = useOpenDocument();

  // An Accept is a step of the text's own history, so the thread follows the words.
  useEffect(() => {
    for (const thread of threads ?? []) if (hasOldWords(thread) && accepted.delete(thread.id)) void reopen(thread);
  }, [accepted, reopen, threads]);

  // A Reject is taken back while the text is as it was then.
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const target = event.target as Element;
      const isInField = !target.closest(".pd-text") && target.closest("input, textarea");
      if (!isUndoKey(event) || event.defaultPrevented || isInField || covered) return;
      const isStillRejected = ({ id }: Thread) => threads?.find((it) => it.id === id)?.suggestion?.state === "rejected";
      const last = rejected.findLastIndex((it) => it.threads.some(isStillRejected));
      if (last < 0 || rejected[last]!.markdown !== view?.markdown()) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      rejected.splice(last)[0]!.threads.filter(isStillRejected).forEach(reopen);
    }
    root?.addEventListener("keydown", onKey, true);
    return () => root?.removeEventListener("keydown", onKey, true);
  }, [covered, rejected, reopen, root, threads, view]);
}
