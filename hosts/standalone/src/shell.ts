// Serves the host's own page, bundled in memory the first time it is asked for.
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import express from "express";

const SOURCE = fileURLToPath(new URL("page", import.meta.url));

let bundle: Promise<Map<string, Buffer>> | undefined;

async function buildBundle() {
  const { outputFiles } = await build({
    entryPoints: [path.join(SOURCE, "shell.tsx")],
    outdir: SOURCE,
    write: false,
    bundle: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    minify: true,
  });
  return new Map(outputFiles.map((file) => [path.basename(file.path), Buffer.from(file.contents)]));
}

export function shellRoutes() {
  // The checkout may lie below a folder whose name starts with a dot.
  const send = (res: express.Response, file: string) => res.sendFile(file, { dotfiles: "allow" });
  return express
    .Router()
    .get("/shell/icon.svg", (_req, res) => send(res, path.join(SOURCE, "icon.svg")))
    .get("/shell/mermaid.js", (_req, res) => {
      send(res, createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js"));
    })
    .get("/shell/:file", async (req, res, next) => {
      const contents = (await (bundle ??= buildBundle())).get(req.params.file);
      if (!contents) return next();
      res.type(path.extname(req.params.file)).set("Cache-Control", "no-cache").send(contents);
    })
    .get(["/", "/s/:chat", "/x/*page", "/extensions", "/settings"], (_req, res) =>
      send(res, path.join(SOURCE, "index.html")),
    );
}
