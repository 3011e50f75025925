// Bundles the page: client.js, client.css, hashed chunks, and the licences of what is bundled.
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, context, type Metafile, type Plugin } from "esbuild";
import katex from "katex";
import { putAll } from "../hosts/scripts/output.ts";

const HERE = path.dirname(fileURLToPath(import.meta.url));

/** The portal's React, by import: its member of `globalThis.__pithagoras`, and the names that the portal promises. */
const FROM_THE_PORTAL: Record<string, { member: string; names: string }> = {
  react: {
    member: "React",
    names: `Children Component Fragment Profiler PureComponent StrictMode Suspense cloneElement createContext
      createElement createRef forwardRef isValidElement lazy memo startTransition useCallback useContext useDebugValue
      useDeferredValue useEffect useId useImperativeHandle useInsertionEffect useLayoutEffect useMemo useReducer useRef
      useState useSyncExternalStore useTransition version`,
  },
  "react/jsx-runtime": { member: "jsxRuntime", names: "Fragment jsx jsxs" },
  "react-dom": { member: "ReactDOM", names: "createPortal flushSync" },
};

const portalReact: Plugin = {
  name: "portal-react",
  setup(bundler) {
    bundler.onResolve({ filter: /^react(-dom)?($|\/)/ }, ({ path }) => ({ path, namespace: "portal" }));
    bundler.onLoad({ filter: /./, namespace: "portal" }, ({ path }) => {
      const given = FROM_THE_PORTAL[path];
      if (!given) return { errors: [{ text: `The portal does not give ${path} to extensions` }] };
      const names = given.names.split(/\s+/).join(", ");
      return {
        contents: `const given = globalThis.__pithagoras.${given.member}; export default given; export const { ${names} } = given;`,
      };
    });
  },
};

/** A chunk's import has no `?v=`, so importing the entry would run a second copy of it. */
function refuseImportsOfTheEntry({ outputs }: Metafile) {
  for (const [file, { imports }] of Object.entries(outputs)) {
    if (imports.some((imported) => path.basename(imported.path) === "client.js"))
      throw new Error(`${file} imports the entry`);
  }
}

/** The notices of the packages in a bundle that was made from `base`. */
export async function licences({ inputs }: Metafile, base = HERE): Promise<string> {
  const packages = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...packages].sort().map(async (relative) => {
    const folder = path.resolve(base, relative);
    const { name, version, license } = JSON.parse(await readFile(path.join(folder, "package.json"), "utf8"));
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? await readFile(path.join(folder, file), "utf8") : ""}`;
  });
  return (await Promise.all(notices)).join(`\n${"-".repeat(80)}\n\n`);
}

/** Replaces the contents of `outdir` after each build that succeeds, and then calls `written`. */
function writeTo(outdir: string, written?: () => unknown): Plugin {
  return {
    name: "write",
    setup: (bundler) =>
      bundler.onEnd(async ({ errors, metafile, outputFiles = [] }) => {
        if (errors.length > 0 || !metafile) return;
        refuseImportsOfTheEntry(metafile);
        const files = outputFiles.map((file) => [path.relative(outdir, file.path), file.contents]);
        putAll(outdir, { ...Object.fromEntries(files), "THIRD-PARTY.txt": await licences(metafile) });
        await written?.();
      }),
  };
}

/** The portal links one stylesheet. KaTeX's is a chunk, which `markdown/edit/katex.ts` links by this name. */
export const LAZY_STYLES = { [`chunks/katex-${katex.version}`]: "katex/dist/katex.min.css" };

const options = (outdir: string, written?: () => unknown): BuildOptions => ({
  absWorkingDir: HERE,
  entryPoints: { client: "src/app/client.tsx", ...LAZY_STYLES },
  outdir: path.resolve(outdir),
  bundle: true,
  splitting: true,
  format: "esm",
  // The first with all that the page uses and that cannot be compiled away, such as `:has()` and `toWellFormed`.
  target: ["chrome114", "firefox121", "safari16.4"],
  jsx: "automatic",
  minify: true,
  legalComments: "none",
  chunkNames: "chunks/[name]-[hash]",
  assetNames: "chunks/[name]-[hash]",
  // Every browser takes KaTeX's fonts as WOFF2.
  loader: { ".tiny.js": "file", ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  plugins: [portalReact, writeTo(outdir, written)],
  metafile: true,
  write: false,
});

export async function buildWeb(outdir: string): Promise<void> {
  await build(options(outdir));
}

/** Bundles again, with readable names and source maps, whenever a source file changes. */
export async function watchWeb(outdir: string, written: () => unknown): Promise<void> {
  const bundler = await context({ ...options(outdir, written), minify: false, sourcemap: "inline", logLevel: "info" });
  await bundler.watch();
}
