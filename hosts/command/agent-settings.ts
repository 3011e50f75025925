/** Where each agent keeps a project's MCP servers and hooks, and how ours are put among them. */
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { NAME } from "../common/places.ts";
import { EVENTS, TOOLS } from "./hook-event.ts";

/** A little more than a tool may wait. */
const TOOL_SECONDS = 3660;

export interface Setting {
  /** From the project's folder. */
  file: string;
  shown: string;
  /** The file's text with our part, in the place of an earlier one. Throws if the text cannot be understood. */
  apply(text: string): string;
}

type Json = Record<string, unknown>;
type HookGroup = { matcher?: string; hooks?: { type?: string; command?: unknown }[] };

const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const inShell = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
const withBreaksOf = (text: string, lines: string) => (text.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines);

function objectAt(parent: Json, key: string): Json {
  const value = (parent[key] ??= {});
  if (!isObject(value)) throw new Error(`its "${key}" is not an object`);
  return value;
}

/** The values that `after` has added or changed, each as deep down as it can be named. */
function differences(before: unknown, after: unknown, path: JSONPath = []): [JSONPath, unknown][] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (isObject(before) && isObject(after))
    return Object.keys(after).flatMap((key) => differences(before[key], after[key], [...path, key]));
  if (Array.isArray(before) && Array.isArray(after) && before.length <= after.length)
    return after.flatMap((value, index) => differences(before[index], value, [...path, index]));
  return [[path, after]];
}

/** As edits of the text, so that the other values stay as they are spelled. */
function inJson(file: string, change: (settings: Json) => void): Setting {
  function apply(text: string): string {
    if (!text.trim()) text = withBreaksOf(text, "{}\n");
    let settings: unknown;
    try {
      settings = JSON.parse(text);
    } catch (cause) {
      throw new Error("it is not plain JSON", { cause });
    }
    if (!isObject(settings)) throw new Error("it is not a JSON object");
    change(settings);
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
    return differences(JSON.parse(text), settings).reduce(
      (edited, [path, value]) => applyEdits(edited, modify(edited, path, value, { formattingOptions })),
      text,
    );
  }
  return { file, apply, shown: apply("").trimEnd() };
}

const serverInJson = (file: string, [command, ...args]: string[]) =>
  inJson(file, (settings) => Object.assign(objectAt(objectAt(settings, "mcpServers"), NAME), { command, args }));

const isOurHook = (command: unknown) =>
  typeof command === "string" &&
  new RegExp(String.raw`(${NAME}|/dist/command/bin\.cjs'?) hook( --data |$)`).test(command);

function addHooks(settings: Json, words: string[]): void {
  const command = words.map(inShell).join(" ");
  for (const event of EVENTS) {
    const groups = (objectAt(settings, "hooks")[event] ??= []) as HookGroup[];
    if (!Array.isArray(groups)) throw new Error(`its "${event}" is not a list`);
    const ours = groups.flatMap((group) => group?.hooks ?? []).find((hook) => isOurHook(hook?.command));
    if (ours) ours.command = command;
    else groups.push({ matcher: Object.keys(TOOLS).join("|"), hooks: [{ type: "command", command }] });
  }
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const VALUE = String.raw`${STRING}|\[(?:${STRING}|#.*$|[^\]"'#])*\]`;
const OUR_KEY = `["']?${NAME}["']?`;
/** Our table, up to the next. */
const OUR_TABLE = new RegExp(String.raw`^[ \t]*\[\s*mcp_servers\s*\.\s*${OUR_KEY}\s*\].*(?:\r?\n(?![ \t]*\[).*)*`, "m");
/** A table cannot be added to one that was written inline. */
const INLINE = new RegExp(String.raw`^[ \t]*(mcp_servers\s*=|(mcp_servers\s*\.\s*)?${OUR_KEY}\s*[=.])`, "m");

/** As text, so that comments and layout stay. JSON's strings and lists are TOML's too. */
function serverInToml(file: string, [command, ...args]: string[]): Setting {
  const values = { command: JSON.stringify(command), args: `[${args.map((arg) => JSON.stringify(arg)).join(", ")}]` };
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${value}`);
  const shown = [`[mcp_servers.${NAME}]`, ...lines, `tool_timeout_sec = ${TOOL_SECONDS}`].join("\n");
  const update = (table: string) =>
    Object.entries(values).reduce((updated, [key, value]) => {
      const pair = new RegExp(String.raw`^([ \t]*${key}\s*=\s*)(?:${VALUE})`, "m");
      if (pair.test(updated)) return updated.replace(pair, (_, start) => start + value);
      return updated.replace(/.*/, (header) => header + withBreaksOf(table, `\n${key} = ${value}`));
    }, table);
  function apply(text: string): string {
    if (OUR_TABLE.test(text)) return text.replace(OUR_TABLE, update);
    if (INLINE.test(text)) throw new Error("its MCP servers are written inline");
    const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    return text + withBreaksOf(text, `${gap}${shown}\n`);
  }
  return { file, shown, apply };
}

type Setup = (commands: { mcp: string[]; hook: string[] }) => { settings: Setting[]; next: string };

export const AGENTS: Record<string, Setup> = {
  claude: ({ mcp, hook }) => ({
    settings: [serverInJson(".mcp.json", mcp), inJson(".claude/settings.json", (json) => addHooks(json, hook))],
    next: `Start Claude Code in this folder, and approve the server "${NAME}".`,
  }),
  codex: ({ mcp }) => ({
    settings: [serverInToml(".codex/config.toml", mcp)],
    next: "Start Codex in this folder, and trust it: Codex reads a project's settings only then.",
  }),
  cursor: ({ mcp }) => ({
    settings: [serverInJson(".cursor/mcp.json", mcp)],
    next: `Open this folder in Cursor, and switch on the server "${NAME}" in its MCP settings.`,
  }),
};
