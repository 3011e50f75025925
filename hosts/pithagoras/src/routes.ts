/** Passes the requests of the manifest's routes to the plugin. */
import type { Request, RequestHandler, Response } from "express";
import type { Connection } from "./connection.ts";
import type { Portal } from "./portal.ts";
import type { Body, Route } from "./protocol.ts";
import type { Streams } from "./streams.ts";

const NO_BYTES = new Uint8Array();

function bodyReaders(portal: Portal, body: Body): RequestHandler[] {
  if (body.type === "none") return [];
  return [portal.http.raw({ type: body.type === "json" ? "application/json" : () => true, limit: body.limit })];
}

function queryOf({ url }: Request): Record<string, string> {
  const mark = url.indexOf("?");
  return mark < 0 ? {} : Object.fromEntries(new URLSearchParams(url.slice(mark + 1)));
}

export function registerRoutes(portal: Portal, routes: Route[], plugin: Connection, streams: Streams): void {
  async function answer(name: string, request: Request, response: Response) {
    const stream = streams.reserve();
    const params = request.params as Record<string, string>;
    const { value, parts } = await plugin
      .call(
        { type: "route", name, params, query: queryOf(request), stream },
        request.body instanceof Uint8Array ? request.body : NO_BYTES,
      )
      .catch((error) => {
        streams.forget(stream);
        throw error;
      });
    if (value.kind === "stream") {
      return streams.open(stream, response, () => {
        if (plugin.stopping) return;
        plugin.call({ type: "streamClosed", stream }).catch((error) => plugin.report("Closing a stream", error));
      });
    }
    streams.forget(stream);
    const [body = NO_BYTES] = parts;
    // Not `response.send`, which would hash every body for an ETag.
    response.writeHead(value.status, { ...Object.fromEntries(value.headers), "content-length": body.length }).end(body);
  }

  function fail(name: string, response: Response, error: unknown) {
    if (!plugin.stopping) plugin.report(`The route "${name}"`, error);
    if (response.headersSent) return void response.destroy();
    if (plugin.stopping) response.status(503).json({ error: "The extension is stopping. Try again in a moment." });
    else response.status(500).json({ error: "The request failed unexpectedly. The portal's log says why." });
  }

  for (const { name, method, path, body } of routes) {
    portal.router[method](path, ...bodyReaders(portal, body), (request, response) =>
      answer(name, request, response).catch((error) => fail(name, response, error)),
    );
  }
}
