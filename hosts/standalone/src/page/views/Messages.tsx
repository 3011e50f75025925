import { Bell, Check, CircleAlert, CircleSlash, Sparkles } from "lucide-react";
import { memo, useEffect, useRef } from "react";
import type { Chat } from "../../../../../web-client/src/api/portal.ts";
import type { CallItem, Item } from "../../protocol.ts";
import { toolCallOf, useFeed } from "../portal/feed.ts";
import { ownPanels } from "../portal/panels.ts";
import { useEntries } from "../portal/slots.ts";
import { language } from "../settings.ts";
import { useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { ErrorBanner } from "../ui/frames.tsx";
import { Answer } from "../ui/Markdown.tsx";
import { Part } from "./Part.tsx";
import { Unsent, Waiting } from "./Pending.tsx";
import { Untrusted } from "./Untrusted.tsx";

/** How near the end the reader must be for new messages to scroll into view. */
const AT_END_PX = 60;
const SUMMARY_CHARACTERS = 120;

const isPending = ({ kind }: Item) => kind === "waiting" || kind === "unsent";

function PlainCard({ item: { name, status, input, output }, live }: { item: CallItem; live: boolean }) {
  const subject = [input.title, input.path, input.command, input.query].find((value) => typeof value === "string");
  const ended = { done: <Check aria-label={t("Finished")} />, error: <CircleAlert aria-label={t("Failed")} /> };
  const open = live ? <i className="sh-pulse" /> : <CircleSlash aria-label={t("Not finished")} />;
  return (
    <details className="sh-call" data-status={status}>
      <summary>
        <code>{name}</code>
        <span>{subject?.slice(0, SUMMARY_CHARACTERS)}</span>
        {status === "done" || status === "error" ? ended[status] : open}
      </summary>
      <pre>{JSON.stringify(input, null, 2)}</pre>
      {output && <pre>{output}</pre>}
    </details>
  );
}

function Call({ item, chat, live }: { item: CallItem; chat: Chat; live: boolean }) {
  const entry = useEntries("chat.tool").find(({ tool }) => tool === item.name);
  const card = <PlainCard item={item} live={live} />;
  if (!entry) return card;
  return (
    <Part entry={entry} fallback={card}>
      <entry.component chat={chat} panels={ownPanels(entry.owner)} call={toolCallOf(item)} card={card} />
    </Part>
  );
}

const Message = memo(function Message({ item, chat, live }: { item: Item; chat: Chat; live: boolean }) {
  useStore(language);
  switch (item.kind) {
    case "call":
      return <Call item={item} chat={chat} live={live} />;
    case "user":
      return <p className="sh-said">{item.text}</p>;
    case "waiting":
      return <Waiting text={item.text} />;
    case "unsent":
      return <Unsent text={item.text} route={`/sessions/${chat.id}/unsent/${item.id}`} />;
    case "untrusted":
      return <Untrusted folder={chat.workspace} file={item.text} />;
    case "answer":
      return <Answer>{item.text}</Answer>;
    case "error":
      return <ErrorBanner>{item.text}</ErrorBanner>;
    case "notice":
      return (
        // It is written for the agent, and can be long.
        <details className="sh-notice">
          <summary>
            <span>{item.text.split("\n", 1)}</span>
            <Bell />
          </summary>
          <p>{item.text}</p>
        </details>
      );
  }
});

function useKeptAtEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = scroller.current!;
    let atEnd = true;
    let lastTop = 0;
    // Only scrolling up lets go: growing content also moves the end away.
    element.onscroll = () => {
      const near = element.scrollHeight - element.scrollTop - element.clientHeight < AT_END_PX;
      atEnd = near || (atEnd && element.scrollTop >= lastTop);
      lastTop = element.scrollTop;
    };
    const observer = new ResizeObserver(() => atEnd && element.scrollTo({ top: element.scrollHeight }));
    observer.observe(element.firstElementChild!);
    return () => observer.disconnect();
  }, []);
  return scroller;
}

export function Messages({ chat }: { chat: Chat }) {
  const { items, running, loading, status, calls } = useFeed(chat.id);
  const scroller = useKeptAtEnd();
  const said = items.filter((item) => !isPending(item));
  const isLive = (item: Item) =>
    running && item.kind === "call" && (item === said.at(-1) || calls.includes(toolCallOf(item)));
  const show = (item: Item) => <Message key={item.id} item={item} chat={chat} live={isLive(item)} />;
  return (
    <div className="sh-messages" ref={scroller} role="log" aria-label={t("Conversation")} tabIndex={0}>
      <div>
        {!loading && !running && items.length === 0 && (
          <div className="sh-welcome">
            <Sparkles />
            <strong>{t("What shall we write?")}</strong>
            <p>{t("The agent works in this chat's folder. It can read and change files there, and run commands.")}</p>
          </div>
        )}
        {said.map(show)}
        {running && (
          <p className="sh-progress">
            <i className="sh-pulse" />
            {t("Working")}
          </p>
        )}
        {status === "interrupted" && <p className="sh-progress">{t("The run was cut short.")}</p>}
        {items.filter(isPending).map(show)}
      </div>
    </div>
  );
}
