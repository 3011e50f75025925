import { ChevronDown, ChevronUp } from "lucide-react";
import { useState } from "react";
import { useOpenDocument } from "./open";
import { InsteadOfText } from "./outlets";
import { Button, IconButton } from "../ui/buttons";
import { Note } from "../ui/Note";
import { useTexts } from "../ui/texts";
import { RevisionText, type Comparison } from "./RevisionText";

export interface Shown extends Comparison {
  /** Two revisions that the person chose, and not what one entry or run changed. */
  pair?: boolean;
}

/** A revision in the text's place, and the note that says so. */
export function Reading({ shown, onBack }: { shown: Shown; onBack(): void }) {
  const { saved } = useOpenDocument();
  const { t, tp } = useTexts();
  const [withChanges, setWithChanges] = useState(true);
  const [count, setCount] = useState<number | null>(null);
  const [stepped, setStepped] = useState({ shown, step: 0 });
  const step = stepped.shown === shown ? stepped.step : 0;
  const { from, to } = shown;
  // The first revision would be one long insertion.
  const comparable = from > 0;
  const compared = comparable && withChanges;

  function sentence() {
    if (shown.pair) return t("You are comparing revision {from} with revision {to}.", { from, to });
    if (to === saved.revision) return t("You are reading revision {n}, the current one.", { n: to });
    return t("You are reading revision {n}, an earlier text. The document itself has not changed.", { n: to });
  }

  const actions = (
    <>
      {compared && count !== null && (
        <span className="pd-revision-steps">
          {tp(count, "{n} change", "{n} changes")}
          <IconButton
            icon={ChevronUp}
            label={t("Previous change")}
            disabled={count === 0}
            onClick={() => setStepped({ shown, step: step - 1 })}
          />
          <IconButton
            icon={ChevronDown}
            label={t("Next change")}
            disabled={count === 0}
            onClick={() => setStepped({ shown, step: step + 1 })}
          />
        </span>
      )}
      {comparable && (
        <Button aria-pressed={withChanges} onClick={() => setWithChanges(!withChanges)}>
          {t("Show changes")}
        </Button>
      )}
      <Button onClick={onBack}>{t("Back to the current text")}</Button>
    </>
  );

  // Among the view's notes it would push the panel down, and the entry just clicked from under the pointer.
  return (
    <InsteadOfText>
      <div className="pd-revision-note">
        <Note actions={actions}>{sentence()}</Note>
      </div>
      <div className="pd-revision">
        <RevisionText from={compared ? from : to} to={to} step={step} onCount={setCount} />
      </div>
    </InsteadOfText>
  );
}
