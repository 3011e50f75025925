// The state of a thread's ask, and whether the agent has answered.
import { CircleAlert, Clock, Sparkles } from "lucide-react";
import type { Ping, Thread, Undelivered } from "../../api/wire";
import { Button } from "../../ui/buttons";
import { usePortal } from "../../ui/services";
import { useTexts, type Texts } from "../../ui/texts";
import { useDiscussion } from "./discussion";
import { awaitsAgent, isOpen, hasOpenSuggestion, isReplaced } from "./status";

interface State {
  /** With "failed", nothing more happens until the person asks again. */
  kind: "news" | "asked" | "failed";
  words: string;
  why?: string;
}

function newsOf(thread: Thread, { t }: Texts): State | null {
  if (thread.answered) {
    return {
      kind: "news",
      words: isReplaced(thread) ? t("The agent changed its suggestion") : t("The agent answered"),
    };
  }
  return thread.unseen ? { kind: "news", words: t("New from the agent") } : null;
}

function askOf(thread: Thread, texts: Texts): State | null {
  const { t } = texts;
  const ping = thread.toAgent && isOpen(thread) ? thread.ping : null;
  const asked = ping?.name ? t("Asked {name}", { name: ping.name }) : t("Asked the agent");
  if (awaitsAgent(thread)) return { kind: "asked", words: asked };
  if (ping?.reason === "not_listening") {
    const words = ping.name ? t("{name} is not listening", { name: ping.name }) : t("Nobody is listening");
    return { kind: "failed", words, why: whyUndelivered(ping, texts) };
  }
  if (ping?.state === "failed") {
    const why = [whyUndelivered(ping, texts), t("The agent sees the comment when it next reads the document.")];
    return { kind: "failed", words: t("Not delivered to the agent"), why: why.join(" ") };
  }
  if (thread.unsent) {
    const why = isOpen(thread)
      ? t("Changing a comment does not send it again.")
      : t("A resolved thread asks nobody. Asking reopens it.");
    return { kind: "failed", words: t("The agent does not have these words"), why };
  }
  if (!ping?.outcome) return null;
  const reasons: Record<typeof ping.outcome, string> = {
    lost: ping.name ? t("{name} has left.", { name: ping.name }) : t("The chat was stopped or restarted first."),
    failed: t("The model failed."),
    unanswered: t("It finished without a reply here. It may have answered in the chat."),
  };
  return { kind: "failed", words: t("No answer from the agent"), why: reasons[ping.outcome] };
}

/** In a few words, for the list's line. */
export const askStateOf = (thread: Thread, texts: Texts) => newsOf(thread, texts) ?? askOf(thread, texts);

function whyUndelivered({ reason, error }: Ping, { t }: Texts): string | undefined {
  const sentences: Record<Undelivered, string> = {
    no_chat: t("There was no chat to ask."),
    no_agent: t("The agent does not run in the portal’s own process."),
    not_started: t("The chat could not be started."),
    too_slow: t("The chat took too long to start."),
    not_taken: t("The chat did not take the comment."),
    not_listening: t("The agent gets this comment once you tell it to wait for your comments."),
    file_gone: t("The document’s file is gone."),
  };
  return reason ? sentences[reason] : error;
}

interface AskStateProps {
  thread: Thread;
  busy?: boolean;
  onAcknowledge(): void;
  onAskAgain(): void;
}

export function AskState({ thread, busy, onAcknowledge, onAskAgain }: AskStateProps) {
  const texts = useTexts();
  const { t } = texts;
  // Accept and Reject are how a new suggestion is acknowledged.
  const news = hasOpenSuggestion(thread) && !thread.answered ? null : newsOf(thread, texts);
  const ask = askOf(thread, texts);
  const { ping } = thread;
  const inChat = ping && (ask?.kind === "asked" || (ping.outcome && !thread.unsent)) && <InChat ping={ping} />;

  // The region is there before it has words, or a screen reader would not say them.
  return (
    <div role="status" className="pd-ask-region">
      {news && (
        <div className="pd-ask pd-ask-news">
          <Sparkles aria-hidden />
          <p className="pd-ask-words">{news.words}</p>
          <Button onClick={onAcknowledge}>{t("Got it")}</Button>
        </div>
      )}
      {ask && (
        <div className={`pd-ask pd-ask-${ask.kind}`}>
          {ask.kind === "asked" ? <Clock aria-hidden /> : <CircleAlert aria-hidden />}
          <p>
            <span className="pd-ask-words">{ask.words}</span> {inChat}
            {ask.why && <span className="pd-ask-why">{ask.why}</span>}
            {ask.kind === "failed" && (
              <Button disabled={busy} onClick={onAskAgain}>
                {t("Ask again")}
              </Button>
            )}
          </p>
        </div>
      )}
    </div>
  );
}

/** The chat that was asked. It is a link unless it is on screen. */
function InChat({ ping: { chat, title } }: { ping: Ping }) {
  const { t } = useTexts();
  const { navigate } = usePortal();
  const { beside } = useDiscussion();
  if (!chat) return null;
  const words = title ? t("in “{chat}”", { chat: title }) : t("in its chat");
  if (chat === beside) return <>{words}</>;
  return (
    <button type="button" className="pd-ask-chat" onClick={() => navigate(`/s/${encodeURIComponent(chat)}`)}>
      {words}
    </button>
  );
}
