// Keeps the folders, chats and extensions current. Like the portal, the page holds a stream only for an open chat:
// a browser has six connections for all its tabs, and extensions need some.
import type { ChatEvent, Overview } from "../protocol.ts";
import { chatIn, currentPath } from "./address.ts";
import { json, signedOut } from "./api.ts";
import { openFeed, removeItem, showItem, showItems } from "./portal/feed.ts";
import { Store } from "./store.ts";

const POLL_MS = 1500;

export const overview = new Store<Overview | undefined>(undefined);
export const unreachable = new Store(false);

let stream: { chatId: string; source: EventSource } | undefined;
let asked = 0;
let present = false;

function take(next: Overview) {
  unreachable.set(false);
  if (JSON.stringify(next) !== JSON.stringify(overview.value)) overview.set(next);
}

export async function refresh() {
  const turn = ++asked;
  try {
    const next = await json<Overview>("/api/host/overview");
    if (turn === asked) take(next);
  } catch {
    unreachable.set(true);
  }
}

/** Makes a change, and returns once the page knows its outcome. */
export async function change<Answer>(method: string, route: string, body: object = {}) {
  try {
    return await json<Answer>(`/api${route}`, { method, body: JSON.stringify(body) });
  } finally {
    await refresh();
  }
}

function listen(chatId: string) {
  const source = new EventSource(`/api/sessions/${chatId}/events`);
  source.onmessage = (message: MessageEvent<string>) => {
    const event = JSON.parse(message.data) as ChatEvent;
    if (event.type === "overview") {
      asked++;
      take(event.overview);
    } else if (event.type === "items") showItems(event.items);
    else if (event.type === "removed") removeItem(event.id);
    else showItem(event.item);
  };
  return { chatId, source };
}

function followChat() {
  const wanted = signedOut.value ? undefined : chatIn(currentPath.value);
  const known = overview.value?.chats.find(({ id }) => id === wanted);
  const chatId = document.hidden ? undefined : known?.id;
  openFeed(known);
  if (stream?.chatId === chatId && stream?.source.readyState !== EventSource.CLOSED) return;
  stream?.source.close();
  stream = chatId === undefined ? undefined : listen(chatId);
}

/** A host in the background ends without a page. One tab holds a stream for all, since a hidden one does not poll. */
function stayPresent() {
  if (present || !overview.value?.background) return;
  present = true;
  void navigator.locks.request("presence", () => new Promise(() => new EventSource("/api/host/presence")));
}

export function followOverview() {
  const poll = async () => {
    if (!overview.value || (!document.hidden && stream?.source.readyState !== EventSource.OPEN)) await refresh();
    followChat();
    if (!signedOut.value) setTimeout(() => void poll(), POLL_MS);
  };
  overview.subscribe(followChat);
  overview.subscribe(stayPresent);
  currentPath.subscribe(followChat);
  document.addEventListener("visibilitychange", followChat);
  void poll();
}
