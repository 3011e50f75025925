/** `npm run lint`: formatting, lints and types, for Rust and TypeScript. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { cargo, WORKSPACE } from "./libraries.ts";
import { installDependencies, root, run, runAll, standalone, Stop } from "./shell.mjs";

const npx = (...args: string[]) => run("npx", ["--no", "--", ...args]);

/** An address in a lock file would tie everybody to the mirror of whoever wrote it. */
function checkLockFiles(): void {
  for (const folder of [root, standalone, path.join(root, "tests/bench/editor")]) {
    const file = path.join(folder, "package-lock.json");
    if (/"resolved": "https?:/.test(readFileSync(file, "utf8"))) throw new Stop(`${file} holds download addresses.`);
  }
}

export function main(): void {
  installDependencies(standalone);
  runAll([
    ["Lock files", checkLockFiles],
    ["rustfmt", () => cargo("fmt", "--all", "--check")],
    ["Prettier", () => npx("prettier", "--check", ".")],
    ["ESLint", () => npx("eslint", "--max-warnings=0", ".")],
    ["Types", () => npx("tsc")],
    ["Types of the standalone host", () => npx("tsc", "--project", standalone)],
    ["Clippy", () => cargo("clippy", ...WORKSPACE, "--all-targets", "--", "-D", "warnings")],
  ]);
}
