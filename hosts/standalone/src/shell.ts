// Serves the host's own page, which the build has put into `dist/shell`.
import fs from "node:fs";
import path from "node:path";
import express from "express";
import { HOME } from "../../common/home.ts";

export function shellRoutes() {
  const root = path.join(HOME, "dist/shell");
  // The chat draws its diagrams with the page's copy, which is too large to ship twice.
  const chunks = path.join(HOME, "dist/web/chunks");
  const mermaid = () => fs.readdirSync(chunks).find((name) => name.startsWith("mermaid.tiny")) ?? "";
  return express
    .Router()
    .get("/shell/mermaid.js", (_req, res) => res.sendFile(mermaid(), { root: chunks }))
    .use("/shell", express.static(root, { index: false, redirect: false }))
    .get(["/", "/s/:chat", "/x/*page", "/extensions", "/settings"], (_req, res) =>
      res.sendFile("index.html", { root }),
    );
}
