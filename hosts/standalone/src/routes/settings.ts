// What the pages Settings and Extensions read and change.
import express, { type Request, type Response } from "express";
import { textIn } from "./fields.ts";
import { overviewOf, type Parts } from "./overview.ts";

export function settingRoutes(parts: Parts) {
  const { chats, folders, agents, extensions } = parts;
  const withPath = (change: (path: string) => Promise<void>) => async (req: Request, res: Response) => {
    await change(textIn(req.body, "path"));
    res.json({});
  };
  async function forgetFolder(path: string) {
    folders.forget(path);
    for (const { id, workspace } of chats.list()) if (!folders.allows(workspace)) await agents.removeChat(id);
  }
  const install = (path: string) => extensions.install(path);
  const remove = (path: string) => extensions.remove(path);
  const switchTo = (enabled: boolean) => (path: string) => extensions.setEnabled(path, enabled);
  return express
    .Router()
    .get("/overview", (_req, res) => res.json(overviewOf(parts)))
    .get("/presence", (_req, res) =>
      res.writeHead(200, { "Content-Type": "text/event-stream" }).write("retry: 1000\n\n"),
    )
    .post("/folders", (req, res) => res.json(chats.openFolder(textIn(req.body, "path"))))
    .delete("/folders", withPath(forgetFolder))
    .post("/extensions", withPath(install))
    .post("/extensions/on", withPath(switchTo(true)))
    .post("/extensions/off", withPath(switchTo(false)))
    .delete("/extensions", withPath(remove));
}
