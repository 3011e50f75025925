import { useEffect, useLayoutEffect, useRef, useState, type SyntheticEvent } from "react";
import type { EditorModule, TextView } from "../../editor/api";
import { loadSourceEditor } from "../../editor/load";
import { useOpenDocument } from "../../session/open";
import { mapSelection } from "../../session/saving/mapping";
import type { Saver } from "../../session/saving/Saver";
import { useChunk } from "../../session/useEditorModule";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { EditorNotLoaded } from "./EditorNotLoaded";
import { pictureMarkdown } from "./pictures";
import { useSavePicture } from "./useSavePicture";

interface MarkdownBoxProps {
  saver: Saver;
  /** Absent where the Visual editor could not be loaded. Then there is no outline and no word count. */
  summarise?: EditorModule["summarise"];
  onBox(box: TextView | null): void;
  onSelection(): void;
}

/** The text as Markdown, as the saver's surface. */
export function MarkdownBox({ saver, ...given }: MarkdownBoxProps) {
  const { t } = useTexts();
  const { doc } = useOpenDocument();
  const { module, error } = useChunk(loadSourceEditor);
  const element = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<TextView | null>(null);
  const label = t("Markdown text");
  const latest = useLatest({ ...given, label });

  useLayoutEffect(() => {
    if (!module) return;
    const { onBox, onSelection, summarise = () => null, label } = latest.current;
    const box = new module.SourceEditor(element.current!, {
      ...{ markdown: saver.text(), label, summarise, onSelection },
      readOnly: saver.snapshot().doc.readOnly,
      onChange: saver.typed,
      onCompositionEnd: saver.typed,
      onBlur: saver.flush,
    });
    const detach = saver.attach({
      composing: () => box.composing,
      disturbedBy: () => true,
      text: () => box.markdown(),
      show: (text, undoable) => box.applyOutside(text, { undoable }),
    });
    setBox(box);
    onBox(box);
    return () => {
      onBox(null);
      detach();
      box.destroy();
    };
  }, [module, saver, latest]);

  useEffect(() => box?.setReadOnly(doc.readOnly), [box, doc.readOnly]);
  useEffect(() => box?.dom.setAttribute("aria-label", label), [box, label]);

  const savePicture = useSavePicture();
  /** The person may type on, or switch to Visual, while a picture is uploaded. */
  async function insertPictures(event: SyntheticEvent, data: DataTransfer) {
    const files = [...data.files].filter(({ type }) => type.startsWith("image/"));
    // Office programs add a picture of the text that was copied.
    const isText = data.types.includes("text/html") && data.getData("text/plain") !== "";
    if (!box || doc.readOnly || files.length === 0 || isText) return;
    event.preventDefault();
    if (event.nativeEvent instanceof DragEvent) box.focusAt(event.nativeEvent);
    const pastedInto = saver.text();
    const selected = box.selection();
    const paths = await Promise.all(files.map(savePicture));
    const pictures = paths.flatMap((path, index) => (path ? pictureMarkdown(files[index]!, path) : [])).join(" ");
    if (!pictures) return;
    const now = saver.text();
    const [start, end] = mapSelection(pastedInto, now, selected.start, selected.end);
    saver.edit(now.slice(0, start) + pictures + now.slice(end));
    const caret = start + pictures.length;
    if (now === pastedInto && box.dom.isConnected) box.select({ start: caret, end: caret });
  }

  if (error) {
    return (
      <>
        <EditorNotLoaded error={error} />
        <pre className="pd-box">{saver.text()}</pre>
      </>
    );
  }
  return (
    <div
      ref={element}
      className="pd-box pd-source"
      // Before CodeMirror, which leaves alone what has been handled.
      onPasteCapture={(event) => insertPictures(event, event.clipboardData)}
      onDropCapture={(event) => insertPictures(event, event.dataTransfer)}
    />
  );
}
