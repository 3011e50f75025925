import { useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Drawing, Editor, EditorModule, EditorOptions } from "../../editor/api";
import { isTooComplex } from "../../editor/load";
import { useOpenDocument } from "../../session/open";
import type { Saver } from "../../session/saving/Saver";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { useSavePicture } from "./useSavePicture";

interface VisualTextProps extends Pick<EditorOptions, "onSelection" | "onLinkRequest"> {
  module: EditorModule;
  saver: Saver;
  drawing: Drawing;
  /** The Markdown box has the text. The editor lives on, with its undo history and the pictures it is waiting for. */
  hidden: boolean;
  onEditor(editor: Editor | null): void;
  /** The editor cannot show the text. */
  onTooComplex(): void;
}

/** The result of `action`, or undefined if the text is too complex for the editor. */
function unlessTooComplex<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (!isTooComplex(error)) throw error;
  }
}

/** Whether the editor could take `text`. */
function apply(editor: Editor, text: string, options: { flash: boolean; undoable: boolean }): boolean {
  return unlessTooComplex(() => (editor.applyOutside(text, options), true)) ?? false;
}

/** What was typed in the Markdown box becomes one step of undo. */
const catchUp = (editor: Editor, saver: Saver) => apply(editor, saver.text(), { flash: false, undoable: true });

/** The editor, as the saver's surface. */
export function VisualText({ module, saver, drawing, hidden, ...handlers }: VisualTextProps) {
  const { t } = useTexts();
  const { doc, notify } = useOpenDocument();
  const savePicture = useSavePicture();
  const element = useRef<HTMLDivElement>(null);
  const made = useRef<Editor | null>(null);
  const [wanted, setWanted] = useState(!hidden);
  if (!hidden && !wanted) setWanted(true);

  function onUnfaithful() {
    const message = t(
      "Markdown cannot hold some formatting as it is shown. All words are saved; see Markdown for how.",
    );
    notify(message, { tone: "warning", key: "unfaithful" });
  }

  const onPictureLost = (name: string) =>
    notify(t("The picture {name} could not be taken from what was pasted.", { name }), { tone: "warning" });
  const onMarkdownPaste = (run: () => void) =>
    notify(t("Pasted as Markdown."), { key: "paste", action: { label: t("Paste as plain text"), run } });

  const label = t("Document text");
  const labels = { task: t("Done"), placeholder: t("Start writing…") };
  const latest = useLatest({
    ...handlers,
    hidden,
    savePicture,
    onUnfaithful,
    onPictureLost,
    onMarkdownPaste,
    label,
    labels,
  });

  useLayoutEffect(() => {
    if (!wanted) return;
    const { onEditor, onTooComplex, onSelection, onLinkRequest, label, labels } = latest.current;
    const options: EditorOptions = {
      ...drawing,
      markdown: saver.text(),
      label,
      labels,
      readOnly: saver.snapshot().doc.readOnly,
      // All that changes a hidden editor is a picture whose upload has ended.
      onChange: () => (latest.current.hidden ? saver.edit(editor!.markdown()) : saver.typed()),
      onCompositionEnd: saver.typed,
      onBlur: saver.flush,
      onSelection,
      onLinkRequest,
      async savePicture(file) {
        const path = await latest.current.savePicture(file);
        const behind = made.current === editor && latest.current.hidden;
        return behind && !catchUp(editor!, saver) ? null : path;
      },
      onUnfaithful: () => latest.current.onUnfaithful(),
      onPictureLost: (name) => latest.current.onPictureLost(name),
      onMarkdownPaste: (asPlainText) => latest.current.onMarkdownPaste(asPlainText),
    };
    const editor = unlessTooComplex(() => module.createEditor(element.current!, options));
    if (!editor) return onTooComplex();
    onEditor((made.current = editor));
    return () => {
      onEditor((made.current = null));
      editor.destroy();
    };
  }, [module, saver, drawing, wanted, latest]);

  useLayoutEffect(() => {
    const editor = made.current;
    if (!editor) return;
    // Other writers' changes go in one by one, or they would become part of the person's undo step.
    if (hidden)
      return saver.showing.on(
        (text, undoable) => catchUp(editor, saver) && apply(editor, text, { flash: false, undoable }),
      );
    const { onTooComplex, onSelection } = latest.current;
    if (!catchUp(editor, saver)) return onTooComplex();
    // A text that the editor refused, held until the Markdown box takes over.
    let refused: string | null = null;
    return saver.attach({
      composing: () => editor.composing,
      disturbedBy: (text) => unlessTooComplex(() => editor.reachesCaret(text)) ?? true,
      text: () => refused ?? editor.markdown(),
      show(text, undoable) {
        refused = apply(editor, text, { flash: true, undoable }) ? null : text;
        if (refused === null) onSelection?.();
        else onTooComplex();
      },
    });
  }, [module, saver, drawing, hidden, latest]);

  useEffect(() => made.current?.setReadOnly(doc.readOnly), [doc.readOnly]);
  useEffect(() => made.current?.dom.setAttribute("aria-label", label), [label]);

  return <div ref={element} hidden={hidden} />;
}
