import { useMemo } from "react";
import type { Chat, Overview } from "../../protocol.ts";
import { useFeed } from "../portal/feed.ts";
import { openPanels, ownPanels } from "../portal/panels.ts";
import { useEntries } from "../portal/slots.ts";
import { useStore } from "../store.ts";
import { Composer } from "./Composer.tsx";
import { Messages } from "./Messages.tsx";
import { chatTitle, folderName } from "./names.ts";
import { NoModel } from "./NoModel.tsx";
import { PanelButton, Panels } from "./Panels.tsx";
import { Part } from "./Part.tsx";

export function ChatView({ chat, overview }: { chat: Chat; overview: Overview }) {
  const { id, title, workspace, status } = chat;
  const forSlots = useMemo(() => ({ id, title, workspace }), [id, title, workspace]);
  const loading = useFeed(id, (feed) => feed.loading);
  const panels = useStore(openPanels);
  const buttons = useEntries("chat.panel");
  const backgrounds = useEntries("chat.background");
  return (
    <div className="sh-chat-view" data-panels={panels.length}>
      <div className="chat" aria-busy={loading}>
        <div className="sh-bar">
          <div className="sh-bar-title">
            <strong>{chatTitle(chat)}</strong>
            <span className="sh-hint" title={workspace}>
              {folderName(workspace)}
            </span>
          </div>
          {buttons.map((entry) => (
            <Part key={entry.key} entry={entry} fallback={null}>
              <PanelButton entry={entry} chat={forSlots} />
            </Part>
          ))}
        </div>
        <Messages chat={forSlots} />
        <div className="sh-chat-foot">
          {overview.model === null && <NoModel piCommand={overview.piCommand} />}
          <Composer chatId={id} running={status === "running"} />
        </div>
      </div>
      {panels.length > 0 && <Panels panels={panels} chat={forSlots} />}
      {backgrounds.map((entry) => (
        <Part key={entry.key} entry={entry} fallback={null}>
          <entry.component chat={forSlots} panels={ownPanels(entry.owner)} />
        </Part>
      ))}
    </div>
  );
}
