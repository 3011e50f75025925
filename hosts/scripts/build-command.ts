/** Bundles the `pithagoras-docs` command into `dist/command`, and the standalone host's page into `dist/shell`. */
import { build, type BuildOptions } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { licences } from "../../web-client/build.ts";
import { putAll } from "./output.ts";
import { root } from "./shell.mjs";

const PAGE = path.join(root, "hosts/standalone/src/page");
const NODE = { platform: "node", target: "node20" } as const;

async function bundle(options: BuildOptions) {
  const common = { absWorkingDir: root, outdir: "out", bundle: true, legalComments: "none" } as const;
  const { outputFiles, metafile } = await build({ ...common, ...options, metafile: true, write: false });
  const files = Object.fromEntries(outputFiles.map((file) => [path.basename(file.path), file.contents]));
  return { ...files, "THIRD-PARTY.txt": await licences(metafile, root) };
}

/** CommonJS, and apart from the rest: Node starts that sooner than a module, which the hook needs. */
const bin = () =>
  bundle({
    ...NODE,
    entryPoints: ["hosts/command/bin.ts"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    banner: { js: "#!/usr/bin/env node" },
    define: { "import.meta.filename": "__filename", "import.meta.url": '""' },
    plugins: [
      {
        name: "main-apart",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^\.\/main\.ts$/ }, () => ({ path: "./main.js", external: true })),
      },
    ],
  });

const commands = () =>
  bundle({
    ...NODE,
    entryPoints: ["hosts/command/main.ts"],
    format: "esm",
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    // Its main file loads the others in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Express is CommonJS.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });

const shell = () =>
  bundle({
    entryPoints: [path.join(PAGE, "shell.tsx")],
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    minify: true,
  });

export async function buildCommand(dist: string): Promise<void> {
  const [entry, rest, page] = await Promise.all([bin(), commands(), shell()]);
  putAll(path.join(dist, "command"), { ...entry, ...rest });
  fs.chmodSync(path.join(dist, "command/bin.cjs"), 0o755);
  const asTheyAre = ["index.html", "icon.svg"].map((name) => [name, fs.readFileSync(path.join(PAGE, name))]);
  putAll(path.join(dist, "shell"), { ...page, ...Object.fromEntries(asTheyAre) });
}
