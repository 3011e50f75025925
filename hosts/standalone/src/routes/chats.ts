import express, { type Request, type Response } from "express";
import { Refusal } from "../errors.ts";
import type { ChatEvent, Item } from "../protocol.ts";
import { textIn } from "./fields.ts";
import { overviewOf, type Parts } from "./overview.ts";
import { sendPicture } from "./picture.ts";

function streamChat(parts: Parts, id: string, res: Response) {
  const transcript = parts.chats.transcript(id);
  const send = (event: ChatEvent) => void res.write(`data: ${JSON.stringify(event)}\n\n`);
  const onChange = () => send({ type: "overview", overview: overviewOf(parts) });
  const onItem = (item: Item) => send({ type: "item", item });
  const onRemoved = (id: string) => send({ type: "removed", id });
  res.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-cache" }).write("retry: 1000\n\n");
  onChange();
  send({ type: "items", items: transcript.items() });
  parts.state.on("change", onChange);
  transcript.on("item", onItem).on("removed", onRemoved);
  res.on("close", () => {
    parts.state.off("change", onChange);
    transcript.off("item", onItem).off("removed", onRemoved);
  });
}

export function chatRoutes(parts: Parts) {
  const { chats, agents } = parts;
  const idOf = (req: Request) => chats.require(String(req.params.chat)).id;
  function unsent(req: Request) {
    const item = chats
      .transcript(idOf(req))
      .items()
      .find(({ id }) => id === req.params.item);
    if (item?.kind !== "unsent") throw new Refusal(404, "That message has been sent or discarded");
    return item;
  }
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
    .post("/:chat/unsent/:item", async (req, res) => {
      const { id, text } = unsent(req);
      await agents.prompt(idOf(req), text, id);
      res.json({});
    })
    .delete("/:chat/unsent/:item", (req, res) => {
      chats.transcript(idOf(req)).remove(unsent(req).id);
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
