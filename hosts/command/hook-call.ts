/** Passes one event of the hook to the plugin, and its verdict back. */
import type { OwnToolCall } from "../common/agent-calls.ts";
import type { Change } from "../pithagoras/src/protocol.ts";
import type { HookEvent } from "./hook-event.ts";
import { link } from "./link.ts";

/** As Claude Code names itself to an MCP server. */
const AGENT = "claude-code";
/** A host that hangs must not hold the agent up. */
const LIMIT_MS = 20_000;

function changeOf({ content, old_string, new_string, replace_all }: HookEvent["tool_input"]): Change | null {
  if (typeof content === "string") return { kind: "write", content };
  if (typeof old_string !== "string" || typeof new_string !== "string") return null;
  return { kind: "edit", old: old_string, new: new_string, all: replace_all === true };
}

/** The lines that a Read gave, or else those that it asked for. */
function linesOf({ tool_input, tool_response }: HookEvent): Pick<OwnToolCall, "fromLine" | "lineCount"> {
  const lines = (value: unknown) => (typeof value === "number" && value >= 1 ? Math.trunc(Math.min(value, 1e9)) : null);
  const { startLine = tool_input.offset, numLines = tool_input.limit, totalLines } = tool_response?.file ?? {};
  return { fromLine: lines(startLine), lineCount: numLines === totalLines ? null : lines(numLines) };
}

export async function report(event: HookEvent, tool: string, file: string, data: string): Promise<void> {
  setTimeout(() => process.exit(0), LIMIT_MS).unref();
  const { plugin } = await link({ data, path: file, within: true, adds: false });
  try {
    await plugin.call("join", { name: AGENT, session: String(event.session_id ?? ""), hook: true });
    const call = { tool, callId: String(event.tool_use_id ?? ""), path: file, ...linesOf(event) };
    if (event.hook_event_name !== "PreToolUse") {
      return await plugin.call("after", { call, isError: event.hook_event_name !== "PostToolUse" });
    }
    const verdict = await plugin.call("before", { call, change: changeOf(event.tool_input) });
    // An "allow" would skip the person's own permissions.
    if (verdict.kind !== "block") return;
    const decision = { permissionDecision: "deny", permissionDecisionReason: verdict.reason };
    console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } }));
  } finally {
    plugin.close();
  }
}
