// Everything under /api.
import express from "express";
import { answerError, Refusal } from "../errors.ts";
import { chatRoutes } from "./chats.ts";
import { extensionRoutes } from "./extensions.ts";
import type { Parts } from "./overview.ts";
import { settingRoutes } from "./settings.ts";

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
