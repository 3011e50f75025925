import { useRef, useState, type DragEvent, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { Heading, TextView } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { liesOverText, SidePanel } from "../../session/outlets";
import { RECOUNT_MS, useViewValue } from "../../session/useEditorValue";
import { useTexts } from "../../ui/texts";

const readOutline = (editor: TextView) => (editor.wordCount() === null ? undefined : editor.outline());

/** The heading before which a section lands when it steps over its neighbour, or out of its parent. */
function placeBeside(headings: Heading[], index: number, side: -1 | 1): number {
  const { level } = headings[index]!;
  const endOf = (start: number) =>
    headings.find((it) => it.index > start && it.level <= level)?.index ?? headings.length;
  if (side > 0) return endOf(endOf(index));
  const above = headings.findLast((it) => it.index < index && it.level <= level);
  // The title stays first.
  return !above || (above.index === 0 && above.level < level) ? index : above.index;
}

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
  const { view, doc, covered, scroller, setSide } = useOpenDocument();
  const read = useViewValue(readOutline, RECOUNT_MS);
  // After a move the list cannot wait for its next reading, since the focus goes along.
  const [moved, setMoved] = useState<{ after: typeof read; headings: Heading[] }>();
  if (moved && moved.after !== read) setMoved(undefined);
  const headings = moved?.headings ?? read;
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ index: number; before?: number }>();
  const movable = view !== null && !doc.readOnly && !covered;
  if (headings === undefined)
    return <p className="pd-outline-empty pd-muted">{t("This text is too complex for an outline.")}</p>;
  if (!headings) return null;
  if (headings.length === 0)
    return <p className="pd-outline-empty pd-muted">{t("Headings you add are listed here.")}</p>;
  const top = headings.reduce((least, { level }) => Math.min(least, level), Infinity);

  function go(index: number, button: HTMLElement) {
    if (liesOverText(button, scroller)) setSide(null);
    view?.revealHeading(index);
    view?.focus();
  }

  function move(index: number, before: number) {
    const now = view!.moveSection(index, before);
    if (now === index) return;
    flushSync(() => setMoved({ after: read, headings: view!.outline() }));
    list.current?.querySelectorAll("button")[now]?.focus();
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    const side = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
    if (!movable || !event.altKey || !side) return;
    event.preventDefault();
    move(index, placeBeside(headings!, index, side));
  }

  function onDragOver(event: DragEvent, index: number) {
    if (!drag) return;
    event.preventDefault();
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const before = event.clientY < top + height / 2 ? index : index + 1;
    if (before !== drag.before) setDrag({ ...drag, before });
  }

  function onDrop(event: DragEvent) {
    event.preventDefault();
    if (drag?.before !== undefined) move(drag.index, drag.before);
    setDrag(undefined);
  }

  return (
    <ol ref={list} className="pd-outline" onDrop={onDrop} onDragEnd={() => setDrag(undefined)}>
      {headings.map(({ level, text, index }) => (
        <li
          key={index}
          draggable={movable}
          data-drop={
            drag?.before === index
              ? "above"
              : drag?.before === headings.length && index === headings.length - 1
                ? "below"
                : undefined
          }
          onDragStart={() => setDrag({ index })}
          onDragOver={(event) => onDragOver(event, index)}
        >
          <button
            type="button"
            data-depth={level - top}
            style={{ paddingInlineStart: `${0.625 + 0.875 * (level - top)}rem` }}
            title={movable ? t("Drag, or press Alt+Up or Alt+Down, to move this section") : undefined}
            onKeyDown={(event) => onKeyDown(event, index)}
            onClick={(event) => go(index, event.currentTarget)}
          >
            {text || t("Empty heading")}
          </button>
        </li>
      ))}
    </ol>
  );
}
