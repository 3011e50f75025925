import { useEffect, useMemo, useRef, useState } from "react";
import { refusalOf } from "../../api/errors";
import type { Change } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { useRevisionQuery } from "../../session/useRevisionQuery";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";

export type Decision = "keep" | "revert";

/** The changes that wait for the person, in the order of `text`. */
export interface Waiting {
  changes: Change[];
  text: string;
}

/** A decided change leaves the list at once, so that the keys never wait for the server. A refusal brings it back. */
export function useChanges() {
  const open = useOpenDocument();
  const { t, explain } = useTexts();
  const { known, refetch } = useRevisionQuery(open.api.changes);
  const [decided, setDecided] = useState<ReadonlySet<Change>>(new Set());
  const [pending, setPending] = useState<ReadonlySet<string>>(new Set());
  const queue = useRef<Promise<boolean> | null>(null);
  const latest = useLatest(known);

  useEffect(() => open.api.events.listen({ changes: refetch, open: refetch }), [open.api, refetch]);

  const waiting: Waiting | null = useMemo(
    () =>
      known && {
        text: known.text,
        changes: known.answer.changes.filter((change) => !decided.has(change) && !pending.has(change.id)),
      },
    [known, decided, pending],
  );

  async function send(decision: Decision, changes: readonly Change[]): Promise<boolean> {
    // Several changes are all that the person saw. One from a later revision goes on waiting.
    const through = changes.reduce((latest, { revision }) => Math.max(latest, revision), 1);
    const which = (changes.length === 1 && changes[0]?.id) || "all";
    const request = () => open.api.decide(decision, which, through).then(() => true);
    try {
      if (await (decision === "keep" ? request() : open.change(request))) return true;
      open.notify(t("Your text has to be saved first. Nothing was changed."), { tone: "warning", key: "review" });
    } catch (error) {
      const stale = refusalOf(error).reason === "overlap";
      const message = stale ? t("These words have changed meanwhile, so nothing was done.") : explain(error);
      open.notify(message, { tone: stale ? "warning" : "error", key: "review" });
    }
    return false;
  }

  /** Resolves to whether this decision and all that were made with it are stored, and no later one is pending. */
  async function decide(decision: Decision, changes: readonly Change[]): Promise<boolean> {
    if (changes.length === 0) return false;
    const ids = new Set(changes.map(({ id }) => id));
    setPending((earlier) => new Set([...earlier, ...ids]));
    const turn = (queue.current ?? Promise.resolve(true)).then(async (storedSoFar) => {
      const stored = await send(decision, changes);
      // Remembered as objects: the same id may wait again in a later answer, after the revert is undone.
      if (stored) {
        const listed = latest.current?.answer.changes ?? [];
        setDecided((earlier) => new Set(listed.filter((change) => earlier.has(change) || ids.has(change.id))));
      }
      setPending((earlier) => new Set([...earlier].filter((other) => !ids.has(other))));
      refetch();
      return storedSoFar && stored;
    });
    queue.current = turn;
    const stored = await turn;
    if (queue.current !== turn) return false;
    queue.current = null;
    return stored;
  }

  useEffect(() => {
    if (pending.size === 0) return;
    const ask = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [pending]);

  return { waiting, decide };
}
