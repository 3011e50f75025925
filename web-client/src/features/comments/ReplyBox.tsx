// A thread's box. After a comment of the agent it can ask without `@agent`, and after a question it does by default.
import type { Thread } from "../../api/wire";
import { useTexts } from "../../ui/texts";
import { CommentBox } from "./CommentBox";
import { useDiscussion, useDraft } from "./discussion";
import { endsWithAgent, isOpen, mentionsAgent, repliesToAgent } from "./status";

export function ReplyBox({ thread }: { thread: Thread }) {
  const { t } = useTexts();
  const { drafts, reply } = useDiscussion();
  const draft = useDraft(drafts, thread.id);
  if (!isOpen(thread) && !draft.text) return null;
  const mentions = mentionsAgent(draft.text ?? "");
  const asks = repliesToAgent(thread, draft.asks);
  return (
    <CommentBox
      draftKey={thread.id}
      label={t("Reply")}
      placeholder={asks ? t("Answer the agent") : t("Reply, or ask with @agent")}
      sendLabel={t("Send")}
      disabledReason={isOpen(thread) ? undefined : t("Reopen the thread to send this.")}
      onSend={() => void reply(thread)}
    >
      {endsWithAgent(thread) && (
        <label className="pd-comment-asks">
          <input
            type="checkbox"
            checked={asks || mentions}
            disabled={mentions || draft.busy}
            onChange={(event) => drafts.set(thread.id, { asks: event.target.checked })}
          />
          {t("Send to the agent")}
        </label>
      )}
    </CommentBox>
  );
}
