// Puts together the `OpenDocument` that the view's parts share.
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { DocumentApi } from "../api/routes";
import type { Editor, SourceRange, TextView } from "../editor/api";
import { useMode } from "../features/writing/useMode";
import { Signal } from "../lib/Signal";
import type { OpenDocument } from "../session/open";
import type { Saver } from "../session/saving/Saver";
import { useLayout } from "../session/useLayout";
import { useSaving } from "../session/useSaving";
import { useToasts } from "../ui/Toasts";
import { useLatest } from "../ui/useLatest";

export function useSession(
  saver: Saver,
  api: DocumentApi,
  { folder, id, chat }: Pick<OpenDocument, "folder" | "id" | "chat">,
) {
  const { notify, toasts } = useToasts();
  const snapshot = useSaving(saver, api, notify);
  const { refs, outlets, root, scroller, sheet, covered, side, setSide } = useLayout();
  const [made, setEditor] = useState<Editor | null>(null);
  const [box, setBox] = useState<TextView | null>(null);
  const { mode, setMode, tooComplex, onTooComplex } = useMode(saver, scroller, made, box);
  const editor = mode === "visual" ? made : null;
  const view = mode === "visual" ? made : box;
  const [updated] = useState(() => new Signal());
  const latest = useLatest({ view, covered, sheet });

  // Asked for while the text is covered, the focus follows as soon as it is shown.
  const focusPending = useRef(false);
  const focusText = useCallback(() => {
    const { view, covered } = latest.current;
    focusPending.current = covered;
    view?.focus();
  }, [latest]);
  useEffect(() => {
    if (!covered && focusPending.current) focusText();
  }, [covered, focusText]);

  const actions = useMemo(
    () => ({
      flush: saver.flush,
      refresh: () => saver.runOwnRequest(async () => {}),
      async change<Answer>(request: (saved: OpenDocument["saved"]) => Promise<Answer>, options = { undoable: true }) {
        const saved = await saver.flush();
        return saved && saver.runOwnRequest(() => request(saved), options);
      },
      isWorking: () =>
        saver.snapshot().status !== "saved" || Boolean(latest.current.sheet?.querySelector(".pd-text:focus-within")),
      showRange(range: SourceRange) {
        const { view } = latest.current;
        view?.select(range);
        view?.focus();
        view?.reveal(range);
      },
      onEditorUpdate: updated.on,
    }),
    [saver, updated, latest],
  );

  const { doc, saved, status } = snapshot;
  const unsaved = status !== "saved";
  const deleted = status === "deleted";
  const open = useMemo(
    (): OpenDocument => ({
      ...{ folder, id, chat, api, doc, saved, unsaved, deleted, mode, setMode, editor, view, focusText, covered },
      ...{ root, scroller, sheet, side, setSide, notify, tooComplex, ...actions },
    }),
    // prettier-ignore
    [folder, id, chat, api, doc, saved, unsaved, deleted, mode, setMode, editor, view, focusText, covered, root, scroller, sheet,
      side, setSide, notify, tooComplex, actions],
  );
  return { open, snapshot, refs, outlets, toasts, updated, setBox, setEditor, onTooComplex };
}
