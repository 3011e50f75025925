// A review's state, and what its keys and buttons do.
import { useEffect, useMemo, useRef, useState } from "react";
import type { Change } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { groupsLike, groupsOf, type Group } from "./groups";
import { CONTROLS, type Step } from "./keys";
import { quietMarks, redlineMarks } from "./marks";
import { useChanges, type Decision, type Naming } from "./useChanges";
import { useCurrentChange } from "./useCurrentChange";
import { useDifferences } from "./useDifferences";
import { useOnward, type Navigation } from "./useOnward";
import { useUndo } from "./useUndo";

const NONE: Change[] = [];

const hasFocus = (selector: string) => Boolean(document.activeElement?.closest(selector));

export function useReview(navigation: Navigation) {
  const { review, onOpen } = navigation;
  const open = useOpenDocument();
  const { confirm } = usePortal().ui;
  const { t, tp } = useTexts();
  const changes = useChanges(review?.run);
  const { waiting, decide, inTurn } = changes;
  const way = useOnward(navigation);
  const strip = useRef<HTMLElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const hideEnd = useRef<() => void>();

  const address = { folder: open.folder, id: open.id };
  const runId = review?.run;
  const all = useMemo(() => groupsOf(waiting?.changes ?? NONE), [waiting]);
  const groups = useMemo(
    () => (runId ? all.filter(({ parts }) => parts.some(({ run }) => run === runId)) : all),
    [all, runId],
  );
  const latest = useLatest({ groups, way });

  const [started, setStarted] = useState(false);
  if (started && groups.length === 0) setStarted(false);
  const reviewing = (started || runId !== undefined) && !open.covered;

  const differences = useDifferences(reviewing ? waiting : null);
  const marks = useMemo(() => {
    const drawn = new Set(reviewing ? groups : []);
    return all.flatMap((group) => (drawn.has(group) ? redlineMarks(group, differences, t) : quietMarks(group)));
  }, [all, groups, differences, reviewing, t]);
  const { margin, current, index, choose } = useCurrentChange(reviewing ? groups : null, marks, waiting?.text);
  const alike = current ? groupsLike(current, all) : [];

  /** Counts up when the strip is to take the focus, which it may only be able to after the next render. */
  const [focusRequests, setFocusRequests] = useState(0);
  function focusStrip() {
    strip.current?.focus({ preventScroll: true });
    setFocusRequests((count) => count + 1);
  }
  useEffect(() => void (focusRequests > 0 && strip.current?.focus({ preventScroll: true })), [focusRequests]);

  function start(id = groups[0]?.id, takeFocus = true) {
    if (open.covered) open.setSide(null);
    // A change of another run leads out of this run's review.
    if (runId && id && !groups.some((group) => group.id === id)) return void onOpen({ ...address, review: { at: id } });
    if (!runId) way.forgetOnward();
    hideEnd.current?.();
    setStarted(true);
    choose(id);
    if (takeFocus) focusStrip();
  }

  const groupWith = (id: string | undefined) =>
    groups.find((group) => group.id === id || group.parts.some((part) => part.id === id));

  // The document was opened for a review.
  const begun = useRef<typeof review>();
  useEffect(() => {
    if (!review || !waiting || !open.view || begun.current === review) return;
    begun.current = review;
    start((review.at === "last" ? groups.at(-1) : groupWith(review.at))?.id, !hasFocus(".pd-text"));
  });

  // A decision that was taken back shows its change again, once the list has it.
  const [reopened, setReopened] = useState<{ part?: string }>();
  const shownAgain = useRef(reopened);
  useUndo(changes, review ? way.go : null, (part) => setReopened({ part }));
  useEffect(() => {
    const group = shownAgain.current !== reopened && groupWith(reopened?.part);
    if (!group) return;
    shownAgain.current = reopened;
    start(group.id, !hasFocus(".pd-text"));
  });

  function close() {
    setStarted(false);
    way.forgetOnward();
    (button.current ?? open.root)?.focus({ preventScroll: true });
    if (review) onOpen(address);
  }

  /** Nothing of this review waits in this document any more. */
  async function goOn() {
    // Someone who is typing is not taken to another document.
    if (runId) return void (hasFocus(".pd-text") || (await way.step("next")));
    const onward = await way.lookOnward();
    if (latest.current.groups.length > 0) return way.forgetOnward();
    if (onward === null) hideEnd.current = open.notify(t("Nothing is left to review."), { key: "review" });
    if (onward && document.activeElement === open.root) focusStrip();
  }

  async function store(decision: Decision, decided: readonly Group[], naming: Naming) {
    const ids = new Set(decided.map(({ id }) => id));
    const rest = () => latest.current.groups.filter(({ id }) => !ids.has(id));
    if (current && ids.has(current.id)) choose([...groups.slice(index), ...groups].find(({ id }) => !ids.has(id))?.id);
    // The card that has the focus is about to go, and with the last one the strip. In the text, one key too many would be typed.
    if (rest().length === 0 && !runId && !hasFocus(".pd-text")) open.root?.focus({ preventScroll: true });
    else if (hasFocus(CONTROLS)) focusStrip();
    if ((await decide(decision, decided, naming)) && rest().length === 0) await goOn();
  }

  async function decideAll(decision: Decision) {
    const question = {
      title: tp(groups.length, "Revert {n} change?", "Revert all {n} changes?"),
      message: t("The earlier words come back, and what you wrote stays. The history keeps both versions."),
      confirmLabel: t("Revert all"),
      deletes: true,
    };
    if (decision === "revert" && !(await confirm(question))) return;
    await store(decision, groups, groups.length === all.length ? "all" : "each");
  }

  /** In a run, the change after a document's last is the next document's first. */
  async function move(direction: "next" | "previous") {
    const to = index + (direction === "next" ? 1 : -1);
    if (hasFocus(".pd-change-cards")) focusStrip();
    if (!current && way.onward && direction === "next") return way.go(way.onward.to);
    if (runId && !groups[to]) {
      let left = false;
      await inTurn(async () => !(left = await way.step(direction)));
      if (left) return;
    }
    choose(groups.at(to % groups.length)?.id);
  }

  function take(step: Step, group = current) {
    if (step === "next" || step === "previous") return void move(step);
    if (!group) return;
    if (step !== "keepLike") void store(step, [group], "each");
    else if (alike.length > 1) void store("keep", [group, ...alike.filter((other) => other !== group)], "like");
    else void store("keep", [group], "each");
  }

  return {
    ...{ strip, button, way, all, groups, differences, margin, current, index, reviewing },
    ...{ loaded: waiting !== null, alike: alike.length },
    ...{ start, close, take, decideAll, inTurn },
  };
}
