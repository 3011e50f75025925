// The agent's calls that write a document, as the chat's feed shows them.
import { useState } from "react";
import type { Feed, ToolCall } from "../../api/portal";
import { usePortal } from "../../ui/services";
import { editedDocument } from "./draft";

export const PANEL = "documents";

/** What the panel is opened with. Conversations and other extensions may pass anything, so each field is checked. */
interface PanelParams {
  folder?: string;
  /** An id, or from a call also a file name. */
  doc?: string;
  /** The id of the call to draw. */
  writing?: string;
  /** The threads that a finished call is about. */
  threads?: string[];
  /** The run to review. */
  run?: string;
}

export function panelParams(given: unknown): PanelParams {
  const { folder, doc, writing, threads, run } = (given ?? {}) as Record<string, unknown>;
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  const ids = Array.isArray(threads) ? threads.flatMap((id) => text(id) ?? []) : undefined;
  return { folder: text(folder), doc: text(doc), writing: text(writing), threads: ids, run: text(run) };
}

/** Once the run is over, a call that is still open never ends. */
export const isOver = (feed: Feed) =>
  feed.status === "error" || feed.status === "interrupted" || (!feed.running && !feed.loading);

/** The newest open call that the panel can show. An edit can be shown once it has named its document. */
export function callToFollow(feed: Feed): PanelParams | null {
  if (isOver(feed)) return null;
  for (const { name, callId: writing, input } of [...feed.calls].reverse()) {
    if (!writing) continue;
    if (name === "doc_create") return { writing };
    const doc = name === "doc_edit" && editedDocument(input);
    if (doc) return { doc, writing };
  }
  return null;
}

type Progress = ToolCall["status"] | "stopped";

interface Followed {
  progress: Progress;
  input: ToolCall["input"];
  call?: ToolCall;
}

const NO_INPUT = {};

export const isInProgress = (progress: Progress) => progress === "writing" || progress === "running";

/** A call from its first word to its end, across the moment in which the feed does not have it. */
export function useCall(chat: string, callId: string): Followed {
  const now = usePortal().chats.use(
    chat,
    (feed) => ({ call: feed.call(callId), over: isOver(feed) }),
    (one, other) =>
      one.over === other.over && one.call?.status === other.call?.status && one.call?.input === other.call?.input,
  );
  const [last, setLast] = useState(now);
  const call = now.call ?? last.call;
  // A stopped call stays stopped when a later run starts.
  const over = now.over || last.over;
  if (over !== last.over || call?.input !== last.call?.input || call?.status !== last.call?.status) {
    setLast({ call, over });
  }
  const status = call?.status ?? "writing";
  return { progress: over && isInProgress(status) ? "stopped" : status, input: call?.input ?? NO_INPUT, call };
}
