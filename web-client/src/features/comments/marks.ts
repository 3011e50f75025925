// Passages marked in the text. Once set, a mark follows typing by itself.
import { useLayoutEffect, useState } from "react";
import type { Threads } from "../../api/wire";
import { suggestedMarks } from "../../redline/suggested";
import type { SavedText } from "../../session/saving/state";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";
import { findPassage, type Passage } from "./passage";
import { isOpen, hasOpenSuggestion } from "./status";

/** On everything in the text that opens a card when it is clicked. */
export const OPENS_CARD = "pd-opens-card";
const COMMENTED = `pd-commented ${OPENS_CARD}`;
const SUGGESTED_ON = `pd-suggested-on ${OPENS_CARD}`;

interface Placed {
  answer: Threads;
  text: string;
}

const NONE: ReadonlySet<string> = new Set();

/** Marks the open threads, and gives the ids of those that are in the text. A new set each time they are marked. */
export function useThreadMarks(
  layers: CommentLayers | null,
  answer: Threads | null,
  saved: SavedText,
): ReadonlySet<string> {
  // Offsets belong to one revision. Until the threads of the saved revision arrive, the previous ones are used.
  const [placed, setPlaced] = useState<Placed | null>(null);
  if (answer && answer !== placed?.answer && answer.revision === saved.revision)
    setPlaced({ answer, text: saved.text });

  const [marked, setMarked] = useState(NONE);
  useLayoutEffect(() => {
    if (!layers || !answer || !placed) return setMarked(NONE);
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
    for (const id of layers.threads.set(marks, placed.text)) drawn.delete(id);
    const suggested = passages
      .filter(({ thread }) => hasOpenSuggestion(thread) && drawn.has(thread.id))
      .flatMap(({ thread, ...range }) => suggestedMarks(thread.id, placed.text, range, thread.suggestion!.replacement));
    for (const { widget } of suggested) widget?.classList.add(OPENS_CARD);
    layers.suggested.set(suggested, placed.text);
    setMarked(drawn);
  }, [answer, layers, placed]);
  return marked;
}

/** Marks the passage of the comment being written, and more strongly that of the open card. */
export function useCardMarks(
  layers: CommentLayers | null,
  passage: Passage | undefined,
  card: string | undefined,
  marked: ReadonlySet<string>,
) {
  useLayoutEffect(() => {
    const range = layers && passage && findPassage(layers.editor.markdown(), passage);
    layers?.draft.set(range ? [{ ...range, id: NEW, class: COMMENTED }] : []);
  }, [layers, passage]);

  useLayoutEffect(() => {
    const range = card && layers?.of(card).range(card);
    if (!range) return;
    layers?.open.set([{ ...range, id: card, class: "pd-commented-open" }]);
    return () => void (layers?.editor.dom.isConnected && layers.open.set([]));
  }, [card, layers, marked, passage]);
}
