/** File status, which `portal.files` has no call for. These use the portal's own rights, and read no content. */
import { accessSync, constants, lstatSync, type BigIntStats } from "node:fs";
import { codeOf, refusal } from "../errors.ts";
import type { Kind, Stat } from "../protocol.ts";

function kindOf(stats: BigIntStats): Kind {
  if (stats.isFile()) return "file";
  if (stats.isDirectory()) return "dir";
  return stats.isSymbolicLink() ? "link" : "other";
}

export function lstat(path: string): Stat {
  let stats;
  try {
    stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) !== "ENOTDIR") throw error;
  }
  if (!stats) throw refusal("missing", "nothing has that name");
  const { dev, ino, nlink, size, mtimeNs, ctimeNs, birthtimeNs } = stats;
  return {
    kind: kindOf(stats),
    identity: { dev: String(dev), ino: String(ino) },
    nlink: Number(nlink),
    facts: { size: Number(size), mtime: Number(mtimeNs) / 1e6, change: `${ino}/${size}/${mtimeNs}/${ctimeNs}` },
    birthNs: birthtimeNs > 0n ? String(birthtimeNs) : null,
  };
}

export function canRead(dir: string): boolean {
  try {
    accessSync(dir, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
