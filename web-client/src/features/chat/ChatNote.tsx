// What the chat's agent will be told at the start of its next turn, at the foot of the panel.
import { Sparkles, X } from "lucide-react";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { Note } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { IconButton } from "../../ui/buttons";
import { excerpt } from "../../ui/plain";
import { useApi } from "../../ui/services";
import { useTexts, type Texts } from "../../ui/texts";

export function useChatNote(chat: string): Fetcher<Note> {
  const api = useApi();
  const fetcher = useMemo(() => new Fetcher(api.chat(chat).note), [api, chat]);
  useEffect(() => {
    void fetcher.load();
    return api.listEvents.listen({ documents: fetcher.load, note: fetcher.load });
  }, [api, fetcher]);
  return fetcher;
}

function summaryOf({ focus, rejected, changed }: Note, { t, tp }: Texts): string {
  const facts = [
    focus?.selection && t("you selected “{words}”", { words: excerpt(focus.selection, 40) }),
    rejected.length > 0 && tp(rejected.length, "you turned down {n} change", "you turned down {n} changes"),
    focus && t("{title} is open", { title: focus.label }),
    changed.length > 0 && tp(changed.length, "{n} document has changed", "{n} documents have changed"),
  ];
  return t("The chat will be told: {news}", { news: facts.filter(Boolean).join(" · ") });
}

export function ChatNote({ chat, fetcher }: { chat: string; fetcher: Fetcher<Note> }) {
  const texts = useTexts();
  const { t, explain } = texts;
  const api = useApi();
  const { answer: note } = useSyncExternalStore(fetcher.changed.on, fetcher.snapshot);
  const [failure, setFailure] = useState("");
  if (!note?.text) return null;

  async function dismiss() {
    setFailure(
      await api
        .chat(chat)
        .dismissNote()
        .then(() => "", explain),
    );
    await fetcher.load();
  }

  return (
    <section className="pd-root pd-chat-note" aria-label={t("What the chat will be told")}>
      <Sparkles aria-hidden />
      <details>
        <summary>{summaryOf(note, texts)}</summary>
        <pre tabIndex={0}>{note.text}</pre>
      </details>
      <IconButton icon={X} label={t("Do not tell the chat")} onClick={() => void dismiss()} />
      {failure && (
        <p className="pd-danger" role="alert">
          {failure}
        </p>
      )}
    </section>
  );
}
