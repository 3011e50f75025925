// Which chat or outside agent a comment asks.
import type { Storage } from "../../api/portal";
import type { Threads } from "../../api/wire";
import { A_CHAT, ANY_AGENT, recipientKey, recipientOf } from "../../session/recipient";

/** In session storage: the chat that was on screen last in this tab. */
export const LAST_CHAT = "pithagoras-docs/chat";

const openedKey = (folder: string) => `pithagoras-docs/asked-in/${folder}`;

interface ChatContext {
  folder: string;
  /** The chat beside which the document is open. */
  beside?: string;
  /** The chat that made the thread's suggestion. The server asks no other. */
  suggester?: string;
  /** The chat that the thread has been talking to. */
  earlier?: string;
  /** The name of the outside agent that it has been talking to. */
  earlierAgent?: string;
  session: Storage;
  /** Who can be asked, as of now. */
  fetchAskable(): Promise<Threads["ask"] | undefined>;
  /** Opens a chat in the folder and gives its id. */
  open(workspace: string): Promise<string>;
}

/**
 * Nothing for a chat's own document, which the server sends to that chat. Nothing either when no chat
 * can be opened: the comment is kept all the same, and its thread says that it was not delivered.
 * Nothing also leaves the server to choose the outside agent that listens first.
 */
export async function chooseChat({
  folder,
  beside,
  suggester,
  earlier,
  earlierAgent,
  session,
  fetchAskable,
  open,
}: ChatContext): Promise<string | undefined> {
  if (beside && !session.get(recipientKey(folder))) return beside;
  const ask = await fetchAskable();
  if (!ask || ask.own) return beside;
  const recipient = recipientOf(session, folder, ask.agents, beside);
  if (recipient === ANY_AGENT) return ask.agents.find(({ name }) => name === earlierAgent)?.id;
  if (recipient !== A_CHAT) return recipient;
  if (beside) return beside;
  const known = [suggester, earlier, session.get(LAST_CHAT), session.get(openedKey(folder))];
  const found = known.find((id) => ask.chats.some((chat) => chat.id === id));
  if (found) return found;
  const opened = await open(ask.workspace).catch(() => undefined);
  if (opened) session.set(openedKey(folder), opened);
  return opened;
}
