/**
 * The portal makes a file by linking a temporary one to the new name and then unlinking it. A kill in between leaves
 * the file with a second name, and the portal then refuses to read or replace it.
 */
import { readdirSync } from "node:fs";
import path from "node:path";
import type { FileOptions, Files } from "../portal.ts";
import { lstat } from "./stat.ts";

const TEMPORARY = /^\..+\.[0-9a-f]{12}\.tmp$/s;

/** Removes the temporary name of the file `name`, and says whether it had one. Other links are the user's, and stay. */
export function finishCreate(files: Files, base: string, name: string, rights: FileOptions): boolean {
  try {
    const { kind, nlink, identity } = lstat(path.join(base, name));
    if (kind !== "file" || nlink < 2) return false;
    const twin = readdirSync(base).find(
      (other) => other !== name && TEMPORARY.test(other) && lstat(path.join(base, other)).identity.ino === identity.ino,
    );
    if (twin) files.removeFile(base, twin, { ...rights, direct: true });
    return twin !== undefined;
  } catch {
    // The caller reports why the file itself was refused.
    return false;
  }
}
