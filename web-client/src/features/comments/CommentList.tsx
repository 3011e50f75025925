// The list of all threads: a line for each one that is marked in the text, and a card for each one that is not.
import { MessageSquare, Sparkles } from "lucide-react";
import { memo, useEffect, useRef, useState, useSyncExternalStore, type ReactNode } from "react";
import type { Thread, Threads } from "../../api/wire";
import type { Fetched } from "../../lib/Fetcher";
import { useOpenDocument } from "../../session/open";
import { Button } from "../../ui/buttons";
import { excerpt } from "../../ui/plain";
import { usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { writerName } from "../../ui/Writer";
import { askStateOf } from "./AskState";
import { Failure } from "./CommentBox";
import { useDiscussion, useDraft } from "./discussion";
import { ASK_ALL, NEW } from "./drafts";
import { OPENS_CARD } from "./marks";
import { People, peopleIn } from "./People";
import { isUnread, isOpen, hasOpenSuggestion, hasUserComment, visibleComments } from "./status";
import { Suggested, suggestionTitle } from "./Suggested";
import { ThreadView } from "./ThreadView";

/** Cards are costly to draw, since each comment is Markdown. */
const CARDS_AT_ONCE = 30;
const PREVIEW_LENGTH = 160;

interface CommentListProps {
  fetched: Fetched<Threads>;
  marked: ReadonlySet<string>;
  /** The thread whose card is open on the page. */
  current?: string;
  /** A thread to bring into view, also if it is resolved. */
  listed?: { id: string };
  /** `line` is the button that was pressed. */
  onChoose(id: string, line: HTMLElement, byKey: boolean): void;
  /** Makes a thread the `listed` one. */
  onList(id: string): void;
  onMove?(id: string): void;
}

const inTextOrder = (one: Thread, other: Thread) =>
  (one.start ?? Number.MAX_SAFE_INTEGER) - (other.start ?? Number.MAX_SAFE_INTEGER);

export function CommentList({
  fetched: { answer, failure },
  marked,
  current,
  listed,
  onChoose,
  onList,
  onMove,
}: CommentListProps) {
  const { t, tp, explain } = useTexts();
  const { LoadFailed, RowsSkeleton } = usePortal().ui;
  const { view, saved, showRange } = useOpenDocument();
  const { feed, drafts } = useDiscussion();
  const [showResolved, setShowResolved] = useState(false);
  const [chosen, setChosen] = useState("");
  const [most, setMost] = useState(CARDS_AT_ONCE);
  const root = useRef<HTMLDivElement>(null);

  useEffect(
    () => root.current?.querySelector<HTMLElement>(".pd-listed-card[aria-current] .pd-thread")?.focus(),
    [listed],
  );

  const failed = failure !== undefined && <LoadFailed error={explain(failure)} onRetry={feed.load} />;
  if (!answer)
    return <div className="pd-comment-list">{failed || <RowsSkeleton label={t("Loading the comments")} />}</div>;

  const theirs = answer.threads.filter((thread) => peopleIn(thread).includes(chosen));
  const [person, threads] = theirs.length > 0 ? [chosen, theirs] : ["", answer.threads];
  const open = threads.filter(isOpen).sort(inTextOrder);
  const resolved = threads.filter((thread) => !isOpen(thread));
  const isListed = ({ id }: Thread) => id === listed?.id;
  const needsAttention = (thread: Thread) => isUnread(thread) || drafts.hasDraft(thread) || isListed(thread);
  const archived = resolved.filter((thread) => !needsAttention(thread)).reverse();
  const isLine = ({ id }: Thread) => marked.has(id);
  const cards = [...resolved.filter(needsAttention), ...open.filter((thread) => !isLine(thread))];
  cards.sort((one, other) => Number(isListed(other)) - Number(isListed(one)));
  const shownResolved = showResolved ? archived.slice(0, Math.max(0, most - cards.length)) : [];
  const left = Math.max(0, cards.length + (showResolved ? archived.length : 0) - most);
  const fits = answer.revision === saved.revision;

  function card(thread: Thread) {
    const { start, end } = thread;
    const unmarked = view && fits ? t("The passage could not be marked in the text.") : undefined;
    const remark = thread.orphaned ? t("These words are no longer in the document.") : unmarked;
    return (
      <li key={thread.id} className="pd-listed-card" aria-current={isListed(thread) || undefined}>
        <ThreadView
          thread={thread}
          remark={isOpen(thread) ? remark : undefined}
          onShow={fits && start !== null && end !== null ? () => showRange({ start, end }) : undefined}
          onStay={() => onList(thread.id)}
          onMove={onMove && (() => onMove(thread.id))}
          onDone={() => root.current?.focus({ preventScroll: true })}
        />
      </li>
    );
  }

  return (
    <div ref={root} className="pd-comment-list" tabIndex={-1}>
      {failed}
      <People threads={answer.threads} person={person} onChoose={setChosen} />
      {open.some(hasUserComment) && <AskAll />}
      <ul>
        <NewLine current={current === NEW} onChoose={onChoose} />
        {cards
          .slice(0, most)
          .filter((thread) => !isOpen(thread))
          .map(card)}
        {open.filter(isLine).map((thread) => (
          <ThreadLine key={thread.id} thread={thread} current={thread.id === current} onChoose={onChoose} />
        ))}
        {cards.slice(0, most).filter(isOpen).map(card)}
      </ul>
      {open.length + cards.length === 0 && (
        <div className="pd-no-comments">
          <MessageSquare aria-hidden />
          <p>{t("No open comments")}</p>
          <p className="pd-muted">{t("Select some words and press Comment. Write @agent to ask the agent.")}</p>
        </div>
      )}
      {archived.length > 0 && (
        <Button variant="quiet" className="pd-show-resolved" onClick={() => setShowResolved(!showResolved)}>
          {showResolved ? t("Hide resolved") : t("Show resolved")} <span className="pd-count">{archived.length}</span>
        </Button>
      )}
      <ul>{shownResolved.map(card)}</ul>
      {left > 0 && (
        <Button onClick={() => setMost(most + CARDS_AT_ONCE)}>
          {tp(Math.min(left, CARDS_AT_ONCE), "Show {n} more thread", "Show {n} more threads")}
        </Button>
      )}
    </div>
  );
}

function AskAll() {
  const { t } = useTexts();
  const { drafts, askAll } = useDiscussion();
  const { busy } = useDraft(drafts, ASK_ALL);
  return (
    <div className="pd-ask-all">
      <Button icon={Sparkles} aria-disabled={busy} onClick={askAll}>
        {t("Ask about all comments")}
      </Button>
      <Failure draftKey={ASK_ALL} />
    </div>
  );
}

type LineProps = Pick<CommentListProps, "onChoose"> & { current: boolean };

interface Shown {
  id: string;
  quote: string;
  who: string;
  said: ReactNode;
  state?: ReturnType<typeof askStateOf>;
  unsent?: boolean;
}

function Line({ id, quote, who, said, state, unsent, current, onChoose }: LineProps & Shown) {
  const { t } = useTexts();
  return (
    <li className="pd-line-item">
      <button
        type="button"
        className={`pd-line ${OPENS_CARD}`}
        aria-current={current || undefined}
        onClick={(event) => onChoose(id, event.currentTarget, event.detail === 0)}
      >
        <span className="pd-thread-quote">{excerpt(quote, 120)}</span>
        <span className="pd-line-said">
          <b>{who}</b> {said}
        </span>
        {state && <span className={`pd-line-state pd-line-${state.kind}`}>{state.words}</span>}
        {unsent && <span className="pd-line-state pd-line-unsent">{t("Unsent comment")}</span>}
      </button>
    </li>
  );
}

function NewLine(props: LineProps) {
  const { t } = useTexts();
  const { passage, text = "" } = useDraft(useDiscussion().drafts, NEW);
  return passage ? (
    <Line {...props} id={NEW} quote={passage.quote} who={t("New comment")} said={excerpt(text, PREVIEW_LENGTH)} />
  ) : null;
}

/** What a line shows. A thread's place is not part of it, since every save above it changes that. */
const shown = (thread: Thread) =>
  JSON.stringify({ ...thread, start: null, end: null, revision: 0, prefix: "", suffix: "" });

const rendersAlike = (one: Thread, other: Thread) => one === other || shown(one) === shown(other);

const ThreadLine = memo(
  function ThreadLine({ thread, ...props }: LineProps & { thread: Thread }) {
    const texts = useTexts();
    const { t } = texts;
    const { drafts } = useDiscussion();
    const unsent = useSyncExternalStore(drafts.changed.on, () => drafts.hasDraft(thread));
    const last = visibleComments(thread).at(-1);
    // An open suggestion says more than the talk about it.
    const suggestion = hasOpenSuggestion(thread) || !last ? thread.suggestion : undefined;
    const who = last && !suggestion ? writerName(t, last) : suggestionTitle(t, suggestion);
    const said = suggestion ? <Suggested brief suggestion={suggestion} /> : excerpt(last?.body ?? "", PREVIEW_LENGTH);
    return (
      <Line
        {...props}
        id={thread.id}
        quote={thread.quote}
        who={who}
        said={said}
        state={askStateOf(thread, texts)}
        unsent={unsent}
      />
    );
  },
  (one, other) =>
    one.current === other.current && one.onChoose === other.onChoose && rendersAlike(one.thread, other.thread),
);
