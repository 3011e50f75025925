// What the host's server tells its own page.

/** The title of a chat until its first message. */
export const UNTITLED = "New chat";

export type ChatStatus = "idle" | "running" | "error" | "interrupted";
export type Chat = { id: string; title: string; workspace: string; status: ChatStatus };

export type CallItem = {
  kind: "call";
  id: string;
  callId: string;
  name: string;
  status: "writing" | "running" | "done" | "error";
  input: Record<string, unknown>;
  output?: string;
  details?: unknown;
  /** Left out of the extensions' feed: between being written and running, or abandoned by an earlier run. */
  absent?: boolean;
};
/**
 * `waiting` is a message that pi has not taken up yet, and `unsent` one that it never will.
 * `untrusted` says that the folder's own pi resources were left out; its text is the path of pi's trust file.
 */
type TextItem = {
  kind: "user" | "waiting" | "unsent" | "answer" | "notice" | "error" | "untrusted";
  id: string;
  text: string;
};
export type Item = CallItem | TextItem;

export type Extension = {
  path: string;
  name: string;
  version?: string;
  description?: string;
  enabled: boolean;
  /** Whether its server part is running. */
  running: boolean;
  /** An earlier package of the same name is switched on, so this one does nothing. */
  shadowed: boolean;
  client?: string;
  style?: string;
  error?: string;
};

export type Overview = {
  folders: string[];
  chats: Chat[];
  extensions: Extension[];
  later: boolean;
  /** The agent's model: absent until pi has been asked, null when none is set up. */
  model?: string | null;
  /** The command that starts the host's pi. Absent if none is installed. */
  piCommand?: string;
  /** The host ends when no agent and no page uses it. */
  background: boolean;
};

export type ChatEvent =
  | { type: "overview"; overview: Overview }
  | { type: "items"; items: Item[] }
  | { type: "item"; item: Item }
  | { type: "removed"; id: string };
