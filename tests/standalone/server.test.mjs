// The host's server: who gets in, what it serves, and how it runs a package.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import test from "node:test";
import { makeFiles } from "../../hosts/standalone/src/files.ts";
import { answers, like } from "../support/check.mjs";
import { Host } from "../support/host.mjs";
import { PROBE, writePackage } from "./probe.mjs";

const open = (t) => Host.open(t, { packages: [PROBE], model: false });

/** `fetch` would tidy the path and set Host itself. */
function ask(host, route, headers, method = "GET") {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port: new URL(host.origin).port, path: route, method, headers, agent: false };
    http
      .request(options, (response) => resolve(response.resume()))
      .on("error", reject)
      .end();
  });
}

const saying = (word) =>
  `export default (portal) => void portal.router.get("/", (_, res) => res.json({ word: "${word}" }));`;

test("only the printed token gives the cookie, and no API answers without it", async (t) => {
  const host = await open(t);
  const { name, value } = host.running.cookie;
  const signIn = await ask(host, `/?token=${value}`);
  like(signIn, { statusCode: 302, headers: { location: "/", "set-cookie": [/HttpOnly; SameSite=Lax/] } });
  like(await ask(host, "/?token=wrong"), { headers: { "set-cookie": undefined } });
  const routes = [
    "/api/host/overview",
    "/API/host/overview",
    "/api/x/probe/echo/a",
    "/api/extension-ui/probe/client.js",
    `/api/sessions/${host.chat.id}/events`,
  ];
  for (const route of routes) {
    for (const cookie of ["", `${name}=`, `${name}=${value}x`])
      like(await ask(host, route, { cookie }), { statusCode: 401 }, route);
  }
  like(await ask(host, routes[0], host.headers), { statusCode: 200 });
  assert.equal(fs.statSync(path.join(host.root, "data", "host.json")).mode & 0o077, 0);
});

test("another Host, another Origin and another page's request are refused, cookie or not", async (t) => {
  const host = await open(t);
  const { port } = new URL(host.origin);
  const strangers = [
    { host: `documents.example:${port}` },
    { host: "127.0.0.1" },
    { origin: "http://127.0.0.1" },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
    { "sec-fetch-site": "cross-site" },
  ];
  for (const headers of strangers) {
    like(
      await ask(host, "/api/x/probe/echo/a", { ...host.headers, ...headers }, "POST"),
      { statusCode: 403 },
      JSON.stringify(headers),
    );
  }
  like(await ask(host, "/api/x/probe/echo/a", { ...host.headers, origin: host.origin }, "POST"), { statusCode: 200 });
});

test("the page has the portal's policy, and only a package's web folder is served", async (t) => {
  const host = await open(t);
  like((await ask(host, "/")).headers, {
    "content-security-policy": /script-src 'self' 'wasm-unsafe-eval';/,
    "x-content-type-options": "nosniff",
  });
  like(await ask(host, "/api/extension-ui/probe/client.js", host.headers), {
    statusCode: 200,
    headers: { "cache-control": "no-cache" },
  });
  for (const file of ["../server.js", "%2e%2e/server.js", "..%2fpackage.json", "", "nothing.js"]) {
    like(await ask(host, `/api/extension-ui/probe/${file}`, host.headers), { statusCode: 404 }, file);
  }
});

test("a package's routes get the portal's addresses and errors, and go when it is switched off", async (t) => {
  const host = await open(t);
  const echo = (body) => host.portalRequest("POST", "/api/x/probe/echo/a%2520b?c=d", body);
  await answers(echo({ n: 1 }), 200, { url: "/echo/a%2520b?c=d", word: "a%20b", body: { n: 1 } });
  await answers(echo("a scalar"), 400, { error: /not valid JSON/ });
  await answers(echo({ text: "x".repeat(200_000) }), 413);
  await answers(host.portalRequest("POST", "/api/host/extensions/off", { path: PROBE }), 200);
  await answers(echo({}), 404, { error: "No such API route: POST /api/x/probe/echo/a%2520b" });
  assert.deepEqual(host.log, ["[extension probe] stopped"]);
  await host.restart();
  await answers(echo({}), 404);
});

test("a new build is loaded by installing again, a failed start is reported, and the first of one name wins", async (t) => {
  const host = await open(t);
  const install = (home) => answers(host.portalRequest("POST", "/api/host/extensions", { path: home }), 200);
  const says = (word) => answers(host.portalRequest("GET", "/api/x/@scope/tiny"), 200, { word });
  const first = writePackage(host.root, "first", "export default () => { throw new Error('out of order'); };");
  await install(first);
  like(host.running.extensions.list()[1], { running: false, error: "out of order" });
  for (const word of ["old", "newer"]) {
    await install(writePackage(host.root, "first", saying(word)));
    await says(word);
  }
  await install(writePackage(host.root, "second", saying("second")));
  like(host.running.extensions.list()[2], { shadowed: true, running: false });
  await says("newer");
  await answers(host.portalRequest("DELETE", "/api/host/extensions", { path: first }), 200);
  await says("second");
});

test("a chat is made only in or below a folder of the host, and its pictures only come from there", async (t) => {
  const host = await open(t);
  const create = (workspace) => host.portalRequest("POST", "/api/sessions", { title: "Notes", workspace });
  fs.symlinkSync(host.root, path.join(host.site.path, "out"));
  for (const refused of [host.root, path.join(host.site.path, "out"), "site", 7]) await answers(create(refused), 400);
  const { id } = await answers(create(host.site.path), 200, {
    title: "Notes",
    workspace: host.site.path,
    status: "idle",
  });

  for (const dir of [host.site.path, host.root]) fs.writeFileSync(path.join(dir, "dot.png"), "GIF89a and so on");
  fs.writeFileSync(path.join(host.site.path, "drawing.png"), "<svg/>");
  const picture = (name) => host.portalRequest("GET", `/api/sessions/${id}/picture?path=${name}`);
  const { headers, bytes } = await picture("dot.png");
  assert.deepEqual([headers.get("content-type"), String(bytes)], ["image/gif", "GIF89a and so on"]);
  await answers(picture("drawing.png"), 415);
  for (const outside of ["../../dot.png", "out/dot.png"]) await answers(picture(outside), 404);
});

test(
  "a name that is not UTF-8 is listed as a link, as in the portal",
  { skip: process.platform !== "linux" },
  async (t) => {
    const { site } = await open(t);
    fs.writeFileSync(Buffer.concat([Buffer.from(site.path), Buffer.from("/men\xfc.md", "latin1")]), "");
    like(makeFiles().list(site.path, "").entries, [{ name: "men\uFFFD.md", type: "link" }]);
  },
);
