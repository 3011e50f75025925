// Documents in a chat: the panel, the cards of the agent's tools, and what opens the panel when the agent writes.
import { FileText } from "lucide-react";
import { useEffect } from "react";
import type { ChatProps } from "../api/portal";
import { createFollow } from "../features/chat/background";
import { callToFollow, PANEL } from "../features/chat/calls";
import { ACTIONS } from "../features/chat/outcome";
import { ToolCard } from "../features/chat/ToolCard";
import { RememberChat } from "../features/comments/RememberChat";
import { withServices, type Services } from "../ui/services";
import { Panel } from "./Panel";

export function registerChat(services: Services) {
  const { slots, chats } = services.portal;
  /** The portal holds a stream of its own for the chat on screen. */
  function CountChatStream() {
    useEffect(() => services.tabs.countStream(), []);
    return null;
  }
  slots.register("chat.panel", {
    id: PANEL,
    name: PANEL,
    title: "Documents",
    icon: () => <FileText aria-hidden />,
    component: withServices(services, Panel),
    useButton: ({ chat }: ChatProps) => chats.use(chat.id, (feed) => ({ live: callToFollow(feed) !== null })),
  });
  slots.register("chat.background", { id: "where", component: withServices(services, RememberChat) });
  slots.register("chat.background", { id: "follow", component: withServices(services, createFollow()) });
  slots.register("chat.background", { id: "stream", component: CountChatStream });
  const component = withServices(services, ToolCard);
  for (const action of ACTIONS) slots.register("chat.tool", { id: `doc_${action}`, tool: `doc_${action}`, component });
}
