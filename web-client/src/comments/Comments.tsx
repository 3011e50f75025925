// Everything of comments in an open document, drawn into the places its view offers.
import { MessageSquare, MessageSquarePlus } from "lucide-react";
import { useCallback, useEffect, useMemo, useSyncExternalStore } from "react";
import { useOpenDocument } from "../document/open";
import { InBar, InToolbar, OverText, SidePanel } from "../document/places";
import { useTexts } from "../texts";
import { BarButton, ToolButton } from "../ui/buttons";
import { useCard } from "./card-state";
import { CommentList } from "./CommentList";
import { DiscussionContext, useNewDiscussion, useThreads } from "./discussion";
import { NEW } from "./drafts";
import { FloatingCard } from "./FloatingCard";
import { Markers } from "./Markers";
import { layerOf, useCardMarks, useThreadMarks } from "./marks";
import { NewComment } from "./NewComment";
import { excerpt, isNews, isOpen } from "./standing";
import { ThreadView } from "./ThreadView";

const SIDE = "comments";

export function Comments() {
  const { t } = useTexts();
  const { editor, saved, scroller, side, setSide, setMode, covered, deleted } = useOpenDocument();
  const discussion = useNewDiscussion();
  const { drafts } = discussion;
  const fetched = useThreads(discussion);
  const { answer } = fetched;
  const threads = useMemo(() => new Map(answer?.threads.map((thread) => [thread.id, thread])), [answer]);
  const { card, open, close, dismiss, begin, started } = useCard(drafts);

  const passage = useSyncExternalStore(drafts.changed.on, () => drafts.get(NEW).passage);
  const marked = useThreadMarks(editor, answer, saved);
  useCardMarks(editor, passage, card?.id, marked);

  const thread = card ? threads.get(card.id) : undefined;
  const stale = card !== null && card.id !== NEW && !thread;
  useEffect(() => void (stale && dismiss()), [dismiss, stale]);

  const choose = useCallback(
    (id: string, line: HTMLElement, byKey: boolean) => {
      const overText = scroller && line.getBoundingClientRect().left < scroller.getBoundingClientRect().right;
      if (overText) setSide(null);
      if (editor) editor.revealMark(layerOf(id), id);
      else setMode("visual");
      open(id, byKey || id === NEW ? "box" : "card");
    },
    [editor, open, scroller, setMode, setSide],
  );

  const news = answer?.threads.some(isNews);
  const label = thread ? t("Comments on “{words}”", { words: excerpt(thread.quote, 60) }) : t("New comment");

  return (
    <DiscussionContext.Provider value={discussion}>
      <InBar>
        <BarButton
          icon={MessageSquare}
          label={t("Comments")}
          count={answer?.threads.filter(isOpen).length}
          className={news ? "pd-has-news" : ""}
          aria-description={news ? t("New from the agent") : undefined}
          aria-expanded={side === SIDE}
          onClick={() => setSide(side === SIDE ? null : SIDE)}
        />
      </InBar>
      <InToolbar>
        <ToolButton
          icon={MessageSquarePlus}
          label={t("Comment")}
          keys="Ctrl+Alt+M"
          disabled={!editor || deleted || covered}
          onClick={begin}
        />
      </InToolbar>
      {editor && (
        <OverText>
          {card && !stale && (
            <FloatingCard editor={editor} card={card} label={label} marked={marked} onClose={close}>
              {thread ? (
                <ThreadView
                  key={thread.id}
                  thread={thread}
                  remark={thread.orphaned ? t("These words are no longer in the document.") : undefined}
                  onDone={close}
                />
              ) : (
                <NewComment editor={editor} onStarted={started} onClose={close} />
              )}
            </FloatingCard>
          )}
          <Markers editor={editor} threads={threads} marked={marked} except={card?.id} onOpen={open} />
        </OverText>
      )}
      <SidePanel name={SIDE} title={t("Comments")}>
        <CommentList fetched={fetched} marked={marked} current={card?.id} onChoose={choose} />
      </SidePanel>
    </DiscussionContext.Provider>
  );
}
