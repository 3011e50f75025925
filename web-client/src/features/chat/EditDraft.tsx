// An edit that the agent is writing, drawn in the place of the open document's text until the call ends.
import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import type { Quote } from "../../api/routes";
import type { Editor, Mark, SourceRange } from "../../editor/api";
import { MOVED_BLOCK } from "../../redline/classes";
import { insertion } from "../../redline/differences";
import { suggestedMarks } from "../../redline/suggested";
import { useOpenDocument } from "../../session/open";
import { InNotes, InsteadOfText } from "../../session/outlets";
import { ReadOnlyText } from "../../session/ReadOnlyText";
import { useLayer } from "../../session/useLayer";
import { Button } from "../../ui/buttons";
import { Note } from "../../ui/Note";
import { useTexts } from "../../ui/texts";
import { isInProgress, useCall } from "./calls";
import { applyEdits, placeEdits, writtenEdits, type DraftEdit, type WrittenEdit } from "./draft";
import { isTypingIn } from "./typing";
import { useAutoScroll } from "./useAutoScroll";

/** Asks the server once for each quote where it is in `revision`. A quote has no ranges until the answer comes. */
function useLocated(revision: number, edits: WrittenEdit[]) {
  const { api } = useOpenDocument();
  const [asked] = useState(() => new Set<string>());
  const [located, setLocated] = useState<Record<string, SourceRange[]>>({});
  const keyOf = useCallback((quote: Quote) => JSON.stringify([revision, quote]), [revision]);
  useEffect(() => {
    for (const quote of edits.flatMap(({ quote, destination }) => [quote ?? [], destination ?? []].flat())) {
      const key = keyOf(quote);
      if (asked.has(key)) continue;
      asked.add(key);
      api.locate(revision, quote).then(
        ({ ranges }) => setLocated((all) => ({ ...all, [key]: ranges })),
        () => {}, // Then this edit shows only once it is saved.
      );
    }
  }, [api, asked, edits, keyOf, revision]);
  return useCallback((quote: Quote) => located[keyOf(quote)] ?? [], [keyOf, located]);
}

function drawn(text: string, edits: DraftEdit[], suggesting: boolean) {
  const { markdown, written } = suggesting ? { markdown: text, written: edits } : applyEdits(text, edits);
  const marks = written.flatMap(({ start, end, replacement, moved }, place): Mark[] => {
    if (suggesting) return suggestedMarks(String(place), text, { start, end }, replacement);
    return [{ id: String(place), start, end, ...(moved ? MOVED_BLOCK : insertion(replacement)) }];
  });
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
  const { folder, doc, saved, unsaved, root, scroller, refresh, notify, editor: savedText } = useOpenDocument();
  const { progress, input } = useCall(chat, callId);

  // Once the call runs, a new revision may be its own result, and the edits must not be drawn on that again.
  const [base, setBase] = useState(saved);
  if (progress === "writing" && saved !== base && input.expected_revision !== base.revision) setBase(saved);

  const [watched] = useState(progress === "writing");
  const drawable = watched || input.expected_revision === base.revision;

  const whole = progress !== "writing";
  const edits = useMemo(() => (drawable ? writtenEdits(input, whole) : []), [drawable, input, whole]);
  const rangesOf = useLocated(base.revision, edits);
  const suggesting = input.suggest === true || doc.suggestionsOnly;
  const { markdown, marks, newest } = useMemo(
    () => drawn(base.text, placeEdits(base.text, edits, rangesOf), suggesting),
    [base, edits, rangesOf, suggesting],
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

  // So does a comment box that was opened meanwhile, which the draft would hide.
  const [shown, setShown] = useState(false);
  const hasEdits = newest !== undefined;
  useLayoutEffect(() => {
    if (hasEdits && !shown && isTypingIn(root)) onEnd();
    else setShown(hasEdits);
  }, [hasEdits, onEnd, root, shown]);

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
      {shown && (
        <InsteadOfText>
          <ReadOnlyText folder={folder} markdown={markdown} label={t("The agent’s draft")} onEditor={setEditor} />
        </InsteadOfText>
      )}
    </>
  );
}
