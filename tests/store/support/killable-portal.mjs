// The stand-in portal in a process of its own, with one project, `site`.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { buildSync } from "esbuild";
import { Portal, Project } from "../../support/index.mjs";
import { PACKAGE, REPOSITORY } from "../../support/package.mjs";
import { makeScratch, removeScratch } from "../../support/scratch.mjs";

/** As one plain file it starts several times faster than through tsx, and a sweep starts it a thousand times. */
function bundleInto(folder) {
  const outfile = path.join(folder, "portal.mjs");
  buildSync({
    entryPoints: [path.join(REPOSITORY, "tests/store/support/portal-process.mjs")],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  });
  return outfile;
}

export class KillablePortal extends Portal {
  #script;
  #child;
  #ended;

  static async open(t) {
    const portal = new KillablePortal();
    portal.root = makeScratch("kills");
    portal.workspaces = path.join(portal.root, "workspaces");
    portal.dataDir = path.join(portal.root, "data");
    portal.#script = bundleInto(portal.root);
    portal.site = new Project(portal, "site");
    t.after(async () => {
      await portal.kill();
      removeScratch(portal.root);
    });
    await portal.start();
    return portal;
  }

  /** Starts a new process once the last one has ended. */
  async start() {
    await this.#ended;
    const env = { ...process.env, DOCS_PACKAGE: PACKAGE };
    this.#child = fork(this.#script, [this.root, this.site.chat.id], { execArgv: [], env });
    this.#ended = once(this.#child, "exit");
    [this.url] = await Promise.race([
      once(this.#child, "message"),
      this.#ended.then(() => assert.fail("the portal ended")),
    ]);
  }

  kill() {
    this.#child?.kill("SIGKILL");
    return this.#ended;
  }

  /** A timer's steps of a millisecond would miss most of a save. */
  async killAfter(ms) {
    for (const until = performance.now() + ms; performance.now() < until;) await nextTurn();
    await this.kill();
  }

  /** Makes the process kill itself at a `moment` of `portal-process.mjs`, after `skipping` so many of them. */
  async killAt(moment, skipping = 0) {
    this.#child.send({ moment, skipping });
    await once(this.#child, "message");
  }

  /** Runs a tool as the agent of the project's chat. */
  tool(name, input) {
    return this.request("POST", `/test/tools/${name}`, input);
  }
}

export async function succeeds(request) {
  const { status, asked, bytes } = await request;
  assert.ok(status < 300, `${asked} gave ${status}: ${bytes}`);
}

/** Whether the answer came before the connection broke. */
export const isAcknowledged = (request) =>
  succeeds(request).then(
    () => true,
    (error) => (error instanceof assert.AssertionError ? Promise.reject(error) : false),
  );
