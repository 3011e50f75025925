import { useState } from "react";
import { useOpenDocument } from "../../session/open";
import { InsteadOfText } from "../../session/outlets";
import { ReadOnlyText } from "../../session/ReadOnlyText";
import { isClash, mergedWithMine, type Choice, type Clash } from "../../session/saving/conflict";
import type { Saver } from "../../session/saving/Saver";
import type { Conflict } from "../../session/saving/state";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { ClashChoice } from "./ClashChoice";

/** A choice survives typing, and is reset when the other version changes there. */
const keyOf = (clash: Clash, index: number) => JSON.stringify([index, clash.base, clash.theirs]);

export function ConflictView({ saver, conflict }: { saver: Saver; conflict: Conflict }) {
  const { t, tp, explain } = useTexts();
  const { confirm } = usePortal().ui;
  const { folder, focusText, notify } = useOpenDocument();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const [reading, setReading] = useState(false);
  const clashes = conflict.parts.filter(isClash);
  const choiceFor = (clash: Clash, index: number) => choices[keyOf(clash, index)];
  const undecided = clashes.filter((clash, index) => !choiceFor(clash, index)).length;
  const { revision } = conflict.theirs;

  async function settle(action: () => unknown) {
    try {
      await action();
    } catch (error) {
      notify(explain(error), { tone: "error" });
    }
    focusText();
  }

  async function keepMine() {
    const title = t("Keep your whole version?");
    const message = t(
      "The other version has changes in other places too. They leave the text, and stay in the history.",
    );
    const dropsMore = mergedWithMine(conflict) !== conflict.mine;
    if (dropsMore && !(await confirm({ title, message, confirmLabel: t("Keep mine"), danger: true }))) return;
    if (saver.snapshot().conflict?.theirs.revision === revision) await settle(() => saver.keepMine());
    else notify(t("The other version has changed again. Look at it, and choose once more."));
  }

  async function takeTheirs() {
    const title = t("Take the other version?");
    const message = t("What you typed since the last save leaves the text. It stays in the history.");
    if (await confirm({ title, message, confirmLabel: t("Take theirs"), danger: true }))
      await settle(() => saver.takeTheirs());
  }

  return (
    <section className="pd-conflict" aria-label={t("Conflict")}>
      <Note
        tone="error"
        actions={
          <Button onClick={() => setReading(!reading)}>
            {reading ? t("Back to my text") : t("Show the other version")}
          </Button>
        }
      >
        {t(
          "The document was changed where you were writing, and is now at revision {revision}. Your text is not saved until you choose.",
          { revision },
        )}
        {reading && <strong> {t("You are reading the other version.")}</strong>}
      </Note>
      {reading ? (
        <InsteadOfText>
          <ReadOnlyText folder={folder} markdown={conflict.theirs.text} label={t("The other version")} />
        </InsteadOfText>
      ) : (
        conflict.parts.length > 0 && (
          <div className="pd-clashes">
            {clashes.map((clash, index) => (
              <ClashChoice
                key={keyOf(clash, index)}
                clash={clash}
                legend={t("Difference {number} of {count}", { number: index + 1, count: clashes.length })}
                choice={choiceFor(clash, index)}
                onChoose={(side) => setChoices({ ...choices, [keyOf(clash, index)]: side })}
              />
            ))}
            <div className="pd-actions">
              <Button variant="primary" disabled={undecided > 0} onClick={() => settle(() => saver.resolve(choiceFor))}>
                {t("Save with these choices")}
              </Button>
              <span className="pd-muted">
                {undecided > 0
                  ? tp(undecided, "{n} choice to go.", "{n} choices to go.")
                  : t("All other changes are kept, and what you give up stays in the history.")}
              </span>
            </div>
          </div>
        )
      )}
      <div className="pd-actions pd-whole-versions">
        <Button onClick={keepMine}>{t("Keep mine as a new revision")}</Button>
        <Button onClick={takeTheirs}>{t("Take theirs")}</Button>
      </div>
    </section>
  );
}
