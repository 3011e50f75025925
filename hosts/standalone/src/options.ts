// The command line of `npm start`. It needs no npm package, so it can be read before anything is built.
import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "./errors.ts";
import { realFolder } from "./folders.ts";

const DEFAULT_PORT = 4870;

export const USAGE = `Runs Documents in a small portal of its own, for this computer only.

Usage: npm start [-- <folder>... <options>]

  <folder>         A folder to work in. Its documents are the Markdown files in <folder>/documents,
                   or all of its Markdown if it has no such directory.
                   Without a folder, a copy of the sample documents. Folders are remembered.
  --port N         The port on 127.0.0.1 (default ${DEFAULT_PORT}; 0 takes a free one)
  --data <dir>     Where histories, comments and chats are kept
                   (default: pithagoras-docs in $XDG_DATA_HOME, else in ~/.local/share)
  --package <dir>  The built package to load (default: this repository)
  --later          Offer the page the members that later Pithagoras portals have
  --help           This text

The agent is pi, with your own pi settings. Everything else works without a model.`;

const FLAGS = {
  port: { type: "string" },
  data: { type: "string" },
  package: { type: "string" },
  later: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

function readFlags(args: string[]) {
  try {
    return parseArgs({ args, allowPositionals: true, options: FLAGS });
  } catch (cause) {
    // Node goes on with advice about its own parser.
    throw new Error(`${messageOf(cause).split(/\.\s/)[0]}. \`npm start -- --help\` lists the options.`, { cause });
  }
}

export type Options = ReturnType<typeof parseOptions>;

export function parseOptions(args: string[]) {
  const { values, positionals } = readFlags(args);
  const { port = String(DEFAULT_PORT), later = false, help = false } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error(`--port takes a number from 0 to 65535, not "${port}"`);
  // npm runs scripts in the package's folder, and names the one the command was typed in.
  const resolve = (given: string) => path.resolve(process.env.INIT_CWD ?? ".", given);
  const existing = (given: string) => realFolder(resolve(given));
  const dataHome = process.env.XDG_DATA_HOME || path.join(os.homedir(), ".local", "share");
  const data = resolve(values.data ?? path.join(dataHome, "pithagoras-docs"));
  return {
    folders: positionals.map(existing),
    port: Number(port),
    data: existsSync(data) ? realFolder(data) : data,
    package: values.package === undefined ? undefined : existing(values.package),
    later,
    help,
  };
}
