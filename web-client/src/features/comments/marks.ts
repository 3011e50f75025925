// Passages marked in the text. Once set, a mark follows typing by itself.
import { useLayoutEffect, useRef, useState } from "react";
import type { Threads } from "../../api/wire";
import type { SourceRange } from "../../editor/api";
import { suggestedMarks } from "../../redline/suggested";
import { placeholder } from "../../redline/widgets";
import { useOpenDocument } from "../../session/open";
import type { SavedText } from "../../session/saving/state";
import { NEW } from "./drafts";
import type { CommentLayers } from "./layers";
import { unmovedRange, type Passage } from "./passage";
import { awaitsAgent, isAcceptable, isOpen } from "./status";

/** On everything in the text that opens a card when it is clicked. */
export const OPENS_CARD = "pd-opens-card";
const COMMENTED = `pd-commented ${OPENS_CARD}`;
const SUGGESTED_ON = `pd-suggested-on ${OPENS_CARD}`;
const AWAITS_AGENT = "pd-awaits-agent";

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
    const redlines = passages.map(({ thread, ...range }) =>
      isAcceptable(thread) ? suggestedMarks(thread.id, placed.text, range, thread.suggestion!.replacement) : [],
    );
    const marks = passages.map(({ thread, start, end }, index) => ({
      id: thread.id,
      start,
      end,
      class: `${isAcceptable(thread) ? SUGGESTED_ON : COMMENTED} ${awaitsAgent(thread) ? AWAITS_AGENT : ""}`.trim(),
      // New words can be suggested on mere markup, such as the bullet of the item that they go before.
      widget: redlines[index]!.some(({ widget }) => widget) && !/\p{L}/u.test(thread.quote) ? placeholder() : undefined,
    }));
    const drawn = new Set(marks.map(({ id }) => id));
    for (const id of layers.threads.set(marks, placed.text)) drawn.delete(id);
    const suggested = redlines.filter((_, index) => drawn.has(marks[index]!.id)).flat();
    for (const { widget } of suggested) widget?.classList.add(OPENS_CARD);
    layers.suggested.set(suggested, placed.text);
    setMarked(drawn);
  }, [answer, layers, placed]);
  return marked;
}

/** Marks the passage of the comment being written. Says whether its words are in the text: null until that is known. */
export function useDraftMark(layers: CommentLayers | null, passage: Passage | undefined): boolean | null {
  const { api, saved } = useOpenDocument();
  const [found, setFound] = useState<boolean | null>(null);
  const marked = useRef<{ layers: CommentLayers; passage: Passage }>();

  useLayoutEffect(() => {
    if (!layers) return;
    // Once set, the mark follows the text, until its words are deleted.
    if (marked.current?.layers === layers && marked.current.passage === passage)
      return setFound(layers.draft.range(NEW) !== null);
    function mark(range: SourceRange | null | undefined, against?: string) {
      layers!.draft.set(range ? [{ ...range, id: NEW, class: COMMENTED }] : [], against);
      marked.current = range && passage ? { layers: layers!, passage } : undefined;
      setFound(Boolean(range));
    }
    const unmoved = passage && unmovedRange(layers.editor.markdown(), passage);
    mark(unmoved);
    if (unmoved || !passage?.quote) return;
    setFound(null);
    let wanted = true;
    const { quote, prefix, suffix } = passage;
    api.locate(saved.revision, { quote, prefix, suffix }).then(
      ({ ranges }) => wanted && mark(ranges[0], saved.text),
      () => wanted && setFound(false),
    );
    return () => void (wanted = false);
  }, [api, layers, passage, saved]);
  return found;
}

/** Marks the open card's passage more strongly. `marks` changes whenever passages were marked anew. */
export function useOpenMark(layers: CommentLayers | null, card: string | undefined, marks: unknown) {
  useLayoutEffect(() => {
    const range = card && layers?.of(card).range(card);
    if (!range) return;
    layers?.open.set([{ ...range, id: card, class: "pd-commented-open" }]);
    return () => void (layers?.editor.dom.isConnected && layers.open.set([]));
  }, [card, layers, marks]);
}
