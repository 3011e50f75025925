/** `npm run lint [-- <name>...]`: formatting, lints, imports, types and API docs, for Rust and TypeScript. */
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { type Job, runJobs } from "./jobs.ts";
import { requireToolchain, WORKSPACE } from "./libraries.ts";
import { installDependencies, root, standalone, Stop } from "./shell.mjs";

const npx = (...args: string[]): Job["command"] => ["npx", "--no", "--", ...args];

const LINTS: Job[] = [
  { name: "eslint", command: npx("eslint", "--max-warnings=0", ".") },
  { name: "prettier", command: npx("prettier", "--check", ".") },
  { name: "types", command: npx("tsc") },
  { name: "standalone-types", command: npx("tsc", "--project", standalone) },
  {
    name: "imports",
    command: npx("depcruise", "web-client/src", "hosts/pithagoras/src", "hosts/standalone/src", "hosts/command"),
  },
  { name: "rustfmt", command: ["cargo", "fmt", "--all", "--check"] },
  { name: "clippy", command: ["cargo", "clippy", ...WORKSPACE, "--all-targets", "--", "-D", "warnings"] },
  {
    name: "rustdoc",
    command: ["cargo", "doc", ...WORKSPACE, "--lib", "--examples", "--no-deps", "--document-private-items"],
    env: { RUSTDOCFLAGS: "-D warnings" },
  },
];

/** An address in a lock file would tie everybody to the mirror of whoever wrote it. */
function checkLockFiles(): void {
  for (const folder of [root, standalone, path.join(root, "tests/bench/editor")]) {
    const file = path.join(folder, "package-lock.json");
    if (/"resolved": "https?:/.test(readFileSync(file, "utf8"))) throw new Stop(`${file} holds download addresses.`);
  }
}

export async function main(names: string[]): Promise<void> {
  const known = LINTS.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Stop(`There is no lint "${unknown}". There are: ${known.join(", ")}.`);
  const chosen = LINTS.filter(({ name }) => names.length === 0 || names.includes(name));
  const ofCargo = chosen.filter(({ command }) => command[0] === "cargo");
  if (ofCargo.length > 0) requireToolchain();
  checkLockFiles();
  installDependencies(standalone);
  // Cargo's take turns anyway, and keep little more than one core busy.
  await runJobs([ofCargo, ...chosen.filter((lint) => !ofCargo.includes(lint))], availableParallelism());
}
