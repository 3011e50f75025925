/** What lies where in a data folder, which is the standalone host's or a portal's. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const NAME = "pithagoras-docs";
const PACKAGES = "extension-data";

/** In the package's own data folder. */
export function socketFiles(dataDir: string) {
  const folder = path.join(dataDir, "agents");
  return {
    folder,
    socket: path.join(folder, "socket"),
    /** The manifest's hooks, so that the hook can pass over other files without a connection. */
    hooks: path.join(folder, "hooks.json"),
    /** There while a portal's socket is switched on. */
    switchedOn: path.join(folder, "on.json"),
  };
}

export const agentFiles = (data: string) => socketFiles(path.join(data, PACKAGES, NAME));

export const hostFiles = (data: string) => ({
  state: path.join(data, "host.json"),
  pid: path.join(data, "host.pid"),
  socket: path.join(data, "host.socket"),
  lock: path.join(data, "host.lock"),
  log: path.join(data, "host.log"),
});

/** The data folder that `--data` names. The package's own folder in one stands for the whole. */
export function dataFolder(given?: string): string {
  const dataHome = process.env.XDG_DATA_HOME || path.join(os.homedir(), ".local", "share");
  const named = path.resolve(given ?? path.join(dataHome, NAME));
  const stat = fs.statSync(named, { throwIfNoEntry: false });
  if (stat && !stat.isDirectory()) throw new Error(`${named} is a file, not a folder`);
  const real = stat ? fs.realpathSync(named) : named;
  const packages = [real, path.dirname(real)].find((folder) => path.basename(folder) === PACKAGES);
  return packages ? path.dirname(packages) : real;
}

/** The standalone host writes its state before any package gets a folder. */
export const isPortals = (data: string) =>
  fs.existsSync(path.join(data, PACKAGES)) && !fs.existsSync(hostFiles(data).state);

export const isWithin = (folder: string, file: string) =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

/** The innermost of `folders` that holds `file`. */
export const innermost = (folders: string[], file: string) =>
  folders.filter((folder) => isWithin(folder, file)).sort((a, b) => b.length - a.length)[0];
