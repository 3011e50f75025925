import { useEffect } from "react";
import type { Thread, Threads } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { useUndoKey } from "../../session/useUndoKey";
import type { Discussion } from "./discussion";

const hasOldWords = ({ suggestion, quote, orphaned }: Thread) =>
  !orphaned && quote === suggestion?.original.trim() && quote !== suggestion.replacement.trim();

/** Ctrl+Z opens a suggestion again that was accepted or rejected here. */
export function useUndoVerdicts({ verdicts, reopen, putBack, markAccepted }: Discussion, answer: Threads | null) {
  const { view, covered, saved, unsaved } = useOpenDocument();

  // An Accept is a step of the text's own history, so its thread follows the words through undo and redo.
  useEffect(() => {
    const { accept, undone } = verdicts;
    if (accept.length === 0 || !view || unsaved || answer?.revision !== saved.revision) return;
    const [text, byId] = [view.markdown(), new Map(answer.threads.map((thread) => [thread.id, thread]))];
    // Several steps can be taken before one save.
    const firstUndone = accept.findLastIndex(({ before }) => before === text);
    const lastRedone = accept.findLastIndex(({ after }) => after === text);
    for (const [step, { threads }] of accept.entries())
      for (const then of threads) {
        const now = byId.get(then.id);
        if (now?.suggestion?.state === "open" && step <= lastRedone) {
          if (undone.delete(now.id)) void markAccepted(then, saved.revision);
        } else if (now?.suggestion?.state === "accepted" && !undone.has(now.id)) {
          if (!hasOldWords(now) && (firstUndone < 0 || step < firstUndone)) continue;
          undone.add(now.id);
          void (hasOldWords(now) ? reopen(now) : putBack(then, saved.revision));
        }
      }
  }, [answer, markAccepted, putBack, reopen, saved, unsaved, verdicts, view]);

  useUndoKey((target) => {
    if (covered) return undefined;
    const isRejected = ({ id }: Thread) => answer?.threads.find((it) => it.id === id)?.suggestion?.state === "rejected";
    // A Reject is taken back while the text is as it was then.
    const reject = verdicts.reject.findLast(({ threads }) => threads.some(isRejected));
    if (reject && reject.after === view?.markdown())
      return { at: reject.at, undo: () => reject.threads.splice(0).filter(isRejected).forEach(reopen) };
    const accept = verdicts.accept.at(-1);
    return accept && target.closest(".pd-comment-list") ? { at: accept.at, undo: () => view?.run("undo") } : undefined;
  });
}
