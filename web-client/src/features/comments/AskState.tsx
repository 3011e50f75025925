// The state of a thread's ask, and whether the agent has answered.
import { CircleAlert, Clock, Sparkles } from "lucide-react";
import type { Ping, Thread, Undelivered } from "../../api/wire";
import { Button } from "../../ui/buttons";
import { usePortal } from "../../ui/services";
import { useTexts, type Texts } from "../../ui/texts";
import { useDiscussion } from "./discussion";
import { isOpen, hasOpenSuggestion } from "./status";

const ICONS = { news: Sparkles, asked: Clock, failed: CircleAlert };

/** In a few words, for the card and for the list's line. */
export function askStateOf(thread: Thread, { t }: Texts): { kind: keyof typeof ICONS; words: string } | null {
  if (thread.answered) return { kind: "news", words: t("The agent answered") };
  if (thread.unseen) return { kind: "news", words: t("New from the agent") };
  if (!thread.toAgent || !isOpen(thread)) return null;
  if (thread.ping?.state === "failed") return { kind: "failed", words: t("Not delivered to the agent") };
  return { kind: "asked", words: t("Asked the agent") };
}

function whyUndelivered({ reason, error }: Ping, { t }: Texts): string | undefined {
  const sentences: Record<Undelivered, string> = {
    no_chat: t("There was no chat to ask."),
    no_agent: t("The agent does not run in the portal’s own process."),
    not_started: t("The chat could not be started."),
    too_slow: t("The chat took too long to start."),
    not_taken: t("The chat did not take the comment."),
    file_gone: t("The document’s file is gone."),
  };
  return reason ? sentences[reason] : error;
}

export function AskState({ thread, onAcknowledge }: { thread: Thread; onAcknowledge(): void }) {
  const texts = useTexts();
  const { t } = texts;
  const { navigate } = usePortal();
  const { beside } = useDiscussion();
  const found = askStateOf(thread, texts);
  // Accept and Reject are how a new suggestion is acknowledged.
  const state = hasOpenSuggestion(thread) && thread.unseen && !thread.answered ? null : found;
  const Icon = state && ICONS[state.kind];
  const { ping } = thread;
  const chat = state?.kind === "asked" && ping?.chat;
  const inChat = ping?.title ? t("in “{chat}”", { chat: ping.title }) : t("in its chat");

  // The region is there before it has words, or a screen reader would not say them.
  return (
    <div role="status" className="pd-ask-region">
      {state && Icon && (
        <div className={`pd-ask pd-ask-${state.kind}`}>
          <Icon aria-hidden />
          <p>
            <span className="pd-ask-words">{state.words}</span> {chat && chat === beside && inChat}
            {chat && chat !== beside && (
              <button type="button" className="pd-ask-chat" onClick={() => navigate(`/s/${encodeURIComponent(chat)}`)}>
                {inChat}
              </button>
            )}
            {state.kind === "failed" && (
              <span className="pd-ask-why">
                {ping && whyUndelivered(ping, texts)} {t("The agent sees the comment when it next reads the document.")}
              </span>
            )}
          </p>
          {state.kind === "news" && <Button onClick={onAcknowledge}>{t("Got it")}</Button>}
        </div>
      )}
    </div>
  );
}
