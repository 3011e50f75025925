// Everything of comments in an open document, drawn into the places its view offers.
import { MessageSquare, MessageSquarePlus } from "lucide-react";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { useOpenDocument } from "../../session/open";
import { InBar, InToolbar, OverText, SidePanel } from "../../session/outlets";
import { useEditorModule } from "../../session/useEditorModule";
import { useEditorPlugin } from "../../session/useLayer";
import { BarButton, ToolButton } from "../../ui/buttons";
import { excerpt } from "../../ui/plain";
import { useTexts } from "../../ui/texts";
import { useLatest } from "../../ui/useLatest";
import { AskOffer } from "./AskOffer";
import { ChatGone } from "./ChatGone";
import { CommentList } from "./CommentList";
import { RenderComment } from "./CommentText";
import { DiscussionContext, useNewDiscussion, useThreads } from "./discussion";
import { NEW } from "./drafts";
import { FloatingCard } from "./FloatingCard";
import { addCommentLayers } from "./layers";
import { Markers } from "./Markers";
import { useDraftMark, useOpenMark, useThreadMarks } from "./marks";
import { MoveThread } from "./MoveThread";
import { NewComment } from "./NewComment";
import { isLost, isOpen, isUnread } from "./status";
import { ThreadView } from "./ThreadView";
import { useCard } from "./useCard";
import { useOutdated } from "./useOutdated";
import { LIST, useRevealThread } from "./useRevealThread";
import { useUndoVerdicts } from "./useUndoVerdicts";

/** `wanted` are the threads that the document was opened for. */
export function Comments({ wanted }: { wanted?: readonly string[] }) {
  return (
    <RenderComment.Provider value={useEditorModule().module?.renderComment}>
      <Threads wanted={wanted} />
    </RenderComment.Provider>
  );
}

function Threads({ wanted }: { wanted?: readonly string[] }) {
  const { t } = useTexts();
  const { view: editor, saved, side, setSide, covered, deleted, focusText } = useOpenDocument();
  const discussion = useNewDiscussion();
  const { drafts } = discussion;
  const layers = useEditorPlugin(editor, addCommentLayers);
  const fetched = useThreads(discussion);
  useUndoVerdicts(discussion, fetched.answer);
  const answer = useOutdated(layers, fetched.answer);
  const threads = useMemo(() => new Map(answer?.threads.map((thread) => [thread.id, thread])), [answer]);
  const { card, open, close, dismiss, begin, started } = useCard(drafts, layers);

  const passage = useSyncExternalStore(drafts.changed.on, () => drafts.get(NEW).passage);
  const marked = useThreadMarks(layers, answer, saved);
  const found = useDraftMark(layers, passage);
  const marks = useMemo(() => [marked, passage, found], [marked, passage, found]);
  useOpenMark(layers, card?.id, marks);

  const thread = card ? threads.get(card.id) : undefined;
  const stale = card !== null && card.id !== NEW && !thread;
  const shown = useLatest(card?.id);
  useEffect(() => {
    // Someone who was typing in a thread that is deleted types on in the new comment.
    const typing = stale && drafts.words(shown.current!) !== "";
    const arrived = answer && drafts.dropArrived(answer.threads);
    if (arrived) started(arrived.id);
    if (answer) drafts.keepOnly(answer.threads);
    if (typing) open(NEW, "box");
    else if (stale) dismiss();
  }, [answer, dismiss, drafts, open, shown, stale, started]);

  const { choose, chooseLine, listed, showInList } = useRevealThread(discussion, open, layers, wanted);

  const [movingId, setMovingId] = useState("");
  const moving = threads.get(movingId);
  if (movingId && !(moving && isLost(moving))) setMovingId("");
  function startMoving(id: string) {
    dismiss();
    setSide(null);
    setMovingId(id);
  }
  const onMove = deleted ? undefined : startMoving;

  const news = answer?.threads.some(isUnread);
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
          aria-expanded={side === LIST}
          onClick={() => setSide(side === LIST ? null : LIST)}
        />
      </InBar>
      <InToolbar>
        <ToolButton
          icon={MessageSquarePlus}
          label={t("Comment")}
          keys="Ctrl+Alt+M"
          disabled={!editor || deleted || covered}
          onClick={() => void begin("comment")}
        />
      </InToolbar>
      {answer?.ask.own && answer.ask.chats.length === 0 && !deleted && <ChatGone />}
      {moving && (
        <MoveThread
          key={moving.id}
          thread={moving}
          onMoved={() => choose({ id: moving.id })}
          onCancel={() => {
            setMovingId("");
            focusText();
          }}
        />
      )}
      {layers && (
        <OverText>
          {card && !stale && (
            <FloatingCard layers={layers} card={card} label={label} marked={marks} onClose={close}>
              {thread ? (
                <ThreadView
                  key={thread.id}
                  thread={thread}
                  remark={thread.orphaned ? t("These words are no longer in the document.") : undefined}
                  onDone={close}
                  onMove={onMove && (() => onMove(thread.id))}
                />
              ) : (
                <NewComment
                  layers={layers}
                  gone={passage !== undefined && found === false}
                  onStarted={started}
                  onClose={close}
                />
              )}
            </FloatingCard>
          )}
          {!card && !moving && !deleted && <AskOffer onAsk={() => void begin("ask")} />}
          <Markers layers={layers} threads={threads} marked={marked} except={card?.id} onOpen={open} />
        </OverText>
      )}
      <SidePanel name={LIST} title={t("Comments")}>
        <CommentList
          fetched={{ ...fetched, answer }}
          onList={showInList}
          onMove={onMove}
          marked={marked}
          current={card?.id}
          listed={listed}
          onChoose={chooseLine}
        />
      </SidePanel>
    </DiscussionContext.Provider>
  );
}
