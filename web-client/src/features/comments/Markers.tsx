// The right margin's markers, for the passages near the screen only. Where there is room they are readable previews.
import { CircleAlert, MessageSquare, PencilLine, Sparkles } from "lucide-react";
import { memo, useCallback, useState, type MouseEvent } from "react";
import type { Thread } from "../../api/wire";
import { useOpenDocument } from "../../session/open";
import { useOnLayoutChange } from "../../session/useOnLayoutChange";
import { keepIfEqual } from "../../ui/keepIfEqual";
import { excerpt } from "../../ui/plain";
import { useTexts } from "../../ui/texts";
import { writerName } from "../../ui/Writer";
import { askStateOf } from "./AskState";
import type { CommentLayers } from "./layers";
import {
  GAP,
  MARKER_HEIGHT,
  MARKER_WIDTH,
  marginHoldsMarkers,
  previewHeight,
  previewLines,
  previewWidth,
  stackMarkers,
} from "./layout";
import { OPENS_CARD } from "./marks";
import { measurePage } from "./measure";
import { awaitsAgent, isUnread, hasOpenSuggestion } from "./status";
import { Suggested, suggestionTitle } from "./Suggested";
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
  /** Of a preview, or 0. */
  width: number;
  tops: [string, number][];
}

const NO_MARGIN: Margin = { left: 0, width: 0, tops: [] };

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
      const width = previewWidth(textRight, view.right);
      const heightOf = (id: string) => {
        const thread = threads.get(id);
        return width && thread ? previewHeight(linesOf(thread, width)) : MARKER_HEIGHT;
      };
      const next = {
        width,
        left: Math.round(Math.min(textRight + 2 * GAP, view.right - GAP - MARKER_WIDTH)),
        tops: stackMarkers(wanted, heightOf).filter(([, top]) => top <= lowest),
      };
      setMargin(keepIfEqual(next));
    }, [covered, layers, marked, scroller, sheet, threads]),
  );

  return (
    <div className="pd-markers" style={{ left: margin.left }}>
      {margin.tops.map(([id, top]) => {
        const thread = threads.get(id);
        return (
          thread && id !== except && <Marker key={id} thread={thread} top={top} width={margin.width} onOpen={onOpen} />
        );
      })}
    </div>
  );
}

const PREVIEW_LENGTH = 240;

const lastWords = (thread: Thread) => excerpt(thread.comments.at(-1)?.body ?? "", PREVIEW_LENGTH);

function linesOf(thread: Thread, width: number): number {
  const { original = "", replacement = "" } = thread.suggestion ?? {};
  return previewLines(
    hasOpenSuggestion(thread) ? original.length + replacement.length : lastWords(thread).length,
    width,
  );
}

interface MarkerProps {
  thread: Thread;
  top: number;
  width: number;
  onOpen: OpenCard;
}

const Marker = memo(function Marker({ thread, top, width, onOpen }: MarkerProps) {
  const texts = useTexts();
  const { t, tp } = texts;
  const words = excerpt(thread.quote, 60);
  const count = thread.comments.length;
  const suggests = hasOpenSuggestion(thread);
  const name = suggests
    ? t("Suggestion for “{words}”", { words })
    : tp(count, "{n} comment on “{words}”", "{n} comments on “{words}”", { words });
  const label = isUnread(thread) ? `${name}. ${t("New from the agent")}` : name;
  const className = `pd-marker ${OPENS_CARD} ${isUnread(thread) ? "pd-marker-news" : ""}`;
  const opener = {
    "aria-label": label,
    // A click made by a key has no count of presses.
    onClick: (event: MouseEvent) => onOpen(thread.id, event.detail === 0 ? "box" : "card"),
  };
  const Icon = awaitsAgent(thread) ? Sparkles : suggests ? PencilLine : MessageSquare;
  const badge = (
    <>
      <Icon aria-hidden />
      {!suggests && count}
    </>
  );
  if (!width) {
    return (
      <button type="button" className={className} style={{ top }} title={label} {...opener}>
        {badge}
      </button>
    );
  }

  const state = askStateOf(thread, texts);
  return (
    <div className={`${className} pd-preview`} style={{ top, width }}>
      <b>
        {suggests ? suggestionTitle(t, thread.suggestion) : writerName(t, thread.comments.at(-1) ?? { author: "user" })}
      </b>
      {state?.kind === "failed" && <CircleAlert className="pd-line-failed" role="img" aria-label={state.words} />}
      {badge}
      <span className="pd-preview-words" dir="auto" style={{ WebkitLineClamp: linesOf(thread, width) }}>
        {suggests ? <Suggested brief suggestion={thread.suggestion!} /> : lastWords(thread)}
      </span>
      <button type="button" title={state?.words} {...opener} />
    </div>
  );
});
