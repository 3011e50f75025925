// What the scripts need from the machine: running programs, and installing npm dependencies.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { holderOf, tryLock } from "../common/lock.mjs";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const standalone = path.join(root, "hosts/standalone");

/** Ends a script with a sentence and no stack. */
export class Stop extends Error {}

/** Progress goes to stderr: `npm pack` and others give stdout a meaning. @param {string} step */
export const announce = (step) => console.error(`\n== ${step}`);

/** @param {string} program */
export const has = (program, args = ["--version"]) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

/**
 * Runs a program in the repository's root and gives its output, if `options.stdio` keeps that.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { error, status, stdout } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) throw new Stop(`${program} could not be run: ${error.message}`);
  if (status !== 0) throw new Stop(`${path.basename(program)} ${args.slice(0, 3).join(" ")} failed.`);
  return String(stdout ?? "").trim();
}

/** The Rust toolchain's part that is missing, as a sentence. */
export function missingToolchain() {
  if (!has("cargo")) return "Rust is needed to build Documents, and cargo is not on the PATH. See https://rustup.rs.";
  if (!process.env.CC && !has("cc")) return "A C compiler is needed to build Documents, and cc is not on the PATH.";
}

/** @param {string} folder */
const lockOf = (folder) => path.join(folder, ".busy");

/**
 * Waits until no other script installs or builds in `folder`. Gives the function that lets the next one in.
 * @param {string} folder
 */
export function lockCheckout(folder) {
  const file = lockOf(folder);
  for (let tries = 1; ; tries++) {
    const release = tryLock(file);
    if (release) return release;
    if (tries === 50) announce(`Waiting for process ${holderOf(file)}. If it is no install or build, remove ${file}`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  }
}

/**
 * Runs `npm ci` in `folder` unless that was done for this lock file and this Node, which decides the version of pi.
 * @param {string} folder
 */
export function installDependencies(folder) {
  const lock = createHash("sha256").update(readFileSync(path.join(folder, "package-lock.json")));
  const wanted = lock.update(folder === root ? "" : process.versions.modules).digest("hex");
  const stamp = path.join(folder, "node_modules/.installed-for");
  const isInstalled = () => (existsSync(stamp) ? readFileSync(stamp, "utf8") === wanted : isInstalledByHand(folder));
  // An install that is under way can look whole.
  if (isInstalled() && !holderOf(lockOf(folder))) return;
  const release = lockCheckout(folder);
  try {
    if (isInstalled()) return;
    announce(`Installing npm dependencies in ${path.relative(root, folder) || "the root"}`);
    // When npm runs us, its own settings are in the environment and would apply to this install too.
    const settings = ["--include=dev", "--include=optional", "--no-global", "--no-dry-run", "--package-lock"];
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", ...settings], {
      cwd: folder,
      stdio: ["ignore", 2, 2],
    });
    // npm makes no folder if it has left out every optional dependency.
    mkdirSync(path.dirname(stamp), { recursive: true });
    writeFileSync(stamp, wanted);
  } finally {
    release();
  }
}

/** @param {string} folder */
function isInstalledByHand(folder) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const lookedIn = createRequire(path.join(folder, "package.json")).resolve.paths("any") ?? [];
  const names = Object.keys({ ...dependencies, ...devDependencies });
  return (
    existsSync(path.join(folder, "node_modules")) &&
    names.every((name) => lookedIn.some((modules) => existsSync(path.join(modules, name))))
  );
}
