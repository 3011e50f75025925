// A folder's documents as the rows of a tree. A directory exists only through the documents in it.
import type { Listed } from "../../api/wire";
import { compareNames, directoryOf, fileNameOf } from "../../lib/paths";

export interface Row {
  path: string;
  depth: number;
  /** Absent for a directory. */
  doc?: Listed;
}

export type Directories = ReadonlyMap<string, Omit<Row, "depth">[]>;

export const nameOf = ({ path, doc }: Omit<Row, "depth">) => doc?.label ?? fileNameOf(path);

/** The entries of each directory, by its path. */
export function directoriesOf(documents: readonly Listed[]): Directories {
  const directories = new Map<string, Omit<Row, "depth">[]>([["", []]]);
  function entriesOf(path: string) {
    if (!directories.has(path)) {
      directories.set(path, []);
      entriesOf(directoryOf(path)).push({ path });
    }
    return directories.get(path)!;
  }
  for (const doc of documents) entriesOf(directoryOf(doc.path)).push({ path: doc.path, doc });
  return directories;
}

/** The rows that show with these directories expanded: directories first, and each kind by name. */
export function visibleRows(directories: Directories, expanded: ReadonlySet<string>, path = "", depth = 0): Row[] {
  return (directories.get(path) ?? [])
    .toSorted((one, other) => Number(!!one.doc) - Number(!!other.doc) || compareNames(nameOf(one), nameOf(other)))
    .flatMap((entry) => [
      { ...entry, depth },
      ...(!entry.doc && expanded.has(entry.path) ? visibleRows(directories, expanded, entry.path, depth + 1) : []),
    ]);
}

export const ancestorsOf = (path: string): string[] =>
  directoryOf(path) ? [directoryOf(path), ...ancestorsOf(directoryOf(path))] : [];

const isWithin = (path: string, directory: string) => `${path}/`.startsWith(`${directory}/`);

/** Whether dropping `path` on `directory` moves it: not to where it is, and not into itself. */
export const canMoveInto = (path: string, directory: string) =>
  directory !== directoryOf(path) && !isWithin(directory, path);

/** What was moved stays in sight, and as open as it was. */
export function expandedAfterMove(expanded: ReadonlySet<string>, from: string, to: string): Set<string> {
  const moved = [...expanded].filter((path) => isWithin(path, from));
  return new Set([...expanded, ...ancestorsOf(to), ...moved.map((path) => to + path.slice(from.length))]);
}
