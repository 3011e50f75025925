// `portal.chats`: what is going on in the chat on screen.
import { useRef, useSyncExternalStore } from "react";
import type { Feed, ToolCall } from "../../../../../web-client/src/api/portal.ts";
import type { CallItem, Chat, ChatStatus, Item } from "../../protocol.ts";
import { Store } from "../store.ts";

type Shown = Feed & { chatId?: string; items: Item[] };

const toolCalls = new WeakMap<CallItem, ToolCall>();

/** A call as extensions see it: the same object until the call changes. */
export function toolCallOf(item: CallItem): ToolCall {
  const { name, callId, status, input, output, details } = item;
  const call = toolCalls.get(item) ?? { name, callId, status, input, output, details };
  toolCalls.set(item, call);
  return call;
}

function feedOf(chatId: string | undefined, status: ChatStatus, items?: Item[]): Shown {
  const all = (items ?? []).flatMap((item) => (item.kind === "call" && !item.absent ? [toolCallOf(item)] : []));
  return {
    chatId,
    items: items ?? [],
    calls: all.filter((call) => call.status === "writing" || call.status === "running"),
    call: (callId) => all.filter((call) => call.callId === callId).at(-1),
    running: status === "running",
    loading: !items,
    status,
  };
}

const NO_FEED = feedOf(undefined, "idle");
const shown = new Store(NO_FEED);
const feedFor = (chatId: string) => (shown.value.chatId === chatId ? shown.value : NO_FEED);

export function openFeed(chat: Chat | undefined) {
  const { chatId, status, items, loading } = shown.value;
  if (!chat) shown.set(NO_FEED);
  else if (chat.id !== chatId) shown.set(feedOf(chat.id, chat.status));
  else if (chat.status !== status) shown.set(feedOf(chatId, chat.status, loading ? undefined : items));
}

export function showItems(items: Item[]) {
  shown.set(feedOf(shown.value.chatId, shown.value.status, items));
}

export function showItem(item: Item) {
  const { items } = shown.value;
  const known = items.some(({ id }) => id === item.id);
  showItems(known ? items.map((each) => (each.id === item.id ? item : each)) : [...items, item]);
}

export function removeItem(id: string) {
  showItems(shown.value.items.filter((item) => item.id !== id));
}

function sameOneLevelDeep(a: unknown, b: unknown) {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length && entries.every(([key, value]) => Object.is(value, Reflect.get(b, key)))
  );
}

export function useFeed<Picked = Shown>(
  chatId: string,
  pick: (feed: Shown) => Picked = (feed) => feed as Picked,
  same: (a: Picked, b: Picked) => boolean = sameOneLevelDeep,
): Picked {
  const last = useRef<{ feed: Shown; pick: unknown; picked: Picked }>();
  return useSyncExternalStore(shown.subscribe, () => {
    const feed = feedFor(chatId);
    const before = last.current;
    if (before?.feed === feed && before.pick === pick) return before.picked;
    const fresh = pick(feed);
    const picked = before && same(before.picked, fresh) ? before.picked : fresh;
    last.current = { feed, pick, picked };
    return picked;
  });
}

export const onFeed = (chatId: string, listener: (feed: Feed) => void) =>
  shown.subscribe(() => listener(feedFor(chatId)));
