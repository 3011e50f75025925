/** Moves a folder of plain files into the data folder, off the portal's thread. */
import { randomBytes } from "node:crypto";
import { constants } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { codeOf, messageOf, refusal } from "../errors.ts";

const notPlain = (place: string) => refusal("invalid", `${place} is a link or a special file`);

/** Everything below `folder`, each folder before what is in it. */
async function plainTree(folder: string, rel = ""): Promise<{ rel: string; isFolder: boolean }[]> {
  const place = path.join(folder, rel);
  const stats = await fs.lstat(place);
  if (stats.isFile() && rel !== "") return [{ rel, isFolder: false }];
  if (!stats.isDirectory()) throw notPlain(place);
  const tree = [{ rel, isFolder: true }];
  for (const name of await fs.readdir(place)) {
    for (const entry of await plainTree(folder, path.join(rel, name))) tree.push(entry);
  }
  return tree;
}

async function opened(place: string, flags: number | string, work: (file: fs.FileHandle) => Promise<void>) {
  const file = await fs.open(place, flags, 0o600);
  try {
    await work(file);
  } finally {
    await file.close();
  }
}

const sync = (folder: string) => opened(folder, "r", (file) => file.sync());

/** Checks the file again once it is open: it may have been swapped since the walk. */
function copyFile(from: string, to: string): Promise<void> {
  return opened(from, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK, async (source) => {
    if (!(await source.stat()).isFile()) throw notPlain(from);
    await opened(to, "wx", async (copy) => {
      await fs.writeFile(copy, source.createReadStream({ autoClose: false }));
      await copy.sync();
    });
  });
}

export async function moveFolder(from: string, to: string, log: (line: string) => void): Promise<void> {
  const tree = await plainTree(from);
  if (await fs.lstat(to).catch(() => undefined)) throw refusal("exists", `${to} exists`);
  const parent = path.dirname(to);
  try {
    await fs.rename(from, to);
    return await sync(parent);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
  }

  const moving = path.join(parent, `.moving-${path.basename(to)}-${randomBytes(4).toString("hex")}`);
  try {
    for (const { rel, isFolder } of tree) {
      if (isFolder) await fs.mkdir(path.join(moving, rel), { mode: 0o700 });
      else await copyFile(path.join(from, rel), path.join(moving, rel));
    }
    for (const { rel, isFolder } of tree) if (isFolder) await sync(path.join(moving, rel));
    await fs.rename(moving, to);
  } finally {
    await fs.rm(moving, { recursive: true, force: true });
  }
  await sync(parent);
  await fs
    .rm(from, { recursive: true })
    .catch((error) => log(`${from} was copied to ${to} but could not be removed (${messageOf(error)}): remove it.`));
}
