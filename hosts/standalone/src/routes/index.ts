// Everything under /api, and how its errors are answered.
import express, { type ErrorRequestHandler } from "express";
import { messageOf, Refusal } from "../errors.ts";
import { chatRoutes } from "./chats.ts";
import { extensionRoutes } from "./extensions.ts";
import type { Parts } from "./overview.ts";
import { settingRoutes } from "./settings.ts";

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
