// The changes that the agent or an outside writer made: marked in the margin, and on request shown to be decided.
import { FileDiff } from "lucide-react";
import { useEffect, useMemo, type CSSProperties } from "react";
import { useOpenDocument } from "../../session/open";
import { InBar, InNotes, OverText } from "../../session/outlets";
import { waitingIn } from "../../session/runs";
import { BarButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { ChangeCard } from "./ChangeCard";
import { ChangesRow } from "./ChangesRow";
import { EndRow } from "./EndRow";
import { isFormat } from "./groups";
import { hasRoomForCards, MarginCards, MarginMarks } from "./InMargin";
import { CONTROLS, stepFor } from "./keys";
import { nextInRun } from "./onward";
import { RunRow } from "./RunRow";
import { SuggestionsOnly } from "./SuggestionsOnly";
import type { Navigation } from "./useOnward";
import { useReview } from "./useReview";

export function Review(navigation: Navigation) {
  const open = useOpenDocument();
  const { t, tp, explain } = useTexts();
  const review = useReview(navigation);
  const { way, all, groups, current, margin, reviewing, start, close, take } = review;
  const { run, onward } = way;
  const inRun = navigation.review?.run !== undefined;
  const byId = useMemo(() => new Map(groups.map((group) => [group.id, group])), [groups]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      if (target.closest(".pd-menu")) return;
      const onControls = Boolean(target.closest(CONTROLS));
      const step = stepFor(event, onControls);
      // A key held down must not decide changes that the person has not seen.
      const held = event.repeat && step !== "next" && step !== "previous";
      if (onControls && event.key === "Escape") close();
      else if (step && (reviewing || (onward && !current)) && !held) take(step);
      else if (step === "next" && groups.length > 0) start();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    open.root?.addEventListener("keydown", onKey, true);
    return () => open.root?.removeEventListener("keydown", onKey, true);
  });

  function card(id: string, style?: CSSProperties) {
    const group = byId.get(id);
    return (
      group && (
        <ChangeCard
          key={id}
          group={group}
          differences={review.differences}
          current={group === current}
          alike={review.alike}
          style={style}
          onChoose={() => start(id)}
          onStep={(step) => take(step, group)}
        />
      )
    );
  }
  const beside = open.view !== null && hasRoomForCards(margin);

  function endWords(): string {
    if (way.failure && !run) return explain(way.failure);
    if (run?.documents.some((it) => it.id === open.id && it.new)) return t("The run made this document.");
    if (onward) {
      const changes = tp(onward.changes, "{n} change", "{n} changes");
      return tp(
        onward.documents,
        "Done here. Still waiting: {changes} in {n} document.",
        "Done here. Still waiting: {changes} in {n} documents.",
        { changes },
      );
    }
    const elsewhere = waitingIn(run?.documents.filter((it) => it.id !== open.id) ?? []);
    return elsewhere > 0
      ? t("Nothing of this run waits in this document.")
      : t("Nothing of this run is left to review.");
  }
  const ended = groups.length === 0 && review.loaded && (onward || run || way.failure !== undefined);

  return (
    <>
      <SuggestionsOnly />
      <InBar>
        {/* The outlet is always rendered, so that the button comes first in the bar whenever it appears. */}
        <span className="pd-outlet">
          {all.length > 0 && (
            <BarButton
              ref={review.button}
              icon={FileDiff}
              label={t("Review")}
              count={all.length}
              className="pd-review-button"
              aria-pressed={current !== undefined}
              onClick={() => (current ? close() : start((groups[0] ?? all[0])?.id))}
            />
          )}
        </span>
      </InBar>
      {(current || ended || inRun) && (
        <InNotes>
          <section ref={review.strip} className="pd-review" aria-label={t("Review")} tabIndex={-1}>
            {run && (
              <RunRow
                run={run}
                inTurn={review.inTurn}
                onGo={(id) => void way.go({ folder: open.folder, id, review: { run: run.id } })}
                onTrashed={navigation.onBack}
                onClose={close}
              />
            )}
            {current && (
              <ChangesRow
                position={review.index + 1}
                count={groups.length}
                onStep={take}
                onDecideAll={(decision) => void review.decideAll(decision)}
                onClose={run ? undefined : close}
              />
            )}
            {current && (!beside || isFormat(current)) && card(current.id)}
            {ended && (
              <EndRow
                words={endWords()}
                next={(onward ?? (run && nextInRun(run, open.id)))?.label}
                onNext={() => take("next")}
                onClose={run ? undefined : close}
              />
            )}
          </section>
        </InNotes>
      )}
      {open.view && (
        <OverText>
          <MarginMarks margin={margin} onChoose={start} />
          {current && beside && (
            <MarginCards margin={margin} current={current.id} tall={review.alike > 1} card={card} />
          )}
        </OverText>
      )}
    </>
  );
}
