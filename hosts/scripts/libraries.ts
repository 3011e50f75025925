/** Compiles the plugin and the loader, or finds them already compiled. */
import { existsSync } from "node:fs";
import path from "node:path";
import { announce, has, missingToolchain, run, Stop } from "./shell.mjs";

export const THIS_PLATFORM = `${process.platform}-${process.arch}`;

const RUST_TARGETS: Record<string, string | undefined> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "darwin-x64": "x86_64-apple-darwin",
  "darwin-arm64": "aarch64-apple-darwin",
};
/** The oldest that Node 20 itself runs on. */
const GLIBC = "2.28";

export const WORKSPACE = ["--workspace", "--locked"];

/** What ships, unless `DOCS_PROFILE=dev` asks for the build that compiles quickly. */
const isRelease = () => process.env.DOCS_PROFILE !== "dev";
export const profile = () => (isRelease() ? ["--release"] : []);
export const outputFolder = () => path.join(targetFolder(), isRelease() ? "release" : "debug");

export interface Libraries {
  platform: string;
  loader: string;
  plugin: string;
}

export function libraryIn(folder: string, name: string, platform = THIS_PLATFORM): string {
  return path.join(folder, `lib${name}.${platform.startsWith("darwin") ? "dylib" : "so"}`);
}

function librariesIn(folder: string, platform: string): Libraries {
  return {
    platform,
    loader: libraryIn(folder, "docs_loader", platform),
    plugin: libraryIn(folder, "docs_plugin", platform),
  };
}

export function requireToolchain(): void {
  const missing = missingToolchain();
  if (missing) throw new Stop(missing);
}

export function cargo(...args: string[]): void {
  requireToolchain();
  run("cargo", args, { stdio: [0, 2, 2] });
}

export function targetFolder(): string {
  return JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"], { stdio: [0, "pipe", 2] }))
    .target_directory;
}

/** For this machine, with its own linker. */
export function compile(): Libraries {
  announce("Compiling the plugin (the first time takes some minutes)");
  // With the examples, the dependencies get the features that the tests give them, and are compiled only once.
  cargo("build", ...WORKSPACE, ...(isRelease() ? ["--release"] : ["--lib", "--examples"]));
  return librariesIn(outputFolder(), THIS_PLATFORM);
}

/** For other people's machines: Linux is linked by zig, against an old glibc. */
export function compileFor(platform: string): Libraries {
  const target = RUST_TARGETS[platform];
  if (!target) throw new Stop(`No platform is called ${platform}. There are ${Object.keys(RUST_TARGETS).join(", ")}.`);
  const isLinux = platform.startsWith("linux");
  if (isLinux && !has("cargo-zigbuild")) throw new Stop("cargo-zigbuild is needed: pip install cargo-zigbuild ziglang");
  announce(`Compiling the plugin for ${platform}`);
  const [command, linkedAs] = isLinux ? ["zigbuild", `${target}.${GLIBC}`] : ["build", target];
  cargo(command, ...WORKSPACE, "--release", `--target=${linkedAs}`);
  return librariesIn(path.join(targetFolder(), target, "release"), platform);
}

/** This platform's libraries in `folder` itself, and any platform's in a subfolder of its name. */
export function prebuilt(folder: string): Libraries[] {
  const inSubfolders = Object.keys(RUST_TARGETS).map((platform) => librariesIn(path.join(folder, platform), platform));
  const found = [librariesIn(folder, THIS_PLATFORM), ...inSubfolders].filter(
    ({ loader, plugin }) => existsSync(loader) && existsSync(plugin),
  );
  if (found.length === 0) throw new Stop(`DOCS_NATIVE names ${folder}, which does not hold the plugin and the loader.`);
  return found;
}
