/** The parts of the portal's and pi's interfaces that the server uses. Neither lends its types to an extension. */
import type { RequestHandler, Router } from "express";
import type { Executor, Facts, Identity } from "./protocol.ts";

export interface FileOptions {
  direct?: boolean;
  alone?: boolean;
  likeParent?: boolean;
  chats?: string[];
  expect?: Identity;
  head?: number;
  create?: boolean;
  expected?: number;
}

interface ListedEntry {
  name: string;
  type: "dir" | "file" | "link";
  link?: boolean;
  size: number;
  mtime: number;
}

export interface Files {
  folder(base: string, rel: string, options: FileOptions): string;
  identity(base: string, rel: string, options: FileOptions): Identity;
  list(base: string, rel: string, options: FileOptions): { entries: ListedEntry[]; truncated: boolean };
  readBytes(base: string, rel: string, options: FileOptions): Facts & { bytes: Uint8Array };
  open(base: string, rel: string, options: FileOptions): Facts & { fd: number };
  write(base: string, rel: string, content: Uint8Array, options: FileOptions): Facts;
  renameFile(base: string, rel: string, name: string, options: FileOptions): string;
  removeFile(base: string, rel: string, options: FileOptions): void;
  makeFolder(base: string, rel: string, name: string, options: FileOptions): string;
  sweepTemp(base: string, rel: string, options: FileOptions): string[];
}

export interface PortalChat {
  id: string;
  title: string;
  workspace: string;
}

export interface Portal {
  extension: string;
  executor: Executor;
  /** Only the standalone host has it. */
  standalone?: { origin: string };
  log(line: string): void;
  dataDir(): string;
  router: Router;
  http: { raw(options: { type: string | (() => boolean); limit: number }): RequestHandler };
  sandbox: { on(): boolean };
  files: Files;
  folders: { list(): { path: string }[] };
  chats: {
    get(id: string): PortalChat | undefined;
    list(): PortalChat[];
    folder(id: string): string;
    inFolder(folder: string): PortalChat[];
    extend(factory: (pi: Pi, chat: PortalChat) => void): void;
    tell(id: string, data: unknown): Promise<boolean>;
  };
}

export interface ToolEvent {
  toolName: string;
  toolCallId: string;
  input?: { path?: unknown; offset?: unknown; limit?: unknown };
  details?: { truncation?: { truncated?: boolean; outputLines?: unknown } };
  isError?: boolean;
}

export interface PiMessage {
  role?: string;
  stopReason?: string;
  customType?: string;
  content?: unknown;
  details?: unknown;
}

export interface PiContext {
  cwd?: string;
  isIdle(): boolean;
}

export interface Pi {
  registerTool(definition: object): void;
  on(event: "tool_call" | "tool_result", handler: (event: ToolEvent, context?: PiContext) => unknown): void;
  on(event: "agent_end", handler: (event: { messages?: PiMessage[] }, context?: PiContext) => void): void;
  on(
    event: "before_agent_start",
    handler: (event: { prompt?: string }) => Promise<{ message: object } | undefined>,
  ): void;
  on(event: "agent_start" | "session_shutdown", handler: () => void): void;
  sendMessage(message: object, options: { deliverAs: "followUp"; triggerTurn: boolean }): void;
  events: { on(channel: string, handler: (payload: unknown) => void): () => void };
}
