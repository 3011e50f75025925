import { useContext, useLayoutEffect, useRef, useState } from "react";
import type { Editor } from "../editor/api";
import { isTooComplex } from "../editor/load";
import { usePortal } from "../ui/services";
import { useTexts } from "../ui/texts";
import { useLatest } from "../ui/useLatest";
import { OpenDocumentContext } from "./open";
import { useDrawing } from "./useDrawing";
import { useEditorModule } from "./useEditorModule";

interface ReadOnlyTextProps {
  folder: string;
  markdown: string;
  label: string;
  /** By the time the parent's effects run, the editor shows `markdown`. */
  onEditor?(editor: Editor | null): void;
}

/** Some other text than the document's own, drawn as the editor draws it. */
export function ReadOnlyText({ folder, markdown, label, onEditor }: ReadOnlyTextProps) {
  const { t } = useTexts();
  const { Markdown } = usePortal().ui;
  const { module, error } = useEditorModule();
  const drawing = useDrawing(folder, useContext(OpenDocumentContext)?.id);
  const element = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | null>(null);
  const [refused, setRefused] = useState<string | null>(null);
  const latest = useLatest({ markdown, label, onEditor, t });
  const plain = refused === markdown;

  useLayoutEffect(() => {
    if (!module || plain) return;
    const { markdown, label, onEditor, t } = latest.current;
    try {
      const labels = { task: t("Done"), placeholder: "" };
      editor.current = module.createEditor(element.current!, { ...drawing, markdown, label, labels, readOnly: true });
    } catch (error) {
      if (!isTooComplex(error)) throw error;
      return setRefused(markdown);
    }
    onEditor?.(editor.current);
    return () => {
      onEditor?.(null);
      editor.current?.destroy();
      editor.current = null;
    };
  }, [module, drawing, plain, latest]);

  useLayoutEffect(() => {
    editor.current?.dom.setAttribute("aria-label", label);
    try {
      if (editor.current && editor.current.markdown() !== markdown)
        editor.current.applyOutside(markdown, { flash: false });
    } catch (error) {
      if (!isTooComplex(error)) throw error;
      setRefused(markdown);
    }
  }, [markdown, label]);

  if (error) return <Markdown>{markdown}</Markdown>;
  return (
    <>
      <div ref={element} />
      {plain && <pre className="pd-box">{markdown}</pre>}
    </>
  );
}
