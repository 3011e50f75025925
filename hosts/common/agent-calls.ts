/** What a program on this machine can ask of the plugin, through its socket. `open` comes first. */
import type { Change, HookedCall, Method, Tool, ToolAnswer, Verdict } from "../pithagoras/src/protocol.ts";

export type OwnToolCall = Omit<HookedCall, "chat">;

export interface RouteCall {
  method: Method;
  /** As in the manifest, after the folder's part: `/documents/:id`. */
  path: string;
  params?: Record<string, string>;
  query?: Record<string, string>;
  /** In base64, as the answer's is. */
  body?: string;
}

export interface AgentCalls {
  /** Ties the connection to a folder: this one, or with `within` the innermost that holds this path. */
  open(params: { path: string; within?: boolean }): { folder: string; tools: Tool[] };
  /** Says which agent this is. The same name and session give the same agent, also after a restart. */
  join(params: { name: string; session: string; hook?: boolean }): Promise<void>;
  tool(params: { name: string; args: unknown }, signal: AbortSignal): Promise<ToolAnswer>;
  /** Before one of the agent's own tools runs on a file. */
  before(params: { call: OwnToolCall; change: Change | null }): Promise<Verdict>;
  after(params: { call: OwnToolCall; isError: boolean }): Promise<void>;
  route(params: RouteCall): Promise<{ status: number; body: string }>;
}
