import { ArrowUp, Square } from "lucide-react";
import { useEffect, useState } from "react";
import { change } from "../overview.ts";
import { storage } from "../storage.ts";
import { t } from "../texts.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { useAttempt } from "./useAttempt.tsx";

export function Composer({ chatId, running }: { chatId: string; running: boolean }) {
  const draftKey = `portal/draft/${chatId}`;
  const [text, setText] = useState(() => storage.session.get(draftKey) ?? "");
  const { attempt, busy, failure } = useAttempt();
  const ready = !busy && text.trim() !== "";
  useEffect(() => (text ? storage.session.set(draftKey, text) : storage.session.remove(draftKey)), [draftKey, text]);

  // The text stays until the agent has it, and so does what was typed after it meanwhile.
  async function send() {
    await change("POST", `/sessions/${chatId}/prompt`, { text });
    setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
  }

  return (
    <>
      {failure}
      <div className="sh-composer">
        <textarea
          rows={1}
          aria-label={t("Message")}
          placeholder={t("Write to the agent")}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            // Safari marks the Enter that ends a composition only by its key code.
            const composing = event.nativeEvent.isComposing || event.keyCode === 229;
            if (event.key !== "Enter" || event.shiftKey || composing) return;
            event.preventDefault();
            if (ready) attempt(send);
          }}
        />
        {running && (
          <IconButton
            label={t("Stop")}
            icon={Square}
            onClick={() => attempt(() => change("POST", `/sessions/${chatId}/abort`))}
          />
        )}
        <IconButton
          label={t("Send message")}
          icon={ArrowUp}
          className="sh-primary"
          disabled={!ready}
          onClick={() => attempt(send)}
        />
      </div>
    </>
  );
}
