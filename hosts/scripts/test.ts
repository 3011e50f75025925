/** `npm test [-- <suite or file>...] [--no-build]`. A suite is `rust`, `released`, or a folder of `tests/`. */
import { readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildPackage } from "./build.ts";
import { type Job, runJobs } from "./jobs.ts";
import { cargo, profile, WORKSPACE } from "./libraries.ts";
import { installPrograms, LIBREOFFICE, OTHER_BROWSERS, TEST_PROGRAMS } from "./programs.ts";
import { announce, installDependencies, root, standalone, Stop } from "./shell.mjs";

/** The slowest suites start first, so that no core is idle at the end. */
const FIRST = ["browser", "editor", "store"];
/** These read or write cargo's output, so they take turns. */
const USE_TARGET = ["rust", "released", "abi", "install"];
/** These load no built package. */
const WITHOUT_PACKAGE = ["rust", "released", "editor", "page", "lint"];

/** `released` needs the repository's history, which a shallow clone lacks, and `engines` two more browsers. */
const ONLY_LONG = ["released", "engines"];

type Test = Job & { suite: string };

const node = (...args: string[]): Job["command"] => [process.execPath, "--import", "tsx", ...args];

function allTests(): Test[] {
  const size = (file: string) => statSync(path.join(root, file)).size;
  const files = readdirSync(path.join(root, "tests"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.test\.(mjs|tsx?)$/.test(name) && !name.includes("node_modules"))
    .map((name) => path.join("tests", name))
    .sort((a, b) => size(b) - size(a));
  const tests: Test[] = [
    { suite: "rust", name: "rust", command: ["cargo", "test", ...WORKSPACE, ...profile(), "--no-fail-fast"] },
    { suite: "released", name: "released", command: node("hosts/scripts/released-api.ts") },
    ...files.map((name) => ({ suite: name.split(path.sep)[1], name, command: node("--test-reporter=spec", name) })),
  ];
  const rank = ({ suite }: Test) => (FIRST.includes(suite) ? FIRST.indexOf(suite) : FIRST.length);
  return tests.sort((a, b) => rank(a) - rank(b));
}

function choose(names: string[], long: boolean): Test[] {
  const tests = allTests();
  if (names.length === 0) return tests.filter(({ suite }) => long || !ONLY_LONG.includes(suite));
  const unknown = names.find((given) => !tests.some(({ suite, name }) => given === suite || given === name));
  const suites = [...new Set(tests.map(({ suite }) => suite))].sort();
  if (unknown) throw new Stop(`There is no suite or test file "${unknown}". The suites are: ${suites.join(", ")}.`);
  return tests.filter(({ suite, name }) => names.includes(suite) || names.includes(name));
}

export async function main(args: string[]): Promise<void> {
  const options = { "no-build": { type: "boolean" }, long: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.long) process.env.DOCS_LONG = "1";
  process.env.DOCS_PROFILE ??= values.long ? "release" : "dev";
  const tests = choose(positionals, values.long ?? false);
  const suites = new Set(tests.map(({ suite }) => suite));

  if (positionals.length === 0) installPrograms([...TEST_PROGRAMS, ...(values.long ? [LIBREOFFICE] : [])]);
  if (suites.has("engines")) installPrograms(OTHER_BROWSERS);
  if ([...suites].some((suite) => !WITHOUT_PACKAGE.includes(suite))) {
    installDependencies(standalone);
    if (!values["no-build"]) await buildPackage();
  }
  if (suites.has("rust") || (suites.has("abi") && !values["no-build"])) {
    announce("Compiling the tests");
    cargo("build", ...WORKSPACE, ...profile(), suites.has("rust") ? "--all-targets" : "--examples");
  }
  const inTurn = USE_TARGET.flatMap((name) => tests.filter(({ suite }) => suite === name));
  // One more than there are cores: a test spends part of its time waiting.
  await runJobs([inTurn, ...tests.filter((test) => !inTurn.includes(test))], Math.min(availableParallelism(), 8) + 1);
}
