// Where pi is installed: with a checkout, beside this package, or as the `pi` on the PATH.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { HOME } from "../../common/home.ts";

const PI = "@earendil-works/pi-coding-agent";

function isPi(folder: string): boolean {
  try {
    return JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8")).name === PI;
  } catch {
    return false;
  }
}

function onPath(): string[] {
  const programs = (process.env.PATH ?? "").split(path.delimiter).map((bin) => path.resolve(bin, "pi"));
  const scripts = programs.filter((program) => fs.existsSync(program)).map((program) => fs.realpathSync(program));
  return scripts.map((script) => script.slice(0, script.lastIndexOf("/dist/")));
}

/** The folder of pi's package. */
export function findPi(): string | undefined {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  // A checkout has two versions as optional dependencies, of which npm installs those that fit the running Node.
  const fitting = major > 22 || (major === 22 && minor >= 19) ? ["pi-current", "pi-node20"] : ["pi-node20"];
  const inCheckout = fitting.map((name) => path.join(HOME, "hosts/standalone/node_modules", name));
  const beside = createRequire(path.join(HOME, "package.json")).resolve.paths(PI) ?? [];
  return [...inCheckout, ...onPath(), ...beside.map((modules) => path.join(modules, PI))].find(isPi);
}
