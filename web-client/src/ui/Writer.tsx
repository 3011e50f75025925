import { FileInput, Sparkles, User } from "lucide-react";
import type { Author } from "../api/wire";
import { useTexts, type Texts } from "./texts";

const ICONS = { user: User, agent: Sparkles, external: FileInput };

/** A revision, a change, a comment or a run. An outside agent or a colleague has a `name`. */
export interface Written {
  author: Author;
  name?: string;
  chatTitle?: string;
}

export const writerName = (t: Texts["t"], { author, name }: Written) =>
  name ?? { user: t("You"), agent: t("Agent"), external: t("Outside change") }[author];

/** The class that gives a writer's colour. A colleague is not tinted as the person. */
export const writerClass = ({ author, name }: Written) => `pd-by-${author === "user" && name ? "colleague" : author}`;

/** Who wrote something, with the chat if it was the agent. */
export function Writer({ of }: { of: Written }) {
  const { t } = useTexts();
  const Icon = ICONS[of.author];
  return (
    <span className={`pd-writer ${writerClass(of)}`}>
      <Icon aria-hidden />
      <bdi className="pd-writer-name" title={of.name}>
        {writerName(t, of)}
      </bdi>{" "}
      {of.chatTitle && (
        <span className="pd-writer-chat" title={t("In the chat “{chat}”", { chat: of.chatTitle })}>
          {of.chatTitle}
        </span>
      )}
    </span>
  );
}
