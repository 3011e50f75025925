// The editor plugins of comments.
import type { TextView } from "../../editor/api";
import { Signal } from "../../lib/Signal";
import { NEW } from "./drafts";

export type CommentLayers = ReturnType<typeof addCommentLayers>;

/** A suggestion's marks are named by its thread's id, a slash and a number. */
const cardsOf = (ids: string[]) => [...new Set(ids.map((id) => id.split("/")[0]!))];

export function addCommentLayers(editor: TextView) {
  let underPointer: string[] = [];
  const onClick = (ids: string[]) => void underPointer.unshift(...ids);
  const threads = editor.addLayer("comments", { onClick });
  /** The words that open suggestions would take out and put in. */
  const suggested = editor.addLayer("suggested", { onClick });
  /** The passage of the comment being written, as the mark `NEW`. */
  const draft = editor.addLayer("comment-new", { onClick });
  /** The passage whose card is open. Apart from `threads`, so that opening a card does not set a thousand marks again. */
  const open = editor.addLayer("comment-open");

  /** The ids of the cards at a click, once every layer has seen it. */
  const clicked = new Signal<[string[]]>();
  const listening = new AbortController();
  const afterLayers = () => {
    clicked.emit(cardsOf(underPointer));
    underPointer = [];
  };
  editor.dom.parentElement?.addEventListener("click", afterLayers, listening);

  return {
    ...{ editor, threads, suggested, draft, open, clicked },
    /** The layer that marks a thread, or the new comment. */
    of: (id: string) => (id === NEW ? draft : threads),
    cardsAtCaret: () => cardsOf([draft, suggested, threads].flatMap((layer) => layer.atCaret())),
    remove() {
      listening.abort();
      for (const layer of [threads, suggested, draft, open]) layer.remove();
    },
  };
}
