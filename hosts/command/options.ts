/** The command line. It needs no npm package, so `npm start` can read it before anything is built. */
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { dataFolder, NAME } from "../common/places.ts";

export const DEFAULT_PORT = 4870;

const COMMON = `  --data <dir>     Where histories, comments and chats are kept, or a portal's data folder
                   (default: ${NAME} in $XDG_DATA_HOME, else in ~/.local/share)
  --help           This text`;

const COMMANDS = {
  host: {
    flags: ["port", "package", "later", "no-open", "background"],
    most: Infinity,
    usage: `Opens Markdown files in Documents, in your browser and for this computer only.

Usage: ${NAME} [<folder or file>...] [options]
       ${NAME} connect <claude|codex|cursor>   Sets up that agent in this project
       ${NAME} mcp [<folder>]                  Serves the agent's tools over MCP
       ${NAME} hook                            Claude Code's hook
       ${NAME} export <file.md>                Makes a Word file
       ${NAME} import <file.docx>              Takes one in

  <folder>         Its documents are the Markdown files in <folder>/documents, or all of its Markdown
                   if it has no such directory (default: the current one). Folders are remembered
  --port N         The port on 127.0.0.1 (default ${DEFAULT_PORT}; 0 takes a free one)
  --no-open        Only print the address
  --package <dir>  The built package to load (default: this one)
  --later          Offer the page the members that later Pithagoras portals have`,
  },
  mcp: {
    flags: [],
    most: 1,
    usage: `Serves the agent's tools for one folder, over MCP on standard input and output.

Usage: ${NAME} mcp [<folder>] [options]

  <folder>         Default: the current one`,
  },
  connect: {
    flags: ["yes"],
    most: 1,
    usage: `Shows the settings that connect an agent to the current folder, and writes them after a yes.

Usage: ${NAME} connect <claude|codex|cursor> [options]

  --yes            Write without asking`,
  },
  hook: {
    flags: [],
    most: 0,
    usage: `Claude Code's hook around its own Read, Write and Edit. It reads the event from standard input.
\`${NAME} connect claude\` sets it up.

Usage: ${NAME} hook [options]
`,
  },
  export: {
    flags: ["output", "no-comments", "since", "author"],
    most: 2,
    usage: `Makes a Word file of a document, with its comments and suggestions.

Usage: ${NAME} export <file.md> [<file.docx>] [options]

  <file.docx>      Or --output. Default: beside the document, unless that name is taken
  --no-comments    Leave out comments and suggestions
  --since N        Show what changed since that revision as tracked changes
  --author <name>  Your name on your comments and changes`,
  },
  import: {
    flags: ["dry"],
    most: 2,
    usage: `Takes in a Word file: as comments and suggestions on the document that it came from, or as a new document.

Usage: ${NAME} import <file.docx> [<file.md or folder>] [options]

  <file.md>        The document that it came from (default: the one of the same name beside it,
                   or else the one in the current folder that it was exported from)
  <folder>         Where it becomes a new document (default, without such a document: the current one)
  --dry            Only count what it would bring to the document`,
  },
};

const FLAGS = {
  data: { type: "string" },
  help: { type: "boolean", short: "h" },
  port: { type: "string" },
  package: { type: "string" },
  later: { type: "boolean" },
  "no-open": { type: "boolean" },
  // For the host that another command starts.
  background: { type: "boolean" },
  yes: { type: "boolean", short: "y" },
  output: { type: "string", short: "o" },
  "no-comments": { type: "boolean" },
  since: { type: "string" },
  author: { type: "string" },
  dry: { type: "boolean" },
} as const;

type Command = keyof typeof COMMANDS;
export type Given = ReturnType<typeof parseSubcommand>;
export type HostOptions = ReturnType<typeof parseHostOptions>;

export const isSubcommand = (name = ""): name is Exclude<Command, "host"> =>
  name !== "host" && Object.hasOwn(COMMANDS, name);

export const usageOf = (command: Command) => `${COMMANDS[command].usage}\n${COMMON}`;

export function parseSubcommand(command: Command, args: string[]) {
  const { flags, most } = COMMANDS[command];
  const allowed = Object.entries(FLAGS).filter(([flag]) => ["data", "help", ...flags].includes(flag));
  let parsed;
  try {
    parsed = parseArgs({ args, allowPositionals: true, options: Object.fromEntries(allowed) as typeof FLAGS });
    if (parsed.positionals.length > most) throw new Error(`'${parsed.positionals[most]}' is one argument too many`);
  } catch (cause) {
    // Node goes on with advice about its own parser.
    const [problem] = (cause as Error).message.split(/\.\s/);
    const help = command === "host" ? `${NAME} --help` : `${NAME} ${command} --help`;
    throw new Error(`${problem}. \`${help}\` lists the options.`, { cause });
  }
  const { values, positionals } = parsed;
  return { ...values, positionals, data: dataFolder(values.data), namesData: values.data !== undefined };
}

/** The real path of something that has to be there. */
export function existing(given: string, kind?: "folder" | "file"): string {
  const place = path.resolve(given);
  const stat = fs.existsSync(place) && fs.statSync(place);
  if (!stat) throw new Error(`There is no ${kind ?? (path.extname(place) ? "file" : "folder")} ${place}`);
  if (kind === "folder" && !stat.isDirectory()) throw new Error(`${place} is a file, not a folder`);
  if (kind === "file" && !stat.isFile()) throw new Error(`${place} is not a file`);
  return fs.realpathSync(place);
}

export function parseHostOptions(args: string[]) {
  const { port, positionals, data, help, later = false, background = false, ...rest } = parseSubcommand("host", args);
  if (port !== undefined && (!/^\d+$/.test(port) || Number(port) > 65535))
    throw new Error(`--port takes a number from 0 to 65535, not "${port}"`);
  return {
    paths: positionals.map((given) => existing(given)),
    port: port === undefined ? undefined : Number(port),
    package: rest.package === undefined ? undefined : existing(rest.package, "folder"),
    browser: !rest["no-open"],
    data,
    later,
    background,
    help,
  };
}
