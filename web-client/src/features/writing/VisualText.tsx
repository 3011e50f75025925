import { useEffect, useLayoutEffect, useRef } from "react";
import type { Drawing, Editor, EditorModule, EditorOptions } from "../../editor/api";
import { isTooComplex } from "../../editor/load";
import { useOpenDocument } from "../../session/open";
import type { Saver } from "../../session/saving/Saver";
import { useApi } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { fitPicture } from "./pictures";

interface VisualTextProps extends Pick<EditorOptions, "onSelection" | "onLinkRequest"> {
  module: EditorModule;
  saver: Saver;
  drawing: Drawing;
  onEditor(editor: Editor | null): void;
  /** The editor cannot show the text. */
  onTooComplex(): void;
}

/** The editor, as the saver's surface. */
export function VisualText({ module, saver, drawing, ...handlers }: VisualTextProps) {
  const api = useApi();
  const { t, explain } = useTexts();
  const { folder, doc, editor, notify } = useOpenDocument();
  const element = useRef<HTMLDivElement>(null);

  async function savePicture(file: File) {
    try {
      const picture = await fitPicture(file);
      if (picture) return (await api.addPicture(folder, picture.name, picture)).path;
      notify(t("{name} is not a picture that this browser can read.", { name: file.name }), { tone: "error" });
    } catch (error) {
      notify(t("Could not add the picture: {reason}", { reason: explain(error) }), { tone: "error" });
    }
    return null;
  }

  function onUnfaithful() {
    const message = t(
      "Markdown cannot hold some formatting as it is shown. All words are saved; see Markdown for how.",
    );
    notify(message, { tone: "warning", key: "unfaithful" });
  }

  const label = t("Document text");
  const labels = { task: t("Done"), placeholder: t("Start writing…") };
  const latest = useLatest({ ...handlers, savePicture, onUnfaithful, label, labels });

  useLayoutEffect(() => {
    const { onEditor, onTooComplex, onSelection, onLinkRequest, label, labels } = latest.current;
    let made: Editor;
    try {
      made = module.createEditor(element.current!, {
        ...drawing,
        markdown: saver.text(),
        label,
        labels,
        readOnly: saver.snapshot().doc.readOnly,
        onChange: saver.typed,
        onCompositionEnd: saver.typed,
        onBlur: saver.flush,
        onSelection,
        onLinkRequest,
        savePicture: (file) => latest.current.savePicture(file),
        onUnfaithful: () => latest.current.onUnfaithful(),
      });
    } catch (error) {
      if (!isTooComplex(error)) throw error;
      return onTooComplex();
    }
    // A text that the editor refused, held until the Markdown box takes over.
    let refused: string | null = null;
    const detach = saver.attach({
      composing: () => made.composing,
      disturbedBy(text) {
        try {
          return made.reachesCaret(text);
        } catch (error) {
          if (!isTooComplex(error)) throw error;
          return true;
        }
      },
      text: () => refused ?? made.markdown(),
      show(text) {
        try {
          made.applyOutside(text);
          refused = null;
          onSelection?.();
        } catch (error) {
          if (!isTooComplex(error)) throw error;
          refused = text;
          onTooComplex();
        }
      },
    });
    onEditor(made);
    return () => {
      detach();
      onEditor(null);
      made.destroy();
    };
  }, [module, saver, drawing, latest]);

  useEffect(() => editor?.setReadOnly(doc.readOnly), [editor, doc.readOnly]);
  useEffect(() => editor?.dom.setAttribute("aria-label", label), [editor, label]);

  return <div ref={element} />;
}
