import type { Extensions } from "../extensions.ts";
import type { HostParts } from "../server-part.ts";
import { PI_SCRIPT } from "../pi.ts";
import type { Overview } from "../protocol.ts";
import type { State } from "../state.ts";

export type Parts = HostParts & { state: State; extensions: Extensions; later: boolean; background: boolean };

export function overviewOf({ folders, chats, extensions, agents, later, background }: Parts): Overview {
  const lists = { folders: folders.list(), chats: chats.list(), extensions: extensions.list() };
  return { ...lists, later, background, model: agents.model, piCommand: PI_SCRIPT && `node "${PI_SCRIPT}"` };
}
