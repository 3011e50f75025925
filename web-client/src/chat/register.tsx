// Documents in a chat: the panel, the cards of the agent's tools, and what opens the panel when the agent writes.
import { FileText } from "lucide-react";
import { withServices, type Services } from "../context";
import type { ChatProps } from "../portal";
import { createFollow, Where } from "./background";
import { callToFollow, PANEL } from "./calls";
import { ACTIONS } from "./outcome";
import { Panel } from "./Panel";
import { ToolCard } from "./ToolCard";

export function registerChat(services: Services) {
  const { slots, chats } = services.portal;
  slots.register("chat.panel", {
    id: PANEL,
    name: PANEL,
    title: "Documents",
    icon: () => <FileText aria-hidden />,
    component: withServices(services, Panel),
    useButton: ({ chat }: ChatProps) => chats.use(chat.id, (feed) => ({ live: callToFollow(feed) !== null })),
  });
  slots.register("chat.background", { id: "where", component: withServices(services, Where) });
  slots.register("chat.background", { id: "follow", component: withServices(services, createFollow()) });
  const component = withServices(services, ToolCard);
  for (const action of ACTIONS) slots.register("chat.tool", { id: `doc_${action}`, tool: `doc_${action}`, component });
}
