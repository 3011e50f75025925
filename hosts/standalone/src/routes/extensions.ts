// The way to each extension's routes and web folder.
import express, { type Request } from "express";
import type { Extensions } from "../extensions.ts";

export function extensionRoutes(extensions: Extensions) {
  const isFor = (req: Request, name: string) => req.path === `/${name}` || req.path.startsWith(`/${name}/`);
  return express
    .Router()
    .use("/x", (req, res, next) => {
      const part = extensions.serverParts().find(({ name }) => isFor(req, name));
      if (!part) return next();
      const { url } = req;
      req.url = url.slice(part.name.length + 1).replace(/^\/?/, "/");
      part.router(req, res, (error?: unknown) => {
        req.url = url;
        next(error);
      });
    })
    .use("/extension-ui", (req, res) => {
      const missing = () => void (res.headersSent || res.status(404).json({ error: "Not found" }));
      const web = extensions.webFolders().find(({ name }) => isFor(req, name));
      if (!web) return missing();
      const options = { root: web.folder, dotfiles: "ignore", headers: { "Cache-Control": "no-cache" } } as const;
      res.sendFile(
        decodeURIComponent(req.path.slice(web.name.length + 1)) || "/",
        options,
        (error) => error && missing(),
      );
    });
}
