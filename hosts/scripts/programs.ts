/** The programs that the tests and benchmarks need beside the toolchain. */
import { existsSync } from "node:fs";
import path from "node:path";
import { announce, has, root, run, Stop } from "./shell.mjs";

/** The headless shell comes first: it opens a page with less than half the work of a whole browser. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find((file) => existsSync(file));
}

interface Program {
  name: string;
  isThere: () => boolean;
  debian: string[];
  /** Its package on conda-forge, where that is much newer than Debian's. */
  conda?: string;
}

/** Where micromamba puts a program. Whatever imports this finds it there. */
const CONDA = path.join(root, "target/programs");
process.env.PATH = `${process.env.PATH}${path.delimiter}${path.join(CONDA, "bin")}`;

/** Two readers of Word files that we did not write. */
export const PANDOC: Program = { name: "pandoc", isThere: () => has("pandoc"), debian: ["pandoc"], conda: "pandoc" };
export const LIBREOFFICE: Program = {
  name: "LibreOffice",
  isThere: () => has("soffice"),
  debian: ["libreoffice-writer-nogui", "libreoffice-math-nogui"],
};

export const TEST_PROGRAMS: Program[] = [
  PANDOC,
  { name: "git", isThere: () => has("git"), debian: ["git"] },
  // Its SQLite looks into a store from outside the portal's process.
  { name: "Python 3", isThere: () => has("python3"), debian: ["python3"] },
  {
    name: "Chromium",
    isThere: () => chromiumPath() !== undefined,
    debian: ["chromium-headless-shell", "fonts-dejavu-core"],
  },
];

/** Debian has no driver for its Firefox. */
export const OTHER_BROWSERS: Program[] = [
  { name: "Firefox", isThere: () => has("firefox-esr") || has("firefox"), debian: ["firefox-esr"] },
  { name: "geckodriver", isThere: () => has("geckodriver"), debian: [], conda: "geckodriver" },
  {
    name: "WebKit",
    isThere: () => has("which", ["WebKitWebDriver", "xvfb-run"]),
    debian: ["webkit2gtk-driver", "xvfb", "xauth"],
  },
];

export const RIPGREP = { name: "ripgrep", isThere: () => has("rg"), debian: ["ripgrep"] };

/** Installs what is missing where apt can do so without a password, and names it elsewhere. */
export function installPrograms(programs: Program[]): void {
  const fromConda = programs.flatMap(({ conda, isThere }) => (conda && !isThere() ? conda : []));
  if (fromConda.length > 0 && has("micromamba")) {
    announce(`Installing with micromamba: ${fromConda.join(", ")}`);
    run("micromamba", [
      existsSync(CONDA) ? "install" : "create",
      "-q",
      "-y",
      "-p",
      CONDA,
      "-c",
      "conda-forge",
      ...fromConda,
    ]);
  }
  const missing = programs.filter(({ isThere }) => !isThere());
  if (missing.length === 0) return;
  const names = missing.map(({ name }) => name).join(", ");
  const [asRoot, ...options]: [string, ...string[]] = process.getuid?.() === 0 ? ["env"] : ["sudo", "-n", "env"];
  const apt = [...options, "DEBIAN_FRONTEND=noninteractive", "apt-get"];
  if (!has(asRoot, [...apt, "--version"])) throw new Stop(`These are needed on the PATH: ${names}.`);
  announce(`Installing with apt: ${names}`);
  run(asRoot, [...apt, "update", "-qq"]);
  run(asRoot, [...apt, "install", "-y", "-qq", ...missing.flatMap(({ debian }) => debian)]);
}
