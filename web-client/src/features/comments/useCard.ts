// Which card is open on the page, and the clicks and keys that open and close it.
import { useCallback, useEffect, useState } from "react";
import { MAX_PASSAGE_LENGTH } from "../../api/limits";
import { useOpenDocument } from "../../session/open";
import { isComposing } from "../../ui/keys";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { NEW, type Drafts } from "./drafts";
import type { CommentLayers } from "./layers";
import { OPENS_CARD } from "./marks";
import { passageAt } from "./passage";

/** A new object each time a card is asked for, also when it is open already. */
export interface Card {
  /** A thread's id, or `NEW`. */
  id: string;
  focus: "box" | "card" | "text";
}

export type OpenCard = (id: string, focus: Card["focus"]) => void;

/** Ctrl+Alt+A. With AltGr the key types a letter, which is then not an A. */
const isAskKey = (event: KeyboardEvent) =>
  event.altKey &&
  !event.shiftKey &&
  (event.metaKey ? event.code === "KeyA" : event.ctrlKey && event.key.toLowerCase() === "a");

/** AltGr reports Ctrl and Alt too, and with M it types µ on some layouts. */
export function isCommentKey(event: KeyboardEvent): boolean {
  if (!event.altKey || event.shiftKey) return false;
  if (event.metaKey) return event.code === "KeyM";
  const isM = event.key.toLowerCase() === "m" || (event.code === "KeyM" && event.key !== "µ");
  return event.ctrlKey && isM && !event.getModifierState("AltGraph");
}

export function useCard(drafts: Drafts, layers: CommentLayers | null) {
  const { confirm } = usePortal().ui;
  const { t } = useTexts();
  const { view: editor, scroller, focusText, notify } = useOpenDocument();
  const [card, setCard] = useState<Card | null>(null);

  const leaveNew = useCallback(() => {
    if (!drafts.words(NEW)) drafts.drop(NEW);
  }, [drafts]);

  const open: OpenCard = useCallback(
    (id, focus) => {
      if (id !== NEW) leaveNew();
      setCard({ id, focus });
    },
    [leaveNew],
  );

  const dismiss = useCallback(() => {
    leaveNew();
    setCard(null);
  }, [leaveNew]);

  const close = useCallback(() => {
    dismiss();
    focusText();
  }, [dismiss, focusText]);

  /** Starts a comment on the selection, or with only a caret opens the card of the passage it is in. */
  const begin = useCallback(
    async (purpose: "comment" | "ask") => {
      if (!layers) return;
      const { editor } = layers;
      const range = editor.selection();
      const passage = passageAt(editor.markdown(), range);
      const refuse = (why: string) => notify(why, { key: "comment" });
      if (!passage.quote.trim()) {
        const [here] = layers.cardsAtCaret();
        return here ? open(here, "box") : refuse(t("Select the words you want to comment on."));
      }
      if (passage.quote.length > MAX_PASSAGE_LENGTH) {
        return refuse(t("A comment can be on at most 5000 characters. Select fewer words."));
      }
      // A comment that has lost its words is moved to the new ones, not thrown away.
      const kept = drafts.words(NEW) ? layers.draft.range(NEW) : null;
      if (drafts.get(NEW).busy) return open(NEW, "box");
      const asks = purpose === "ask";
      if (kept?.start === range.start && kept.end === range.end) {
        if (asks) drafts.set(NEW, { asks });
        return open(NEW, "box");
      }
      if (kept) {
        const title = t("Discard the comment you started?");
        if (!(await confirm({ title, message: drafts.words(NEW), confirmLabel: t("Discard"), danger: true }))) {
          editor.reveal(layers.draft.range(NEW) ?? kept);
          return open(NEW, "box");
        }
        drafts.drop(NEW);
      }
      drafts.set(NEW, { text: drafts.get(NEW).text ?? "", passage, asks, tried: undefined, failure: undefined });
      open(NEW, "box");
    },
    [confirm, drafts, layers, notify, open, t],
  );

  // Where passages overlap, each click on them opens the next.
  const shown = card?.id;
  useEffect(
    () =>
      layers?.clicked.on((ids) => {
        const next = ids[(ids.indexOf(shown ?? "") + 1) % ids.length];
        if (next && getSelection()?.isCollapsed) open(next, "text");
      }),
    [layers, open, shown],
  );

  useEffect(() => {
    if (!editor) return;
    function onKey(event: KeyboardEvent) {
      const inText = editor?.dom.contains(event.target as Node);
      if (isComposing(event)) return;
      const inWords = inText || (event.target as Element).closest(".pd-properties");
      if (inWords && isCommentKey(event)) void begin("comment");
      else if (inWords && isAskKey(event)) void begin("ask");
      else if (shown && inText && event.key === "Tab" && !event.shiftKey) open(shown, "box");
      else if (shown && (inText || event.target === document.body) && event.key === "Escape") close();
      else return;
      event.preventDefault();
      event.stopPropagation();
    }
    // Before the editor, which has its own uses for Tab and Escape.
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  }, [begin, close, editor, open, shown]);

  useEffect(() => {
    if (!shown) return;
    function onPress({ target, offsetX }: MouseEvent) {
      if (!(target instanceof Element) || target.closest(`.pd-comment-card, .${OPENS_CARD}`)) return;
      const onScrollbar = target === scroller && offsetX >= target.clientWidth;
      const questions = document.querySelectorAll("dialog[open], [role=dialog], [role=alertdialog]");
      const asking = [...questions].some((question) => !question.contains(scroller));
      if (!onScrollbar && !asking) dismiss();
    }
    // Not pointerdown: a finger that scrolls the page leaves the card open.
    document.addEventListener("mousedown", onPress, true);
    return () => document.removeEventListener("mousedown", onPress, true);
  }, [dismiss, scroller, shown]);

  /** The new comment became `thread`. Its card takes over, unless the person has gone elsewhere meanwhile. */
  const started = useCallback(
    (thread: string) => setCard((last) => (last?.id === NEW ? { id: thread, focus: "box" } : last)),
    [],
  );

  return { card, open, close, dismiss, begin, started };
}
