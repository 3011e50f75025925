// A bare Express route, for a job's floor.
import express from "express";
import { once } from "node:events";
import { makeFiles } from "../../hosts/standalone/src/files.ts";
import { request } from "../support/request.mjs";

export const files = makeFiles();
let bareWork;
const bare = express()
  .use(express.json({ limit: "8mb" }), (asked, response) => response.json(bareWork(asked.body)))
  .listen(0, "127.0.0.1");
await once(bare, "listening");
const bareUrl = `http://127.0.0.1:${bare.address().port}/`;

/** Answers a request with what `work` gives. */
export function floor(work, body) {
  bareWork = work;
  return request(body ? "PUT" : "GET", bareUrl, body);
}

export function closeFloor() {
  bare.closeAllConnections();
  bare.close();
}
