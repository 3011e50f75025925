/** `npm run release`: builds, and commits the built package to a branch of its own. Pushes nothing. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { main as build } from "./build.ts";
import { RELEASE_BRANCH } from "./prepare.mjs";
import { announce, root, run } from "./shell.mjs";

/** What `npm pack` takes, under a manifest that leaves npm nothing to install or run. Gives the version. */
function stage(folder: string): string {
  const { scripts, devDependencies, ...manifest } = JSON.parse(
    fs.readFileSync(path.join(root, "package.json"), "utf8"),
  );
  for (const name of [...manifest.files, "README.md", "LICENSE"]) {
    if (fs.existsSync(path.join(root, name)))
      fs.cpSync(path.join(root, name), path.join(folder, name), { recursive: true });
  }
  fs.writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest.version;
}

/** Adds a commit to the branch, so that an installed clone can update. The checkout and its index are not touched. */
export function commitRelease(repository: string): void {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "docs-release-"));
  const env = { ...process.env, GIT_INDEX_FILE: path.join(scratch, "index") };
  const git = (...args: string[]) => run("git", args, { cwd: repository, env, stdio: [0, "pipe", 2] });
  try {
    const files = path.join(scratch, "package");
    const version = stage(files);
    git(`--work-tree=${files}`, "add", "--all", "--force");
    const branch = `refs/heads/${RELEASE_BRANCH}`;
    const [parent] = git(
      "for-each-ref",
      "--format=%(objectname)",
      branch,
      `refs/remotes/origin/${RELEASE_BRANCH}`,
    ).split("\n");
    const commit = git("commit-tree", git("write-tree"), ...(parent ? ["-p", parent] : []), "-m", `Release ${version}`);
    git("update-ref", branch, commit);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

export async function main(args: string[]): Promise<void> {
  await build(args);
  commitRelease(root);
  announce(`Committed to the branch "${RELEASE_BRANCH}". Publish it with: git push origin ${RELEASE_BRANCH}`);
}
