import type { TextView } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { liesOverText, SidePanel } from "../../session/outlets";
import { RECOUNT_MS, useViewValue } from "../../session/useEditorValue";
import { useTexts } from "../../ui/texts";

const readOutline = (editor: TextView) => (editor.wordCount() === null ? undefined : editor.outline());

export function Outline() {
  const { t } = useTexts();
  return (
    <SidePanel name="outline" title={t("Outline")}>
      <Headings />
    </SidePanel>
  );
}

function Headings() {
  const { t } = useTexts();
  const { view: editor, scroller, setSide } = useOpenDocument();
  const headings = useViewValue(readOutline, RECOUNT_MS);
  if (headings === undefined)
    return <p className="pd-outline-empty pd-muted">{t("This text is too complex for an outline.")}</p>;
  if (!headings) return null;
  if (headings.length === 0)
    return <p className="pd-outline-empty pd-muted">{t("Headings you add are listed here.")}</p>;
  const top = headings.reduce((least, { level }) => Math.min(least, level), Infinity);

  function go(index: number, button: HTMLElement) {
    if (liesOverText(button, scroller)) setSide(null);
    editor?.revealHeading(index);
    editor?.focus();
  }

  return (
    <ol className="pd-outline">
      {headings.map(({ level, text, index }) => (
        <li key={index}>
          <button
            type="button"
            data-depth={level - top}
            style={{ paddingInlineStart: `${0.625 + 0.875 * (level - top)}rem` }}
            onClick={(event) => go(index, event.currentTarget)}
          >
            {text || t("Empty heading")}
          </button>
        </li>
      ))}
    </ol>
  );
}
