import { useId } from "react";
import type { Choice, Clash } from "../../session/saving/conflict";
import { useTexts } from "../../ui/texts";
import { differing } from "./differing";

interface ClashChoiceProps {
  clash: Clash;
  legend: string;
  choice: Choice | undefined;
  onChoose(choice: Choice): void;
}

export function ClashChoice({ clash, legend, choice, onChoose }: ClashChoiceProps) {
  const { t } = useTexts();
  const name = useId();
  const option = (side: "mine" | "theirs", label: string, other: string) => (
    <label className="pd-clash-side">
      <input type="radio" name={name} checked={choice === side} onChange={() => onChoose(side)} />
      <strong>{label}</strong>
      <span className="pd-clash-text">
        {clash[side].trim() ? (
          <Differing text={clash[side].trim()} other={other.trim()} />
        ) : (
          <em>{t("Nothing here")}</em>
        )}
      </span>
    </label>
  );
  return (
    <fieldset className="pd-clash">
      <legend className="pd-muted">{legend}</legend>
      {option("mine", t("Mine"), clash.theirs)}
      {option("theirs", t("Theirs"), clash.mine)}
      {clash.mine.trim() && clash.theirs.trim() && (
        <label className="pd-clash-side pd-clash-both">
          <input type="radio" name={name} checked={choice === "both"} onChange={() => onChoose("both")} />
          <strong>{t("Both")}</strong>
          <span className="pd-clash-text pd-muted">{t("One after the other")}</span>
        </label>
      )}
    </fieldset>
  );
}

function Differing({ text, other }: { text: string; other: string }) {
  const [lead, words, tail] = differing(text, other);
  return (
    <>
      {lead}
      {words && <mark>{words}</mark>}
      {tail}
    </>
  );
}
