// An edit that the agent is writing, drawn in the place of the open document's text until the call ends.
import { useEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { Editor, Mark, SourceRange } from "../../editor/api";
import { INSERTED } from "../../redline/classes";
import { suggestedMarks } from "../../redline/suggested";
import { useOpenDocument } from "../../session/open";
import { InNotes, InsteadOfText } from "../../session/outlets";
import { ReadOnlyText } from "../../session/ReadOnlyText";
import type { SavedText } from "../../session/saving/state";
import { useLayer } from "../../session/useLayer";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { isInProgress, useCall } from "./calls";
import { applyEdits, draftEdits, type DraftEdit } from "./draft";
import { useAutoScroll } from "./useAutoScroll";

/** The passage of the thread that the edit answers: its quotes are looked for there only. */
function usePassage(thread: unknown, base: SavedText): SourceRange | undefined {
  const { api } = useOpenDocument();
  const [passage, setPassage] = useState<SourceRange>();
  useEffect(() => {
    if (typeof thread !== "string" || thread.length !== 16) return;
    api.threads().then(
      ({ revision, threads }) => {
        const { start = null, end = null } = threads.find(({ id }) => id === thread) ?? {};
        if (revision === base.revision && start !== null && end !== null) setPassage({ start, end });
      },
      () => {}, // Then only quotes that stand once in the whole text are drawn.
    );
  }, [api, base.revision, thread]);
  return passage;
}

function drawn(text: string, edits: DraftEdit[], suggesting: boolean) {
  const { markdown, written } = suggesting ? { markdown: text, written: edits } : applyEdits(text, edits);
  const marks = written.flatMap(({ start, end, replacement }, place): Mark[] =>
    suggesting
      ? suggestedMarks(String(place), text, { start, end }, replacement)
      : [{ id: String(place), start, end, class: INSERTED }],
  );
  const newest = written.reduce<DraftEdit | undefined>(
    (most, edit) => (most && most.index >= edit.index ? most : edit),
    undefined,
  );
  return { markdown, marks, newest };
}

interface EditDraftProps {
  chat: string;
  callId: string;
  /** The call has ended, or the person asked for the saved text. */
  onEnd(): void;
}

export function EditDraft({ chat, callId, onEnd }: EditDraftProps) {
  const { t } = useTexts();
  const { folder, doc, saved, unsaved, scroller, refresh, notify, editor: savedText } = useOpenDocument();
  const { progress, input } = useCall(chat, callId);

  // Once the call runs, a new revision may be its own result, and the edits must not be drawn on that again.
  const [base, setBase] = useState(saved);
  if (progress === "writing" && saved !== base && input.expected_revision !== base.revision) setBase(saved);

  const [watched] = useState(progress === "writing");
  const drawable = watched || input.expected_revision === base.revision;

  const passage = usePassage(input.thread, base);
  const suggesting = input.suggest === true || doc.suggestionsOnly;
  const { markdown, marks, newest } = useMemo(
    () => drawn(base.text, drawable ? draftEdits(base.text, input, progress !== "writing", passage) : [], suggesting),
    [base, drawable, input, passage, progress, suggesting],
  );

  const [editor, setEditor] = useState<Editor | null>(null);
  const layer = useLayer(editor, "draft");
  const following = useAutoScroll(scroller);
  useEffect(() => {
    layer?.set(marks, markdown);
    if (newest && following.current) editor?.reveal({ start: Math.max(newest.start, newest.end - 1), end: newest.end });
  }, [editor, following, layer, markdown, marks, newest]);

  // Typing before the first edit is drawn counts as working in the document.
  useEffect(() => void (unsaved && onEnd()), [onEnd, unsaved]);

  const { start, end } = newest ?? {};
  useEffect(() => {
    if (isInProgress(progress)) return;
    if (progress === "error") notify(t("The agent’s edit was refused. Nothing of it was saved."), { key: "draft" });
    if (progress === "stopped") notify(t("The agent stopped before it made its edit."), { key: "draft" });
    // The draft stays until the saved text has caught up with it.
    void refresh().finally(() => {
      flushSync(onEnd);
      if (progress !== "done" || start === undefined || end === undefined || !following.current) return;
      if (savedText?.dom.isConnected) savedText.reveal({ start, end });
    });
  }, [end, following, notify, onEnd, progress, refresh, savedText, start, t]);

  return (
    <>
      <InNotes>
        <Note actions={<Button onClick={onEnd}>{t("Show the saved text")}</Button>}>
          <span className="pd-writing">{t("The agent is writing…")}</span>
        </Note>
      </InNotes>
      {newest && (
        <InsteadOfText>
          <ReadOnlyText folder={folder} markdown={markdown} label={t("The agent’s draft")} onEditor={setEditor} />
        </InsteadOfText>
      )}
    </>
  );
}
