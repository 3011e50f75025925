/** What is used of `PreToolUseHookInput` and `PostToolUseHookInput` in `@anthropic-ai/claude-agent-sdk`. */
export interface HookEvent {
  hook_event_name: string;
  session_id?: string;
  cwd?: string;
  tool_name: string;
  tool_use_id?: string;
  tool_input: {
    file_path?: unknown;
    content?: unknown;
    old_string?: unknown;
    new_string?: unknown;
    replace_all?: unknown;
    offset?: unknown;
    limit?: unknown;
  };
  tool_response?: { type?: string; file?: { startLine?: unknown; numLines?: unknown; totalLines?: unknown } };
}

export const EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure"];
/** Claude Code's tools, with the names of pi's that do the same. */
export const TOOLS: Record<string, string> = { Read: "read", Write: "write", Edit: "edit", MultiEdit: "edit" };
