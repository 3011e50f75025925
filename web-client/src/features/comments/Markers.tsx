// The right margin's markers, for the passages near the screen only.
import { MessageSquare, PencilLine } from "lucide-react";
import { memo, useCallback, useState } from "react";
import type { Thread } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { keepIfEqual } from "../../ui/keepIfEqual";
import { excerpt } from "../../ui/plain";
import { useTexts } from "../../ui/texts";
import type { CommentLayers } from "./layers";
import { GAP, MARKER_HEIGHT, MARKER_WIDTH, marginHoldsMarkers, stackMarkers } from "./layout";
import { OPENS_CARD } from "./marks";
import { measurePage } from "./measure";
import { isUnread, hasOpenSuggestion } from "./status";
import type { OpenCard } from "./useCard";

interface MarkersProps {
  layers: CommentLayers;
  threads: ReadonlyMap<string, Thread>;
  marked: ReadonlySet<string>;
  /** The thread whose card is open. */
  except?: string;
  onOpen: OpenCard;
}

interface Margin {
  left: number;
  tops: [string, number][];
}

const NO_MARGIN: Margin = { left: 0, tops: [] };

export function Markers({ layers, threads, marked, except, onOpen }: MarkersProps) {
  const { sheet, scroller, covered } = useOpenDocument();
  const [margin, setMargin] = useState(NO_MARGIN);

  useOnLayoutChange(
    useCallback(() => {
      if (!sheet || !scroller || covered || marked.size === 0) return setMargin(NO_MARGIN);
      const { view, textTop, textRight } = measurePage(sheet, scroller, layers.editor);
      if (!marginHoldsMarkers(textRight, view.right)) return setMargin(NO_MARGIN);
      const lowest = Math.min(view.bottom + scroller.clientHeight, sheet.clientHeight - MARKER_HEIGHT);
      const wanted = Array.from(layers.threads.tops(), ([id, top]): [string, number] => [id, textTop + top]);
      const next = {
        left: Math.round(Math.min(textRight + 2 * GAP, view.right - GAP - MARKER_WIDTH)),
        tops: stackMarkers(wanted).filter(([, top]) => top <= lowest),
      };
      setMargin(keepIfEqual(next));
    }, [covered, layers, marked, scroller, sheet]),
  );

  return (
    <div className="pd-markers" style={{ left: margin.left }}>
      {margin.tops.map(([id, top]) => {
        const thread = threads.get(id);
        return thread && id !== except && <Marker key={id} thread={thread} top={top} onOpen={onOpen} />;
      })}
    </div>
  );
}

const Marker = memo(function Marker({ thread, top, onOpen }: { thread: Thread; top: number; onOpen: OpenCard }) {
  const { t, tp } = useTexts();
  const words = excerpt(thread.quote, 60);
  const count = thread.comments.length;
  const suggests = hasOpenSuggestion(thread);
  const name = suggests
    ? t("Suggestion for “{words}”", { words })
    : tp(count, "{n} comment on “{words}”", "{n} comments on “{words}”", { words });
  const label = isUnread(thread) ? `${name}. ${t("New from the agent")}` : name;
  return (
    <button
      type="button"
      className={`pd-marker ${OPENS_CARD} ${isUnread(thread) ? "pd-marker-news" : ""}`}
      style={{ top }}
      aria-label={label}
      title={label}
      // A click made by a key has no count of presses.
      onClick={(event) => onOpen(thread.id, event.detail === 0 ? "box" : "card")}
    >
      {suggests ? <PencilLine aria-hidden /> : <MessageSquare aria-hidden />}
      {!suggests && count}
    </button>
  );
});
