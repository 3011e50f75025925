/** Writes a build's files while a portal or a host may be reading the last one's. */
import fs from "node:fs";
import path from "node:path";

/** By a rename, since overwriting a loaded library crashes its process. A file that is the same is left alone. */
export function put(file: string, content: Uint8Array | string): void {
  if (fs.existsSync(file) && fs.readFileSync(file).equals(Buffer.from(content))) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.${process.pid}`, content);
  fs.renameSync(`${file}.${process.pid}`, file);
}

/** Removes all from `folder` but these paths, and what lies in them or on the way to them. */
export function keepOnly(folder: string, paths: string[]): void {
  for (const name of fs.readdirSync(folder)) {
    const inside = paths.filter((kept) => kept.startsWith(`${name}/`)).map((kept) => kept.slice(name.length + 1));
    if (inside.length > 0) keepOnly(path.join(folder, name), inside);
    else if (!paths.includes(name)) fs.rmSync(path.join(folder, name), { recursive: true });
  }
}

/** Makes these files, by their paths in `folder`, all that it holds. */
export function putAll(folder: string, files: Record<string, Uint8Array | string>): void {
  for (const [name, content] of Object.entries(files)) put(path.join(folder, name), content);
  keepOnly(folder, Object.keys(files));
}
