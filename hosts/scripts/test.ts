/** `npm test [-- <suite>...] [--no-build]`. A suite is `rust`, or a folder of `tests/`. */
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildPackage } from "./build.ts";
import { cargo, WORKSPACE } from "./libraries.ts";
import { installTestPrograms } from "./programs.ts";
import { announce, installDependencies, root, run, runAll, standalone, Stop } from "./shell.mjs";

/** Each of their files starts a browser or a compiler, which takes a second core. */
const HEAVY = ["browser", "editor", "install"];
const FILE_LIMIT_MS = 40 * 60_000;

function nodeSuites(): Map<string, string[]> {
  const suites = new Map<string, string[]>();
  const files = readdirSync(path.join(root, "tests"), { recursive: true, encoding: "utf8" });
  for (const file of files
    .filter((name) => /\.test\.(mjs|tsx?)$/.test(name) && !name.includes("node_modules"))
    .sort()) {
    const [suite = file] = file.split(path.sep);
    suites.set(suite, [...(suites.get(suite) ?? []), path.join("tests", file)]);
  }
  return suites;
}

function runNodeSuite(suite: string, files: string[]): void {
  const cores = Math.min(availableParallelism(), 8);
  const together = HEAVY.includes(suite) ? Math.ceil(cores / 2) : cores;
  const options = ["--test-reporter=spec", `--test-concurrency=${together}`, `--test-timeout=${FILE_LIMIT_MS}`];
  run(process.execPath, ["--import", "tsx", "--test", ...options, ...files]);
}

export async function main(args: string[]): Promise<void> {
  const options = { "no-build": { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const suites = nodeSuites();
  const known = ["rust", ...suites.keys()];
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Stop(`There is no suite "${unknown}". There are: ${known.join(", ")}.`);
  const chosen = positionals.length > 0 ? positionals : known;

  if (positionals.length === 0) installTestPrograms();
  if (chosen.some((suite) => suites.has(suite))) {
    installDependencies(standalone);
    if (!values["no-build"]) await buildPackage();
  }
  if (chosen.includes("abi") && !values["no-build"]) {
    announce("Compiling the plugins that the boundary is tested with");
    cargo("build", ...WORKSPACE, "--examples");
  }
  runAll(
    chosen.map((suite) => [
      `Tests: ${suite}`,
      () => {
        const files = suites.get(suite);
        if (files) runNodeSuite(suite, files);
        else cargo("test", ...WORKSPACE, "--no-fail-fast");
      },
    ]),
  );
}
