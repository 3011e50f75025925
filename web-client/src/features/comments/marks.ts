// Passages marked in the text. Once set, a mark follows typing by itself.
import { useLayoutEffect, useState } from "react";
import type { Threads } from "../../api/wire";
import type { Editor, MarkRef } from "../../editor/api";
import { suggestedMarks } from "../../redline/suggested";
import type { SavedText } from "../../session/saving/state";
import { NEW } from "./drafts";
import { findPassage, type Passage } from "./passage";
import { isOpen, hasOpenSuggestion } from "./status";

export const THREADS_LAYER = "comments";
/** The words that open suggestions would take out and put in. */
const SUGGESTED_LAYER = "suggested";
/** The passage of the comment being written, as the mark `NEW`. */
const NEW_LAYER = "comment-new";
/** The passage whose card is open. A layer of its own, so that opening a card does not set a thousand marks again. */
const OPEN_LAYER = "comment-open";

/** On everything in the text that opens a card when it is clicked. */
export const OPENS_CARD = "pd-opens-card";
const COMMENTED = `pd-commented ${OPENS_CARD}`;
const SUGGESTED_ON = `pd-suggested-on ${OPENS_CARD}`;

/** The layer that has the mark of a thread, or of the new comment. */
export const layerOf = (id: string) => (id === NEW ? NEW_LAYER : THREADS_LAYER);

export function cardsAmong(marks: MarkRef[]): string[] {
  const cardOf = ({ layer, id }: MarkRef) =>
    layer === SUGGESTED_LAYER ? id.split("/", 1) : layer === layerOf(id) ? [id] : [];
  return [...new Set(marks.flatMap(cardOf))];
}

/** Where the new comment's words are now. */
export const newCommentRange = (editor: Editor) => editor.markRange(NEW_LAYER, NEW);

interface Placed {
  answer: Threads;
  text: string;
}

const NONE: ReadonlySet<string> = new Set();

/** Marks the open threads, and gives the ids of those that are in the text. A new set each time they are marked. */
export function useThreadMarks(editor: Editor | null, answer: Threads | null, saved: SavedText): ReadonlySet<string> {
  // Offsets belong to one revision. Until the threads of the saved revision arrive, the previous ones are used.
  const [placed, setPlaced] = useState<Placed | null>(null);
  if (answer && answer !== placed?.answer && answer.revision === saved.revision)
    setPlaced({ answer, text: saved.text });

  const [marked, setMarked] = useState(NONE);
  useLayoutEffect(() => {
    if (!editor || !answer || !placed) return setMarked(NONE);
    const places = new Map(placed.answer.threads.map((thread) => [thread.id, thread]));
    const passages = answer.threads.filter(isOpen).flatMap((thread) => {
      const { start = null, end = null } = places.get(thread.id) ?? {};
      return start === null || end === null ? [] : [{ thread, start, end }];
    });
    const marks = passages.map(({ thread, start, end }) => ({
      id: thread.id,
      start,
      end,
      class: hasOpenSuggestion(thread) ? SUGGESTED_ON : COMMENTED,
    }));
    const drawn = new Set(marks.map(({ id }) => id));
    for (const id of editor.setMarks(THREADS_LAYER, marks, placed.text)) drawn.delete(id);
    const suggested = passages
      .filter(({ thread }) => hasOpenSuggestion(thread) && drawn.has(thread.id))
      .flatMap(({ thread, ...range }) => suggestedMarks(thread.id, placed.text, range, thread.suggestion!.replacement));
    for (const { widget } of suggested) widget?.classList.add(OPENS_CARD);
    editor.setMarks(SUGGESTED_LAYER, suggested, placed.text);
    setMarked(drawn);
  }, [answer, editor, placed]);
  return marked;
}

/** Marks the passage of the comment being written, and more strongly that of the open card. */
export function useCardMarks(
  editor: Editor | null,
  passage: Passage | undefined,
  card: string | undefined,
  marked: ReadonlySet<string>,
) {
  useLayoutEffect(() => {
    const range = editor && passage && findPassage(editor.markdown(), passage);
    editor?.setMarks(NEW_LAYER, range ? [{ ...range, id: NEW, class: COMMENTED }] : []);
  }, [editor, passage]);

  useLayoutEffect(() => {
    const range = card && editor?.markRange(layerOf(card), card);
    if (!range) return;
    editor?.setMarks(OPEN_LAYER, [{ ...range, id: card, class: "pd-commented-open" }]);
    return () => void (editor?.dom.isConnected && editor.setMarks(OPEN_LAYER, []));
  }, [card, editor, marked, passage]);
}
