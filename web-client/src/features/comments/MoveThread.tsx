// The note under the bar while a thread that has lost its words is put on others.
import { useEffect, useState } from "react";
import { MAX_PASSAGE_LENGTH } from "../../api/limits";
import type { Thread } from "../../api/wire";
import type { TextView } from "../../editor/api";
import { useOpenDocument } from "../../session/open";
import { InNotes } from "../../session/outlets";
import { useViewValue } from "../../session/useEditorValue";
import { Button } from "../../ui/buttons";
import { isComposing } from "../../ui/keys";
import { Note } from "../../ui/Note";
import { excerpt } from "../../ui/plain";
import { useTexts } from "../../ui/texts";
import { useDiscussion } from "./discussion";
import { isCommentKey } from "./useCard";

const SELECTION_MS = 50;

function selectedLength(editor: TextView): number {
  const { start, end } = editor.selection();
  return editor.markdown().slice(start, end).trim().length;
}

interface MoveThreadProps {
  thread: Thread;
  onMoved(): void;
  onCancel(): void;
}

export function MoveThread({ thread, onMoved, onCancel }: MoveThreadProps) {
  const { t, explain } = useTexts();
  const { view: editor, covered, focusText, notify } = useOpenDocument();
  const { move } = useDiscussion();
  const length = useViewValue(selectedLength, SELECTION_MS) ?? 0;
  const [busy, setBusy] = useState(false);
  useEffect(focusText, [editor, focusText]);

  async function moveHere() {
    if (!editor || busy) return;
    const length = selectedLength(editor);
    const refuse = (why: string) => notify(why, { key: "comment" });
    if (length === 0) return refuse(t("Select the words you want to comment on."));
    if (length > MAX_PASSAGE_LENGTH)
      return refuse(t("A comment can be on at most 5000 characters. Select fewer words."));
    setBusy(true);
    await move(thread, editor).then(onMoved, (error) => notify(explain(error), { tone: "error", key: "comment" }));
    setBusy(false);
  }

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!editor?.dom.contains(event.target as Node) || isComposing(event)) return;
      if (isCommentKey(event)) void moveHere();
      else if (event.key === "Escape") onCancel();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    // Before the document's listener, for which the same key starts a comment.
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  });

  const actions = (
    <>
      <Button variant="primary" disabled={length === 0 || busy || covered} onClick={moveHere}>
        {t("Put it here")}
      </Button>
      <Button onClick={onCancel}>{t("Cancel")}</Button>
    </>
  );
  return (
    <InNotes>
      <Note actions={actions}>
        {t("Select new words for the thread that was on “{words}”.", { words: excerpt(thread.quote, 60) })}
      </Note>
    </InNotes>
  );
}
