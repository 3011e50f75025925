/** Tells the plugin of the calls of pi's own tools that its manifest asks for. */
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Connection } from "./connection.ts";
import { codeOf } from "./errors.ts";
import type { Pi, PortalChat, ToolEvent } from "./portal.ts";
import type { HookedCall, Hooks } from "./protocol.ts";

const UNICODE_SPACES = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

/** The path that pi makes of what the model wrote. */
function asPiReadsIt(written: string, cwd: string): string {
  const plain = written.replace(/^@/, "").replace(UNICODE_SPACES, " ");
  if (plain.startsWith("file://")) return fileURLToPath(plain);
  return path.resolve(cwd, plain === "~" || plain.startsWith("~/") ? homedir() + plain.slice(1) : plain);
}

/** Where a write to `file` would land. The file and its folders need not exist yet. */
function realPlace(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    // With any other cause, such as a loop of links, pi's own write fails too.
    if (codeOf(error) !== "ENOENT") return file;
    const folder = realPlace(path.dirname(file));
    const place = path.join(folder, path.basename(file));
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPlace(path.resolve(folder, readlinkSync(place))) : place;
  }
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
        const file = realPlace(asPiReadsIt(written, context?.cwd ?? chat.workspace));
        if (!suffixes.some((suffix) => file.toLowerCase().endsWith(suffix))) return;
        const call = { chat: chat.id, tool: event.toolName, callId: event.toolCallId, path: file };
        return await tell({ ...call, ...linesOf(event) }, event);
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
