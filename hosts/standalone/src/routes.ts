// The host's own API, and the way to each extension's routes and files.
import fs from "node:fs";
import express, { type ErrorRequestHandler, type Request, type Response } from "express";
import type { Extensions } from "./extensions.ts";
import { makeFiles } from "./files.ts";
import type { HostParts } from "./half.ts";
import { PI_SCRIPT } from "./pi.ts";
import type { ChatEvent, Item, Overview } from "./protocol.ts";
import { messageOf, Refusal } from "./refusal.ts";
import type { State } from "./state.ts";

const PICTURES = { png: /^\x89PNG\r\n/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };

type Parts = HostParts & { state: State; extensions: Extensions; later: boolean };

function textIn(fields: unknown, key: string, fallback?: string): string {
  const value = (fields as Record<string, unknown> | undefined)?.[key] ?? fallback;
  if (typeof value !== "string") throw new Refusal(400, `"${key}" must be a string`);
  return value;
}

function overviewOf({ folders, chats, extensions, agents, later }: Parts): Overview {
  const lists = { folders: folders.list(), chats: chats.list(), extensions: extensions.list() };
  return { ...lists, later, model: agents.model, piCommand: PI_SCRIPT ? `node "${PI_SCRIPT}"` : "pi" };
}

function streamChat(parts: Parts, id: string, res: Response) {
  const transcript = parts.chats.transcript(id);
  const send = (event: ChatEvent) => void res.write(`data: ${JSON.stringify(event)}\n\n`);
  const onChange = () => send({ type: "overview", overview: overviewOf(parts) });
  const onItem = (item: Item) => send({ type: "item", item });
  res.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-cache" }).write("retry: 1000\n\n");
  onChange();
  send({ type: "items", items: transcript.items() });
  parts.state.on("change", onChange);
  transcript.on("item", onItem);
  res.on("close", () => {
    parts.state.off("change", onChange);
    transcript.off("item", onItem);
  });
}

function sendPicture(folder: string, name: string, res: Response) {
  let fd: number;
  try {
    fd = makeFiles().open(folder, name).fd;
  } catch {
    throw new Refusal(404, "There is no such picture");
  }
  const head = Buffer.alloc(12);
  fs.readSync(fd, head, 0, head.length, 0);
  const [type] = Object.entries(PICTURES).find(([, start]) => start.test(head.toString("latin1"))) ?? [];
  if (!type) {
    fs.closeSync(fd);
    throw new Refusal(415, "That is no PNG, JPEG, GIF or WebP picture");
  }
  const bytes = fs.createReadStream("", { fd, start: 0 }).on("error", () => res.destroy());
  bytes.pipe(
    res
      .type(type)
      .set("Cache-Control", "private, no-cache")
      .on("close", () => bytes.destroy()),
  );
}

function chatRoutes(parts: Parts) {
  const { chats, agents } = parts;
  const idOf = (req: Request) => chats.require(String(req.params.chat)).id;
  return express
    .Router()
    .post("/", (req, res) => res.json(chats.create(textIn(req.body, "title", ""), textIn(req.body, "workspace"))))
    .get("/:chat/events", (req, res) => streamChat(parts, idOf(req), res))
    .get("/:chat/picture", (req, res) => sendPicture(chats.folder(idOf(req)), textIn(req.query, "path"), res))
    .post("/:chat/prompt", async (req, res) => {
      const text = textIn(req.body, "text");
      if (!text.trim()) throw new Refusal(400, "The message is empty");
      await agents.prompt(idOf(req), text);
      res.json({});
    })
    .post("/:chat/abort", async (req, res) => {
      await agents.abort(idOf(req));
      res.json({});
    })
    .delete("/:chat", async (req, res) => {
      await agents.removeChat(idOf(req));
      res.json({});
    });
}

function settingRoutes(parts: Parts) {
  const { chats, folders, agents, extensions } = parts;
  const change = (work: (body: unknown) => Promise<void>) => async (req: Request, res: Response) => {
    await work(req.body);
    res.json({});
  };
  async function forgetFolder(body: unknown) {
    folders.forget(textIn(body, "path"));
    for (const { id, workspace } of chats.list()) if (!folders.allows(workspace)) await agents.removeChat(id);
  }
  return express
    .Router()
    .get("/overview", (_req, res) => res.json(overviewOf(parts)))
    .post("/folders", (req, res) => res.json(chats.openFolder(textIn(req.body, "path"))))
    .delete("/folders", change(forgetFolder))
    .post(
      "/extensions",
      change((body) => extensions.install(textIn(body, "path"))),
    )
    .post(
      "/extensions/on",
      change((body) => extensions.setEnabled(textIn(body, "path"), true)),
    )
    .post(
      "/extensions/off",
      change((body) => extensions.setEnabled(textIn(body, "path"), false)),
    )
    .delete(
      "/extensions",
      change((body) => extensions.remove(textIn(body, "path"))),
    );
}

function extensionRoutes(extensions: Extensions) {
  const isFor = (req: Request, name: string) => req.path === `/${name}` || req.path.startsWith(`/${name}/`);
  return express
    .Router()
    .use("/x", (req, res, next) => {
      const half = extensions.halves().find(({ name }) => isFor(req, name));
      if (!half) return next();
      const { url } = req;
      req.url = url.slice(half.name.length + 1).replace(/^\/?/, "/");
      half.router(req, res, (error?: unknown) => {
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

const BODY_ERRORS: Record<string, string> = {
  "entity.too.large": "That is more than the server takes in one request",
  "entity.parse.failed": "The request was not valid JSON",
};

const answerError: ErrorRequestHandler = (
  error: { status?: number; statusCode?: number; type?: string },
  _req,
  res,
  next,
) => {
  if (res.headersSent) return next(error);
  const status = error.status ?? error.statusCode ?? (error instanceof URIError ? 400 : 500);
  res.status(status).json({ error: BODY_ERRORS[error.type ?? ""] ?? messageOf(error) });
};

export function apiRoutes(parts: Parts) {
  const json = express.json({ limit: "2mb" });
  return express
    .Router()
    .use(extensionRoutes(parts.extensions))
    .use("/sessions", json, chatRoutes(parts))
    .use("/host", json, settingRoutes(parts))
    .use((req) => {
      throw new Refusal(404, `No such API route: ${req.method} ${req.baseUrl}${req.path}`);
    })
    .use(answerError);
}
