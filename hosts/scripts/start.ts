/** `npm start`: builds what is out of date, then becomes the standalone host. */
import { messageOf } from "../standalone/src/errors.ts";
import { parseOptions, USAGE } from "../standalone/src/options.ts";
import { buildPackage } from "./build.ts";
import { installDependencies, standalone, Stop } from "./shell.mjs";

function stop(error: unknown): never {
  throw new Stop(messageOf(error));
}

/** Gives the running host, or nothing after `--help`. */
export async function main(args: string[]) {
  // Read first, so that a mistyped option or folder does not cost a build.
  let options;
  try {
    options = parseOptions(args);
  } catch (error) {
    stop(error);
  }
  if (options.help) return void console.log(USAGE);
  if (!options.package) await buildPackage();
  installDependencies(standalone);
  // Only now: the host looks for pi when it is imported.
  const { serve } = await import("../standalone/src/serve.ts");
  return serve(options).catch(stop);
}
