// The background component that opens the panel when the agent writes.
import { useEffect } from "react";
import type { ChatProps } from "../../api/portal";
import { usePortal } from "../../ui/services";
import { callToFollow, isOver, PANEL } from "./calls";

/** Opens the panel once for each call, also when the chat is left and comes back. */
export function createFollow() {
  const followed = new Set<string>();
  return function Follow({ chat, panels }: ChatProps) {
    const { chats } = usePortal();
    const { doc, writing } = chats.use(chat.id, (feed) => callToFollow(feed) ?? {});
    const abandoned = chats.use(chat.id, (feed) => (isOver(feed) ? feed.calls.map(({ callId }) => callId) : []));

    useEffect(() => {
      for (const callId of abandoned) followed.add(`${chat.id} ${callId}`);
    }, [abandoned, chat.id]);

    useEffect(() => {
      if (!writing || followed.has(`${chat.id} ${writing}`)) return;
      followed.add(`${chat.id} ${writing}`);
      panels.open(PANEL, doc ? { doc, writing } : { writing });
    }, [chat.id, doc, panels, writing]);
    return null;
  };
}
