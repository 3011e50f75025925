// Whom the person has chosen to ask in a folder, while an outside agent is connected to it.
import type { Storage } from "../api/portal";
import type { Agent } from "../api/wire";

/** A chat of the portal. */
export const A_CHAT = "chat";
/** Whichever outside agent listens first. */
export const ANY_AGENT = "agents";

/** In session storage: one of those two, or an agent's id. */
export const recipientKey = (folder: string) => `pithagoras-docs/recipient/${folder}`;

/** The choice, as far as it still holds. Without one it is the chat beside the document, or else any agent. */
export function recipientOf(session: Storage, folder: string, agents: readonly Agent[], beside?: string): string {
  if (agents.length === 0) return A_CHAT;
  const chosen = session.get(recipientKey(folder));
  const holds = chosen === A_CHAT || chosen === ANY_AGENT || agents.some(({ id }) => id === chosen);
  return holds ? chosen! : beside ? A_CHAT : ANY_AGENT;
}
