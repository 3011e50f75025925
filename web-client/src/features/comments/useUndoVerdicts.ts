import { useEffect } from "react";
import type { Thread } from "../../api/wire";
import type { Discussion } from "./discussion";

const hasOldWords = ({ suggestion, quote, orphaned }: Thread) =>
  suggestion?.state === "accepted" &&
  !orphaned &&
  quote === suggestion.original.trim() &&
  quote !== suggestion.replacement.trim();

/** A suggestion that was accepted here is open again once Ctrl+Z has brought its old words back. */
export function useUndoneAccepts({ accepted, reopen }: Discussion, threads: readonly Thread[] | undefined) {
  useEffect(() => {
    for (const thread of threads ?? []) if (hasOldWords(thread) && accepted.delete(thread.id)) void reopen(thread);
  }, [accepted, reopen, threads]);
}
