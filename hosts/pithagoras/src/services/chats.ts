/** The portal's chats, with their real folders. */
import { codeOf } from "../errors.ts";
import type { Portal } from "../portal.ts";
import type { Chat, Served } from "../protocol.ts";
import type { TimeSlices } from "./time-slices.ts";

export async function listedChats(portal: Portal, slices: TimeSlices): Promise<Served> {
  // Each `chats.folder` goes to the disk, and most chats share their workspace with others.
  const folders = new Map<string, string | null>();
  const chats: Chat[] = [];
  for (const { id, title, workspace } of portal.chats.list()) {
    if (!folders.has(workspace)) {
      if (slices.isSpent()) await slices.next(false);
      try {
        folders.set(workspace, portal.chats.folder(id));
      } catch (error) {
        // Any other error is this chat's own: it was deleted while we waited.
        if (codeOf(error) !== "missing") continue;
        folders.set(workspace, null);
      }
    }
    chats.push({ id, title: title ?? "", folder: folders.get(workspace) ?? null });
  }
  return { chats };
}

export function chatById(portal: Portal, id: string): Chat | null {
  let folder = null;
  try {
    folder = portal.chats.folder(id);
  } catch (error) {
    if (codeOf(error) !== "missing") return null;
  }
  return { id, title: portal.chats.get(id)?.title ?? "", folder };
}
