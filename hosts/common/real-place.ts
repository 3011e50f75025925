import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";

/** Where a write to `file` would land. The file and its folders need not exist yet. */
export function realPlace(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    // With any other cause, such as a loop of links, the write itself fails too.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") return file;
    const folder = realPlace(path.dirname(file));
    const place = path.join(folder, path.basename(file));
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? realPlace(path.resolve(folder, readlinkSync(place))) : place;
  }
}
