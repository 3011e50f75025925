// `npm start`, in a process of its own.
import "../support/environment.mjs";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { answers, eventually, like } from "../support/check.mjs";
import { PACKAGE, REPOSITORY } from "../support/package.mjs";
import { request } from "../support/request.mjs";
import { writePackage } from "./probe.mjs";

function run(t, ...args) {
  const child = spawn(process.execPath, ["hosts/scripts/run.mjs", "start", ...args], {
    cwd: REPOSITORY,
  });
  const command = {
    child,
    output: "",
    ended: once(child, "close").then(([code]) => ({ code, output: command.output })),
  };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (command.output += chunk));
  t.after(() => child.kill("SIGKILL"));
  return command;
}

/** Naming the package spares the build. */
const serve = (t, port, data, home = PACKAGE) => run(t, "--package", home, "--port", port, "--data", data);

test("with no folder it serves a copy of the samples, and refuses a second host on its data or its port", async (t) => {
  // The home is a temporary one, which goes with this process.
  const data = path.join(os.homedir(), "data");
  const host = serve(t, "0", data);
  const address = new URL(
    await eventually(() => /http:\S+token=\S+(?=\s)/.exec(host.output)?.[0] ?? assert.fail(host.output)),
  );
  assert.equal(address.hostname, "127.0.0.1");
  const [cookie] = (await fetch(address, { redirect: "manual" })).headers.get("set-cookie").split(";");
  const get = (route, wanted) => answers(request("GET", address.origin + route, undefined, { cookie }), 200, wanted);
  const documents = ["lantern-walk.md", "pumpkin-soup.md", "welcome.md"].map((name) => ({ name }));
  await get("/api/x/pithagoras-docs/folders", {
    folders: [{ path: fs.realpathSync(path.join(data, "Samples")), documents }],
  });
  await eventually(() => get("/api/host/overview", { model: null }));

  like(await serve(t, "0", data).ended, { code: 1, output: /is using .*--data/ });
  like(await serve(t, address.port, `${data}2`).ended, { code: 1, output: /is in use.*--port/ });
  host.child.kill("SIGINT");
  like(await host.ended, { code: 0, output: /Documents is running/ });
});

test("a folder without documents is opened as it lies", async (t) => {
  const notes = path.join(os.homedir(), "notes");
  fs.mkdirSync(path.join(notes, "ideas"), { recursive: true });
  fs.writeFileSync(path.join(notes, "ideas", "fair.md"), "A fair.\n");
  const host = run(t, notes, "--package", PACKAGE, "--port", "0", "--data", `${notes}-data`);
  const address = new URL(
    await eventually(() => /http:\S+token=\S+(?=\s)/.exec(host.output)?.[0] ?? assert.fail(host.output)),
  );
  const [cookie] = (await fetch(address, { redirect: "manual" })).headers.get("set-cookie").split(";");
  await answers(request("GET", `${address.origin}/api/x/pithagoras-docs/folders?all=1`, undefined, { cookie }), 200, {
    folders: [{ documents: [{ path: "ideas/fair.md" }] }],
  });
  assert.deepEqual(fs.readdirSync(notes), ["ideas"]);
});

test("a package that does not start is not said to be running", async (t) => {
  const home = writePackage(os.homedir(), "broken", "export default () => { throw new Error('out of order'); };");
  const host = serve(t, "0", path.join(home, "data"), home);
  await eventually(() => assert.match(host.output, /out of order[^]*Documents is not running[^]*token=/));
});

test("it explains itself, and names a bad argument in one line, before any build", async (t) => {
  like(await run(t, "--help").ended, { code: 0, output: /--package <dir>/ });
  like(await run(t, "--port", "eighty").ended, { code: 1, output: /^--port .*"eighty"\n$/ });
  like(await run(t, "no-such-folder").ended, { code: 1, output: /^There is no folder .*no-such-folder\n$/ });
  for (const args of [
    ["--package", "README.md"],
    ["--data", "README.md"],
  ])
    like(await run(t, ...args).ended, { code: 1, output: /^.*README.md is a file, not a folder\n$/ });
  for (const flag of ["--prot", "--data"])
    like(await run(t, flag).ended, { code: 1, output: new RegExp(`^[^.]*${flag}[^.]*\\. .*--help.*\n$`) });
});
