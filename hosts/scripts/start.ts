/** `npm start`: builds what is out of date, then becomes the standalone host. */
import { pathToFileURL } from "node:url";
import { parseOptions, USAGE } from "../standalone/src/options.ts";
import { buildPackage } from "./build.ts";
import { installDependencies, standalone, Stop } from "./shell.mjs";

export async function main(args: string[]): Promise<void> {
  // Read first, so that a mistyped option does not cost a build.
  let given;
  try {
    given = parseOptions(args);
  } catch (error) {
    throw new Stop(`${(error as Error).message}\n\n${USAGE}`);
  }
  if (given.help) return console.log(USAGE);
  if (!given.package) await buildPackage();
  installDependencies(standalone);
  process.argv.splice(2, Infinity, ...args);
  await import(pathToFileURL(`${standalone}/src/main.ts`).href);
}
