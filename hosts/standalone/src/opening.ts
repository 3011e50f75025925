// Opens the folders and files that a command names. This is all that the host knows of the package's routes.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { innermost } from "../../common/places.ts";
import { messageOf } from "./errors.ts";
import type { Host } from "./host.ts";

/** The directory whose Markdown needs no including. */
const DOCUMENTS = "documents";

type Rules = { paths: string[]; except: string[] };

const idOf = (folder: string) => createHash("sha256").update(folder).digest("hex").slice(0, 16);

async function send<Answer>(host: Host, folder: string, method: string, route: string, body?: object) {
  const [{ name }] = host.extensions.list();
  const { status, text } = await host.request(method, `/api/x/${name}/folders/${idOf(folder)}${route}`, body);
  const answer = JSON.parse(text) as Answer & { error?: string };
  if (status >= 400) throw new Error(answer.error);
  return answer;
}

/** A folder without `documents` is taken as it lies, unless the person has already chosen what to include. */
async function includeWhole(host: Host, folder: string) {
  if (fs.existsSync(path.join(folder, DOCUMENTS))) return;
  const { state } = host;
  const { paths, except } = await send<Rules>(host, folder, "GET", "/include");
  const forFiles = state.saved.forFiles.includes(folder);
  if (forFiles || paths.length + except.length === 0)
    await send(host, folder, "PUT", "/include", { paths: [""], except });
  if (forFiles) state.update({ forFiles: state.saved.forFiles.filter((each) => each !== folder) });
}

/** Gives the path of the file's page. Of a folder that was not known, only this file is included. */
async function openFile(host: Host, file: string): Promise<string> {
  const known = innermost(host.folders.list(), file);
  const parent = path.dirname(file);
  const folder = known ?? (path.basename(parent) === DOCUMENTS ? path.dirname(parent) : parent);
  const chat = host.chats.openFolder(folder);
  try {
    const { id } = await send<{ id: string }>(host, folder, "POST", "/open", { path: path.relative(folder, file) });
    if (!known) host.state.update({ forFiles: [...host.state.saved.forFiles, folder] });
    return `/x/${host.extensions.list()[0].name}/documents?folder=${idOf(folder)}&doc=${id}`;
  } catch (cause) {
    if (!known) {
      host.chats.remove(chat.id);
      host.folders.forget(folder);
    }
    throw new Error(`${file} cannot be opened: ${messageOf(cause)}`, { cause });
  }
}

/** Gives the address that signs in, and shows the first file if there is one. */
export async function openPaths(host: Host, paths: string[]): Promise<string> {
  const [{ running }] = host.extensions.list();
  const folders = paths.filter((place) => fs.statSync(place).isDirectory());
  for (const folder of folders) {
    host.chats.openFolder(folder);
    if (!running) continue;
    await includeWhole(host, folder).catch((error) => console.error(`${folder} is not included: ${messageOf(error)}`));
  }
  const pages = [];
  for (const file of running ? paths : []) if (!folders.includes(file)) pages.push(await openFile(host, file));
  return pages.length > 0 ? `${host.origin}${pages[0]}&token=${host.cookie.value}` : host.address;
}
