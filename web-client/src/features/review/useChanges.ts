import { useEffect, useMemo, useRef, useState } from "react";
import { refusalOf } from "../../api/errors";
import type { Change } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { useRevisionQuery } from "../../session/useRevisionQuery";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { decisionsOf, reopen } from "./decisions";
import { latestRevision, type Group } from "./groups";

export type Decision = "keep" | "revert";

/** How several groups are named to the server: as all that wait, as those like the first, or one by one. */
export type Naming = "all" | "like" | "each";

/** The changes that wait for the person, in the order of `text`. */
export interface Waiting {
  changes: Change[];
  text: string;
}

/** A decided change leaves the list at once, so that the keys never wait for the server. A refusal brings it back. */
export function useChanges(run: string | undefined) {
  const open = useOpenDocument();
  const { t, explain } = useTexts();
  const { known, refetch } = useRevisionQuery(open.api.changes);
  const [decided, setDecided] = useState<ReadonlySet<Change>>(new Set());
  const [pending, setPending] = useState<ReadonlySet<string>>(new Set());
  const queue = useRef<Promise<boolean> | null>(null);
  const latest = useLatest(known);
  const decisions = decisionsOf(useApi());
  const textNow = useLatest(() => open.view?.markdown() ?? open.saved.text);

  useEffect(() => open.api.events.listen({ changes: refetch, open: refetch }), [open.api, refetch]);

  const waiting: Waiting | null = useMemo(
    () =>
      known && {
        text: known.text,
        changes: known.answer.changes.filter((change) => !decided.has(change) && !pending.has(change.id)),
      },
    [known, decided, pending],
  );

  function report(error: unknown) {
    const stale = refusalOf(error).reason === "overlap";
    const message = stale ? t("These words have changed meanwhile, so nothing was done.") : explain(error);
    open.notify(message, { tone: stale ? "warning" : "error", key: "review" });
  }

  const reportUnsaved = () =>
    open.notify(t("Your text has to be saved first. Nothing was changed."), { tone: "warning", key: "review" });

  async function send(decision: Decision, groups: readonly Group[], naming: Naming): Promise<boolean> {
    // Several changes are all that the person saw. One from a later revision goes on waiting.
    const through = latestRevision(groups);
    const ids = groups.map(({ lead }) => lead.id);
    const named = { all: ids.length > 1 ? ["all"] : ids, like: ids.slice(0, 1), each: ids }[naming];
    const decided = {
      folder: open.folder,
      id: open.id,
      run,
      at: performance.now(),
      requests: 0,
      before: textNow.current(),
      after: "",
    };
    async function request() {
      for (const which of named) {
        await open.api.decide(decision, which, through, naming === "like");
        decided.requests++;
      }
      return true;
    }
    try {
      if (await (decision === "keep" ? request() : open.change(request))) return true;
      reportUnsaved();
    } catch (error) {
      report(error);
    } finally {
      if (decided.requests > 0)
        decisions.push({ ...decided, after: decision === "keep" ? decided.before : textNow.current() });
    }
    return false;
  }

  /** A revert is also a step of the editor's undo. Using that step keeps the two in line. */
  function undoInEditor(before: string, after: string) {
    const { view } = open;
    const focused = document.activeElement as HTMLElement;
    if (before === after || view?.markdown() !== after) return;
    if (view.run("undo") && view.markdown() !== before) view.run("redo");
    focused.focus({ preventScroll: true });
  }

  /** Takes back the last decision, which must be of this document. Resolves to the ids of the parts that wait again. */
  async function takeBack(): Promise<string[]> {
    const last = decisions.pop();
    if (!last) return [];
    undoInEditor(last.before, last.after);
    try {
      const reopened = await open.change(() => reopen(open.api, last));
      if (reopened?.length === 0) open.notify(t("That decision can no longer be taken back."), { key: "review" });
      if (reopened) return reopened;
      reportUnsaved();
      decisions.push(last);
      return [];
    } catch (error) {
      report(error);
      return [];
    } finally {
      refetch();
    }
  }

  /** Runs `work` once what was asked before has been stored. False if any of it failed, or more waits behind it. */
  async function inTurn(work: () => Promise<boolean>): Promise<boolean> {
    const turn = (queue.current ?? Promise.resolve(true)).then(async (storedSoFar) => (await work()) && storedSoFar);
    queue.current = turn;
    const stored = await turn;
    if (queue.current !== turn) return false;
    queue.current = null;
    return stored;
  }

  /** Resolves to whether this decision and all that were made with it are stored, and no later one is pending. */
  function decide(decision: Decision, groups: readonly Group[], naming: Naming): Promise<boolean> {
    const ids = new Set(groups.flatMap(({ parts }) => parts.map(({ id }) => id)));
    setPending((earlier) => new Set([...earlier, ...ids]));
    return inTurn(async () => {
      const stored = await send(decision, groups, naming);
      // Remembered as objects: the same id may wait again in a later answer, after the revert is undone.
      if (stored) {
        const listed = latest.current?.answer.changes ?? [];
        setDecided((earlier) => new Set(listed.filter((change) => earlier.has(change) || ids.has(change.id))));
      }
      setPending((earlier) => new Set([...earlier].filter((other) => !ids.has(other))));
      refetch();
      return stored;
    });
  }

  useEffect(() => {
    if (pending.size === 0) return;
    const ask = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [pending]);

  return { waiting, decide, takeBack, inTurn, isBusy: () => queue.current !== null };
}
