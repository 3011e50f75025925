import { useEffect } from "react";
import type { ChatProps } from "../../api/portal";
import { usePortal } from "../../ui/services";
import { LAST_CHAT } from "./chat-choice";

/** Stores the chat on screen, so that a comment on the Documents page can ask it. */
export function RememberChat({ chat }: ChatProps) {
  const { session } = usePortal().ui.storage;
  useEffect(() => {
    session.set(LAST_CHAT, chat.id);
  }, [chat.id, session]);
  return null;
}
