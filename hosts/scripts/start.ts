/** `npm start`: builds what is out of date, then runs the built command. */
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { isSubcommand, parseHostOptions, usageOf } from "../command/options.ts";
import { isPortals } from "../common/places.ts";
import { buildCommandAlone, buildPackage } from "./build.ts";
import { installDependencies, root, standalone, Stop } from "./shell.mjs";

/** The copy is made once, so what was written in it is still there at the next start. */
function copyOfSamples(data: string): string {
  const copy = path.join(data, "Samples");
  if (!fs.existsSync(copy)) {
    fs.mkdirSync(data, { recursive: true, mode: 0o700 });
    fs.cpSync(path.join(root, "fixtures/samples"), copy, { recursive: true });
  }
  return copy;
}

async function start(args: string[]) {
  // npm runs scripts in the package's folder, and names the one the command was typed in.
  process.chdir(process.env.INIT_CWD ?? ".");
  // Read first, so that a mistyped option or folder does not cost a build.
  const options = isSubcommand(args[0]) ? undefined : parseHostOptions(args);
  if (options?.help) return void console.log(usageOf("host"));
  await (options?.package ? buildCommandAlone() : buildPackage());
  installDependencies(standalone);
  // The current folder would be the checkout.
  const samples = options?.paths.length === 0 && !isPortals(options.data) ? [copyOfSamples(options.data)] : [];
  const built = pathToFileURL(path.join(root, "dist/command/main.js"));
  const command = (await import(built.href)) as typeof import("../command/main.ts");
  return command.main([...samples, ...args]);
}

/** Gives the standalone host, if this process has become one. */
export const main = (args: string[]) => start(args).catch((error: Error) => Promise.reject(new Stop(error.message)));
