/** `pithagoras-docs hook`: tells the plugin of Claude Code's own Read, Write and Edit. A fault never blocks one. */
import fs from "node:fs";
import path from "node:path";
import { agentFiles, dataFolder, hostFiles, innermost, NAME } from "../common/places.ts";
import { realPlace } from "../common/real-place.ts";
import type { Hooks } from "../pithagoras/src/protocol.ts";
import { EVENTS, type HookEvent, TOOLS } from "./hook-event.ts";

const readIfThere = <T>(file: string) =>
  fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, "utf8")) as T) : undefined;

/** The real path of the event's file, unless it is plain without a host that the plugin does not care. */
function fileOf(event: HookEvent, data: string): string | undefined {
  const written = event.tool_input?.file_path;
  if (!EVENTS.includes(event.hook_event_name) || typeof written !== "string") return;
  const hooks = readIfThere<Hooks>(agentFiles(data).hooks);
  if (!hooks?.tools.includes(TOOLS[event.tool_name])) return;
  const file = realPlace(path.resolve(event.cwd ?? ".", written));
  if (!hooks.suffixes.some((suffix) => file.toLowerCase().endsWith(suffix.toLowerCase()))) return;
  const host = readIfThere<{ folders: string[] }>(hostFiles(data).state);
  return host && !innermost(host.folders, file) ? undefined : file;
}

/** Gives false for arguments that need the full parser, which is slower to load than the rest is to run. */
export async function hook(args: string[]): Promise<boolean> {
  const [flag, value, ...rest] = args.length === 1 ? args[0].split(/=(.*)/s, 2) : args;
  if (args.length > 0 && (flag !== "--data" || value === undefined || rest.length > 0)) return false;
  await runHook(() => dataFolder(value));
  return true;
}

export async function runHook(dataFolder: () => string): Promise<void> {
  try {
    const event = JSON.parse(fs.readFileSync(0, "utf8")) as HookEvent;
    const data = dataFolder();
    const file = fileOf(event, data);
    if (file) await (await import("./hook-call.ts")).report(event, TOOLS[event.tool_name], file, data);
  } catch (error) {
    console.error(`${NAME} hook: ${(error as Error).message}`);
  }
}
