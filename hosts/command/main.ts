/** Picks the command. Each is loaded only when it runs. */
import { isSubcommand, parseHostOptions, parseSubcommand, usageOf } from "./options.ts";

/** Gives the standalone host, if this process has become one. */
export async function main(args: string[]) {
  const [name, ...rest] = args;
  if (!isSubcommand(name)) {
    const options = parseHostOptions(args);
    if (options.help) return void console.log(usageOf("host"));
    return (await import("./host.ts")).host(options);
  }
  const given = parseSubcommand(name, rest);
  if (given.help) console.log(usageOf(name));
  else if (name === "mcp") await (await import("./mcp.ts")).mcp(given);
  else if (name === "connect") await (await import("./connect.ts")).connect(given);
  else if (name === "hook") await (await import("./hook.ts")).runHook(() => given.data);
  else if (name === "export") await (await import("./word.ts")).exportFile(given);
  else if (name === "import") await (await import("./word.ts")).importFile(given);
}
