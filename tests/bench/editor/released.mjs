// The page's source as it was first released, to measure against. It needs the git history.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "../../support/package.mjs";

const RELEASED = "33d9fe7";
const SUBJECT = "tests/bench/editor/ours.js";

/** Unpacks it into `folder`, and gives the module that opens its editor. */
export function unpackReleased(folder) {
  const archive = execFileSync("git", ["archive", RELEASED, "web-client", "package.json", "tsconfig.json"], {
    cwd: REPOSITORY,
    maxBuffer: 1 << 26,
  });
  execFileSync("tar", ["x"], { cwd: folder, input: archive });
  fs.symlinkSync(path.join(REPOSITORY, "node_modules"), path.join(folder, "node_modules"));
  fs.cpSync(path.join(REPOSITORY, SUBJECT), path.join(folder, SUBJECT));
  return path.join(folder, SUBJECT);
}

/** The bytes of script that a portal loads at its start, from the source in `root`: the entry and what that imports. */
export async function firstScriptBytes(root, outdir) {
  const { buildWeb } = await import(pathToFileURL(path.join(root, "web-client/build.ts")).href);
  await buildWeb(outdir);
  const files = new Set([path.join(outdir, "client.js")]);
  for (const file of files)
    for (const [, imported] of fs.readFileSync(file, "utf8").matchAll(/(?:from|import) ?"(\.[^"]+\.js)"/g))
      files.add(path.resolve(path.dirname(file), imported));
  return [...files].reduce((sum, file) => sum + fs.statSync(file).size, 0);
}
