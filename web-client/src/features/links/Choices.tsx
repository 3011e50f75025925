// A list of suggestions that is worked from a field or the text, which keeps the focus.
import { FileText, Hash } from "lucide-react";
import { useId, useState } from "react";
import { useTexts } from "../../ui/texts";
import type { Suggestion } from "./suggestions";

/** Unless `preselect`, Enter is left to the field until an arrow key has chosen. */
export function useChoices(
  query: string,
  suggestions: Suggestion[],
  preselect: boolean,
  onChoose: (chosen: Suggestion) => void,
) {
  const id = useId();
  const [moved, setMoved] = useState<{ query: string; to: number }>();
  const count = suggestions.length;
  const active = moved?.query === query && moved.to < count ? moved.to : preselect && count > 0 ? 0 : -1;

  /** Answers whether it took the key. */
  function onKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (count === 0 || shiftKey || ctrlKey || metaKey || altKey) return false;
    if (key === "ArrowDown") setMoved({ query, to: (active + 1) % count });
    else if (key === "ArrowUp") setMoved({ query, to: (Math.max(active, 0) + count - 1) % count });
    else if ((key === "Enter" || key === "Tab") && active >= 0) onChoose(suggestions[active]!);
    else return false;
    return true;
  }

  /** For the element that has the focus. */
  const aria = {
    "aria-autocomplete": "list",
    "aria-controls": count > 0 ? id : undefined,
    "aria-activedescendant": active >= 0 ? `${id}-${active}` : undefined,
  } as const;
  return { id, suggestions, active, onChoose, onKey, aria };
}

export function Choices({ id, suggestions, active, onChoose }: ReturnType<typeof useChoices>) {
  const { t } = useTexts();
  return (
    <ul id={id} role="listbox" aria-label={t("Documents and headings")} onMouseDown={(event) => event.preventDefault()}>
      {suggestions.map((suggestion, index) => (
        <li
          key={index}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onClick={() => onChoose(suggestion)}
        >
          {suggestion.isHeading ? <Hash aria-hidden /> : <FileText aria-hidden />}
          <span>{suggestion.words}</span> <span className="pd-muted">{suggestion.detail}</span>
        </li>
      ))}
    </ul>
  );
}
