/** Tells the plugin of the calls of pi's own tools that its manifest asks for. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { realPlace } from "../../common/real-place.ts";
import type { Connection } from "./connection.ts";
import type { Pi, PortalChat, ToolEvent } from "./portal.ts";
import type { HookedCall, Hooks } from "./protocol.ts";

const UNICODE_SPACES = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

function absolute(file: string, cwd: string): string {
  if (file.startsWith("file://")) return fileURLToPath(file);
  return path.resolve(cwd, file === "~" || file.startsWith("~/") ? homedir() + file.slice(1) : file);
}

/** The spellings that pi's `read` and `edit` try in turn, for the names that macOS makes. */
function spellings(file: string): string[] {
  const forms = [file, file.normalize("NFD")];
  const curly = forms.map((form) => form.replaceAll("'", "\u2019"));
  return [file, file.replace(/ ([AP]M\.)/gi, "\u202f$1"), ...forms.slice(1), ...curly];
}

/**
 * The files that a call may be about. pi 1.11 takes the path as written; earlier ones drop a leading `@` and make
 * Unicode spaces plain. An extension is not told which one runs, so a change is checked against both.
 */
function targets(tool: string, written: string, cwd: string): string[] {
  const plain = (file: string) => file.replace(UNICODE_SPACES, " ");
  const readings = [plain(written.replace(/^@/, "")), written].map((file) => {
    const literal = absolute(file, cwd);
    if (tool === "write") return literal;
    return [literal, absolute(plain(file), cwd)].flatMap(spellings).find(existsSync) ?? literal;
  });
  return [...new Set(tool === "read" ? readings.filter(existsSync).slice(-1) : readings)];
}

function linesOf({ input, details }: ToolEvent): Pick<HookedCall, "fromLine" | "lineCount"> {
  const lines = (value: unknown) => (typeof value === "number" && value >= 0 ? Math.trunc(Math.min(value, 1e9)) : null);
  const given = details?.truncation?.truncated ? details.truncation.outputLines : input?.limit;
  return { fromLine: lines(input?.offset), lineCount: lines(given) };
}

export function registerHooks(pi: Pi, chat: PortalChat, hooks: Hooks, plugin: Connection): void {
  if (hooks.tools.length === 0) return;
  const suffixes = hooks.suffixes.map((suffix) => suffix.toLowerCase());

  function hook(name: "tool_call" | "tool_result", tell: (call: HookedCall, event: ToolEvent) => Promise<unknown>) {
    pi.on(name, async (event, context) => {
      // pi blocks a call whose hook throws, and a fault of ours must not keep the agent from writing.
      try {
        const written = event.input?.path;
        if (plugin.stopping || !hooks.tools.includes(event.toolName) || typeof written !== "string") return;
        for (const file of new Set(targets(event.toolName, written, context?.cwd ?? chat.workspace).map(realPlace))) {
          if (!suffixes.some((suffix) => file.toLowerCase().endsWith(suffix))) continue;
          const call = { chat: chat.id, tool: event.toolName, callId: event.toolCallId, path: file };
          const verdict = await tell({ ...call, ...linesOf(event) }, event);
          if (verdict) return verdict;
        }
      } catch (error) {
        plugin.report(`The ${name} hook`, error);
      }
    });
  }

  hook("tool_call", async (call) => {
    const { value } = await plugin.call({ type: "toolCall", ...call });
    return value.kind === "block" ? { block: true, reason: value.reason } : undefined;
  });
  hook("tool_result", async (call, event) => {
    await plugin.call({ type: "toolResult", call, isError: Boolean(event.isError) });
  });
}
