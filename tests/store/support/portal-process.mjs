// The process behind `KillablePortal`. Its arguments are the folder and the chat's id, and it sends its address.
import express from "express";
import path from "node:path";
import { Portal } from "../../support/portal.mjs";

const [root, id] = process.argv.slice(2);
const places = { root, workspaces: path.join(root, "workspaces"), dataDir: path.join(root, "data") };
const portal = await Portal.open({ after() {} }, { places });
portal.chats.set(id, { id, title: "Talk", workspace: path.join(places.workspaces, "site"), task: true });
portal.router.post("/test/tools/:name", express.json(), async (request, response) => {
  response.json(await portal.agent(id).call(request.params.name, request.body));
});

let spared = 0;
function die() {
  if (spared-- === 0) process.kill(process.pid, "SIGKILL");
}

/** Puts `around` in the place of the calls that change a file. */
function wrapChanges(around) {
  for (const name of ["write", "renameFile", "removeFile"]) {
    const change = portal.files[name];
    portal.files[name] = (...args) => around(() => change(...args));
  }
}

const MOMENTS = {
  beforeChange: () => wrapChanges((change) => (die(), change())),
  duringWrite: () => (portal.duringWrite = die),
  afterLink: () => (portal.afterLink = die),
  afterChange: () =>
    wrapChanges((change) => {
      const result = change();
      die();
      return result;
    }),
};

process.on("message", ({ moment, skipping }) => {
  spared = skipping;
  MOMENTS[moment]();
  process.send("ready");
});
process.on("disconnect", () => process.exit());
process.send(portal.url);
