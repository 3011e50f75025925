import { offset, shift } from "@floating-ui/core";
import { Highlighter } from "lucide-react";
import { useEffect, useState } from "react";
import type { Author, Span } from "../../api/wire";
import type { Editor } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { InMenu, InNotes, OverText } from "../../session/outlets";
import { useLayer } from "../../session/useLayer";
import { useRevisionQuery } from "../../session/useRevisionQuery";
import { Button } from "../../ui/buttons";
import { EDGE, float } from "../../ui/floating";
import { MenuItem } from "../../ui/Menu";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { Writer, writerClass, writerName } from "../../ui/Writer";

const ALL_AUTHORS: Author[] = ["user", "agent", "external"];
/** Long enough to move the pointer over other words to the card. */
const HOVER_DELAY_MS = 250;
const CARD = { width: 320, height: 56 };

interface Pointed {
  span: Span;
  /** The card's corner in the sheet. */
  left: number;
  top: number;
}

/** Tints the text by author. `onShow` opens the revision that wrote some words. */
export function WhoWroteWhat({ onShow }: { onShow(revision: number): void }) {
  const open = useOpenDocument();
  const { t, explain } = useTexts();
  const [on, setOn] = useState(false);
  const editor = on && !open.covered ? open.editor : null;
  const { known, failure } = useRevisionQuery(editor && open.api.authors);

  function toggle() {
    const wanted = !on || open.mode !== "visual";
    if (wanted) open.setMode("visual");
    setOn(wanted);
  }

  function hide() {
    setOn(false);
    open.focusText();
  }

  return (
    <>
      <InMenu>
        <MenuItem icon={Highlighter} checked={on && open.mode === "visual"} disabled={open.deleted} onSelect={toggle}>
          {t("Who wrote what")}
        </MenuItem>
      </InMenu>
      {editor && (
        <InNotes>
          <Note tone={failure ? "error" : "info"} onDismiss={hide}>
            {failure ? explain(failure) : <Legend spans={known?.answer.spans ?? []} />}
          </Note>
        </InNotes>
      )}
      {editor && known && <Tints editor={editor} spans={known.answer.spans} text={known.text} onShow={onShow} />}
    </>
  );
}

function Legend({ spans }: { spans: Span[] }) {
  const { t, language } = useTexts();
  const lengthOf = (some: Span[]) => some.reduce((sum, span) => sum + span.end - span.start, 0);
  const keyOf = ({ author, name = "" }: Span) => `${ALL_AUTHORS.indexOf(author)}${name}`;
  const writers = [...new Map(spans.map((span) => [keyOf(span), span]))].sort(([one], [other]) =>
    one.localeCompare(other),
  );
  const percent = new Intl.NumberFormat(language, { style: "percent" });
  function share(part: number) {
    if (part < 0.01) return `< ${percent.format(0.01)}`;
    return part > 0.99 && part < 1 ? `> ${percent.format(0.99)}` : percent.format(part);
  }
  return (
    <span className="pd-authors-legend">
      <strong>{t("Who wrote what")}</strong>
      {writers.map(([key, writer]) => (
        <span key={key} className={`pd-written ${writerClass(writer)}`}>
          {writerName(t, writer)} {share(lengthOf(spans.filter((span) => keyOf(span) === key)) / lengthOf(spans))}
        </span>
      ))}
    </span>
  );
}

interface TintsProps {
  editor: Editor;
  spans: Span[];
  text: string;
  onShow(revision: number): void;
}

function Tints({ editor, spans, text, onShow }: TintsProps) {
  const { sheet } = useOpenDocument();
  const { t, when } = useTexts();
  const layer = useLayer(editor, "authors");
  const [pointed, setPointed] = useState<Pointed | null>(null);

  useEffect(() => {
    const marks = spans.map((span, index) => ({
      id: `${index}`,
      start: span.start,
      end: span.end,
      class: `pd-written ${writerClass(span)}`,
      attributes: { "data-span": `${index}` },
    }));
    layer?.set(marks, text);
  }, [layer, spans, text]);

  useEffect(() => {
    if (!sheet) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function point(id: string | undefined, x: number, below: number) {
      const span = id === undefined ? undefined : spans[Number(id)];
      if (!span) return setPointed(null);
      const origin = sheet!.getBoundingClientRect();
      const { left, top } = await float({ left: x, right: x, top: below, bottom: below }, CARD, origin, {
        placement: "bottom-start",
        middleware: [offset({ crossAxis: -CARD.width / 4 }), shift(EDGE)],
      });
      setPointed({ span, left: left - origin.left, top: top - origin.top });
    }
    function onPointer(event: PointerEvent) {
      clearTimeout(timer);
      const target = event.target as Element;
      if (target.closest(".pd-author-card") || (event.type === "pointermove" && event.buttons)) return;
      const words = target.closest<HTMLElement>("[data-span]");
      const line = [...(words?.getClientRects() ?? [])].find((box) => event.clientY <= box.bottom);
      timer = setTimeout(
        () => point(words?.dataset.span, event.clientX, line?.bottom ?? event.clientY),
        HOVER_DELAY_MS,
      );
    }
    // The caret points too, while it is moved. Typing puts the card away.
    function onKey(event: KeyboardEvent) {
      if (event.key === "Shift" || event.key === "Tab") return;
      clearTimeout(timer);
      if (!/^(Arrow|Home|End)/.test(event.key)) return setPointed(null);
      const caret = editor.selectionRect();
      void point(layer?.atCaret()[0], caret.left, caret.bottom);
    }
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerup"] as const) sheet.addEventListener(type, onPointer, listening);
    editor.dom.addEventListener("keyup", onKey, listening);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [editor, layer, sheet, spans]);

  if (!pointed) return null;
  const { span, left, top } = pointed;
  return (
    <OverText>
      <div
        className="pd-author-card"
        role="group"
        aria-label={t("Who wrote this")}
        style={{ left, top, width: CARD.width }}
      >
        <Writer of={span} />
        <time className="pd-muted" dateTime={span.at}>
          {when(span.at)}
        </time>
        <Button onClick={() => onShow(span.revision)}>{t("Revision {revision}", { revision: span.revision })}</Button>
      </div>
    </OverText>
  );
}
