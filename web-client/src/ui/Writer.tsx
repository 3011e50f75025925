import { FileInput, Sparkles, User } from "lucide-react";
import type { Author } from "../api/wire";
import { useTexts, type Texts } from "./texts";

const ICONS = { user: User, agent: Sparkles, external: FileInput };

export const authorName = (t: Texts["t"], author: Author) =>
  ({ user: t("You"), agent: t("Agent"), external: t("Outside change") })[author];

/** Who made a revision or a comment, with the chat if it was the agent. */
export function Writer({ author, chatTitle }: { author: Author; chatTitle?: string }) {
  const { t } = useTexts();
  const Icon = ICONS[author];
  return (
    <span className={`pd-writer pd-by-${author}`}>
      <Icon aria-hidden />
      <span className="pd-writer-name">{authorName(t, author)}</span>{" "}
      {chatTitle && (
        <span className="pd-writer-chat" title={t("In the chat “{chat}”", { chat: chatTitle })}>
          {chatTitle}
        </span>
      )}
    </span>
  );
}
