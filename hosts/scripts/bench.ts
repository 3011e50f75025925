/** `npm run bench`: builds a release, and hands its arguments to the benchmark. */
import { buildPackage } from "./build.ts";
import { run } from "./shell.mjs";

export async function main(args: string[]): Promise<void> {
  if (!process.env.DOCS_PACKAGE) await buildPackage();
  run(process.execPath, ["--import", "tsx", "--expose-gc", "tests/bench/main.mjs", ...args]);
}
