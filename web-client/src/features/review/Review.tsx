// The changes that the agent or an outside writer made: marked in the margin, and on request shown to be decided.
import { FileDiff } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type CSSProperties } from "react";
import type { Change } from "../../api/wire";
import type { Mark } from "../../editor/api";
import { redline } from "../../redline/differences";
import { placeholder } from "../../redline/widgets";
import { useOpenDocument } from "../../session/open";
import { InBar, InNotes, OverText } from "../../session/outlets";
import { BarButton } from "../../ui/buttons";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { ChangeCard } from "./ChangeCard";
import { hasRoomForCards, MarginCards, MarginMarks } from "./InMargin";
import { stepFor, type Step } from "./keys";
import { ReviewStrip } from "./ReviewStrip";
import { SuggestionsOnly } from "./SuggestionsOnly";
import { useChanges, type Decision } from "./useChanges";
import { useCurrentChange } from "./useCurrentChange";
import { useDifferences } from "./useDifferences";

const NONE: Change[] = [];
const CONTROLS = ".pd-review, .pd-change-cards";

const quietMark = ({ id, start, end, text }: Change): Mark =>
  text.trim() ? { id, start, end, widen: true } : { id, start, end, widget: placeholder() };

export function Review() {
  const open = useOpenDocument();
  const portal = usePortal();
  const { t, tp } = useTexts();
  const { waiting, decide } = useChanges();
  const changes = waiting?.changes ?? NONE;
  const latest = useLatest(changes);
  const byId = useMemo(() => new Map(changes.map((change) => [change.id, change])), [changes]);
  const [started, setStarted] = useState(false);
  if (started && changes.length === 0) setStarted(false);
  const reviewing = started && !open.covered;
  const strip = useRef<HTMLElement>(null);
  const button = useRef<HTMLButtonElement>(null);

  const differences = useDifferences(reviewing ? waiting : null);
  const marks = useMemo(
    () =>
      changes.map((change) => {
        const difference = reviewing && differences.get(change.id);
        return difference ? redline(change.id, change, difference) : quietMark(change);
      }),
    [changes, differences, reviewing],
  );
  const { margin, current, index, choose } = useCurrentChange(reviewing ? waiting : null, marks, waiting?.text);
  const focusStrip = () => strip.current?.focus({ preventScroll: true });

  useEffect(() => {
    if (started) focusStrip();
  }, [started]);

  function start(id?: string) {
    if (open.covered) open.setSide(null);
    setStarted(true);
    choose(id ?? changes[0]?.id);
    focusStrip();
  }

  function close() {
    setStarted(false);
    button.current?.focus();
  }

  async function store(decision: Decision, decided: Change[]) {
    const ids = new Set(decided.map(({ id }) => id));
    const isLast = () => latest.current.every(({ id }) => ids.has(id));
    // The review's controls are about to go. In the text, one key too many would be typed.
    if (isLast() && !document.activeElement?.closest(".pd-text")) open.root?.focus({ preventScroll: true });
    if ((await decide(decision, decided)) && isLast()) open.notify(t("Nothing is left to review."), { key: "review" });
  }

  function decideOn(change: Change, decision: Decision) {
    void store(decision, [change]);
    if (changes.length === 1) return;
    if (change === current) choose((changes[index + 1] ?? changes[0])?.id);
    // The card that has the focus is about to go.
    if (document.activeElement?.closest(CONTROLS)) focusStrip();
  }

  async function decideAll(decision: Decision) {
    const question = {
      title: tp(changes.length, "Revert {n} change?", "Revert all {n} changes?"),
      message: t("The earlier words come back, and what you wrote stays. The history keeps both versions."),
      confirmLabel: t("Revert all"),
      deletes: true,
    };
    if (decision === "revert" && !(await portal.ui.confirm(question))) return;
    await store(decision, changes);
  }

  function take(step: Step) {
    if (!current) return;
    if (step === "keep" || step === "revert") return decideOn(current, step);
    choose(changes.at((index + (step === "next" ? 1 : -1)) % changes.length)?.id);
    if (document.activeElement?.closest(".pd-change-cards")) focusStrip();
  }

  useEffect(() => {
    if (changes.length === 0) return;
    const onKey = (event: KeyboardEvent) => {
      const onControls = Boolean((event.target as Element).closest(CONTROLS));
      const step = stepFor(event, onControls);
      // A key held down must not decide changes that the person has not seen.
      const held = event.repeat && (step === "keep" || step === "revert");
      if (onControls && event.key === "Escape") close();
      else if (step && reviewing && !held) take(step);
      else if (step === "next") start();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    open.root?.addEventListener("keydown", onKey, true);
    return () => open.root?.removeEventListener("keydown", onKey, true);
  });

  function card(id: string, style?: CSSProperties) {
    const change = byId.get(id);
    return (
      change && (
        <ChangeCard
          key={id}
          change={change}
          difference={differences.get(id)}
          current={change === current}
          style={style}
          onChoose={() => start(id)}
          onDecide={(decision) => decideOn(change, decision)}
        />
      )
    );
  }
  const beside = open.view !== null && hasRoomForCards(margin);

  return (
    <>
      <SuggestionsOnly />
      <InBar>
        {/* The outlet is always rendered, so that the button comes first in the bar whenever it appears. */}
        <span className="pd-outlet">
          {changes.length > 0 && (
            <BarButton
              ref={button}
              icon={FileDiff}
              label={t("Review")}
              count={changes.length}
              className="pd-review-button"
              aria-pressed={reviewing}
              onClick={() => (reviewing ? close() : start())}
            />
          )}
        </span>
      </InBar>
      {current && (
        <InNotes>
          <ReviewStrip
            ref={strip}
            position={index + 1}
            count={changes.length}
            onStep={take}
            onDecideAll={(decision) => void decideAll(decision)}
            onClose={close}
          >
            {!beside && card(current.id)}
          </ReviewStrip>
        </InNotes>
      )}
      {open.view && (
        <OverText>
          <MarginMarks margin={margin} onChoose={start} />
          {current && beside && <MarginCards margin={margin} current={current.id} card={card} />}
        </OverText>
      )}
    </>
  );
}
