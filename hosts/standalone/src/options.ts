// The command line of `npm start`. It imports only Node's modules, so it can be read before anything is built.
import path from "node:path";
import { parseArgs } from "node:util";

export const DEFAULT_PORT = 4870;

export const USAGE = `Runs Documents in a small portal of its own, for this computer only.

Usage: npm start [-- <folder>... <options>]

  <folder>         A folder to work in. Its documents are the Markdown files in <folder>/documents.
                   Without one, a copy of the sample documents. Folders are remembered.
  --port N         The port on 127.0.0.1 (default ${DEFAULT_PORT}; 0 takes a free one)
  --data <dir>     Where histories, comments and chats are kept (default ~/.local/share/pithagoras-docs)
  --package <dir>  The built package to load (default: this repository)
  --later          Offer the page the members that later Pithagoras portals have
  --help           This text

The agent is pi, with your own pi settings. Everything else works without a model.`;

export function parseOptions(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: "string" },
      data: { type: "string" },
      package: { type: "string" },
      later: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.port !== undefined && !(/^\d+$/.test(values.port) && Number(values.port) <= 65535)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${values.port}"`);
  }
  // npm runs scripts in the package's folder, and names the one the command was typed in.
  const resolve = (given: string) => path.resolve(process.env.INIT_CWD ?? ".", given);
  return {
    folders: positionals.map(resolve),
    port: values.port === undefined ? undefined : Number(values.port),
    data: values.data === undefined ? undefined : resolve(values.data),
    package: values.package === undefined ? undefined : resolve(values.package),
    later: values.later ?? false,
    help: values.help ?? false,
  };
}
