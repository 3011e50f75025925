/** `npm run build`: makes the repository's root a working package. */
import { build } from "esbuild";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildWeb } from "../../web-client/build.ts";
import { buildCommand } from "./build-command.ts";
import { compile, compileFor, type Libraries, prebuilt } from "./libraries.ts";
import { keepOnly, put } from "./output.ts";
import { announce, lockCheckout, root } from "./shell.mjs";

function putHashed(folder: string, stem: string, extension: string, source: string): string {
  const content = fs.readFileSync(source);
  const name = `${stem}-${createHash("sha256").update(content).digest("hex").slice(0, 16)}${extension}`;
  put(path.join(folder, name), content);
  return name;
}

/** Writes `server.js` and `native/` into `dist`. */
export async function buildServer(dist: string, libraries: Libraries[]): Promise<void> {
  const files: Record<string, { loader: string; plugin: string }> = {};
  for (const { platform, loader, plugin } of libraries) {
    const folder = path.join(dist, "native", platform);
    files[platform] = {
      loader: putHashed(folder, "loader", ".node", loader),
      plugin: putHashed(folder, "plugin", path.extname(plugin), plugin),
    };
    keepOnly(folder, Object.values(files[platform]));
  }
  keepOnly(path.join(dist, "native"), Object.keys(files));
  // One file, because an update makes the portal evaluate the entry again but not what it imports.
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["hosts/pithagoras/src/server.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    define: { NATIVE_FILES: JSON.stringify(files) },
    write: false,
  });
  for (const { contents } of outputFiles) put(path.join(dist, "server.js"), contents);
}

export async function buildPackage(platforms: string[] = []): Promise<void> {
  const { DOCS_NATIVE } = process.env;
  const compiled = () => (platforms.length > 0 ? platforms.map(compileFor) : [compile()]);
  const libraries = DOCS_NATIVE ? prebuilt(DOCS_NATIVE) : compiled();
  announce("Bundling the server, the page and the command");
  await intoDist(async (dist) => {
    await buildServer(dist, libraries);
    await buildWeb(path.join(dist, "web"));
    await buildCommand(dist);
  });
}

export const buildCommandAlone = () => intoDist(buildCommand);

function intoDist(write: (dist: string) => Promise<void>): Promise<void> {
  const release = lockCheckout(root);
  return write(path.join(root, "dist")).finally(release);
}

export async function main(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { platform: { type: "string", multiple: true } } });
  await buildPackage(values.platform);
  announce(`Built. Install it in Pithagoras by its path: ${root}`);
}
