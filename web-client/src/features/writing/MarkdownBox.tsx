import { forwardRef, useImperativeHandle, useLayoutEffect, useRef, type SyntheticEvent } from "react";
import type { Editor, SourceRange } from "../../editor/api";
import { replacementBetween } from "../../lib/strings";
import { mapSelection } from "../../session/saving/mapping";
import type { Saver } from "../../session/saving/Saver";
import { useTexts } from "../../ui/texts";
import { BoxText } from "./BoxText";
import { pictureMarkdown } from "./pictures";
import { caretNearest } from "./pointer";
import { useSavePicture } from "./useSavePicture";

/** Browsers take seconds to insert more than this as an undoable step. */
const UNDOABLE_CHARACTERS = 20_000;

export interface BoxHandle extends Pick<Editor, "focus" | "focusAt" | "focusEnd" | "offsetAt" | "scrollOffsetTo"> {
  showRange(range: SourceRange): void;
}

/** The text as plain Markdown. The browser owns the box's value, so that its undo and spelling work. */
export const MarkdownBox = forwardRef<BoxHandle, { saver: Saver; readOnly: boolean }>(function MarkdownBox(
  { saver, readOnly },
  handle,
) {
  const { t } = useTexts();
  const element = useRef<HTMLTextAreaElement>(null);
  const text = useRef(new BoxText(""));

  useLayoutEffect(() => {
    const box = element.current!;
    let composing = false;
    let showing = false;
    text.current = new BoxText(saver.text());
    box.value = text.current.shown;
    box.setSelectionRange(0, 0);
    fitHeight(box);

    const listening = new AbortController();
    const on = (name: string, listener: (event: Event) => unknown) =>
      box.addEventListener(name, (event) => showing || listener(event), listening);
    on("input", (event) => {
      const isUndo = event instanceof InputEvent && event.inputType.startsWith("history");
      text.current.edit(box.value, box.selectionEnd, isUndo);
      fitHeight(box);
      saver.typed();
    });
    on("compositionstart", () => (composing = true));
    on("compositionend", () => {
      composing = false;
      saver.typed();
    });
    on("blur", saver.flush);
    window.addEventListener("resize", () => fitHeight(box), listening);

    const detach = saver.attach({
      disturbedBy: () => true,
      composing: () => composing,
      text: () => text.current.source,
      show(source) {
        text.current = new BoxText(source, text.current);
        showing = true;
        replaceValue(box, text.current.shown);
        showing = false;
      },
    });
    return () => {
      listening.abort();
      detach();
    };
  }, [saver]);

  useImperativeHandle(handle, () => {
    const box = element.current!;
    const select = (start: number, end: number) => {
      box.setSelectionRange(start, end);
      box.focus({ preventScroll: true });
    };
    const focus = () => box.focus({ preventScroll: true });
    const focusEnd = () => select(box.value.length, box.value.length);
    return {
      focus,
      focusEnd,
      focusAt(point) {
        if (point.y > box.getBoundingClientRect().bottom) return focusEnd();
        const caret = caretNearest(box, point);
        if (caret) select(caret.offset, caret.offset);
        else focus();
      },
      offsetAt: (y) => text.current.sourceOffset(caretNearest(box, { x: 0, y })?.offset ?? 0),
      scrollOffsetTo: (offset, y) => scrollLineTo(box, text.current.shownOffset(offset), y),
      showRange({ start, end }) {
        select(text.current.shownOffset(start), text.current.shownOffset(end));
        scrollLineTo(box, box.selectionStart, innerHeight / 2);
      },
    };
  }, []);

  const savePicture = useSavePicture();
  /** The person may type on, or switch to Visual, while a picture is uploaded. */
  async function insertPictures(event: SyntheticEvent, data: DataTransfer) {
    const files = [...data.files].filter(({ type }) => type.startsWith("image/"));
    // Office programs add a picture of the text that was copied.
    const isText = data.types.includes("text/html") && data.getData("text/plain") !== "";
    if (readOnly || files.length === 0 || isText) return;
    event.preventDefault();
    const box = element.current!;
    const pastedInto = saver.text();
    const selected = [box.selectionStart, box.selectionEnd].map((offset) => text.current.sourceOffset(offset));
    const paths = await Promise.all(files.map(savePicture));
    const pictures = paths.flatMap((path, index) => (path ? pictureMarkdown(files[index]!, path) : [])).join(" ");
    if (!pictures) return;
    const now = saver.text();
    const [start, end] = mapSelection(pastedInto, now, selected[0]!, selected[1]!);
    saver.edit(now.slice(0, start) + pictures + now.slice(end));
    const caret = text.current.shownOffset(start + pictures.length);
    if (now === pastedInto) box.setSelectionRange(caret, caret);
  }

  return (
    <textarea
      ref={element}
      className="pd-box"
      aria-label={t("Markdown text")}
      readOnly={readOnly}
      onPaste={(event) => insertPictures(event, event.clipboardData)}
      onDrop={(event) => insertPictures(event, event.dataTransfer)}
    />
  );
});

function keepingScroll(box: HTMLTextAreaElement, action: () => void) {
  const scroller = box.closest(".pd-scroller");
  const top = scroller?.scrollTop;
  action();
  scroller?.scrollTo({ top });
}

function fitHeight(box: HTMLTextAreaElement) {
  if (CSS.supports("field-sizing", "content")) return;
  keepingScroll(box, () => {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight}px`;
  });
}

/** Makes someone else's change a step of the browser's undo, and keeps the selection at its words. */
function replaceValue(box: HTMLTextAreaElement, next: string) {
  const { value, selectionStart, selectionEnd, selectionDirection } = box;
  if (value === next) return;
  const { start, end, text } = replacementBetween(value, next);
  const focused = document.activeElement as HTMLElement | null;
  // execCommand acts on the focused box, and the focus is not taken from someone writing elsewhere.
  const mayFocus = focused === box || !focused?.matches("input, textarea, select, [contenteditable]");
  keepingScroll(box, () => {
    if (mayFocus && text.length < UNDOABLE_CHARACTERS) {
      box.focus({ preventScroll: true });
      box.setSelectionRange(start, end);
      if (document.activeElement === box) document.execCommand(text ? "insertText" : "delete", false, text);
    }
    if (box.value !== next) box.value = next;
    box.setSelectionRange(...mapSelection(value, next, selectionStart, selectionEnd), selectionDirection);
    if (focused !== box) {
      box.blur();
      focused?.focus({ preventScroll: true });
    }
  });
  fitHeight(box);
}

/** A textarea cannot say where an offset is drawn, but a copy of the text before it ends there. */
function scrollLineTo(box: HTMLTextAreaElement, offset: number, y: number) {
  const copy = document.createElement("div");
  copy.className = "pd-box pd-box-copy";
  copy.style.width = `${box.offsetWidth}px`;
  const end = document.createElement("span");
  end.textContent = ".";
  copy.append(box.value.slice(0, offset), end);
  box.before(copy);
  const { top } = end.getBoundingClientRect();
  copy.remove();
  box.closest(".pd-scroller")?.scrollBy(0, top - y);
}
