// Every way to install the package, outside the checkout and with the real `pi` and `npm`.
import express from "express";
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { targetFolder } from "../../hosts/scripts/libraries.ts";
import { commitRelease } from "../../hosts/scripts/release.ts";
import { root } from "../../hosts/scripts/shell.mjs";
import { PI_SCRIPT } from "../../hosts/standalone/src/pi.ts";
import { LONG } from "../support/check.mjs";
import { makeScratch, removeScratch } from "../support/scratch.mjs";

const scratch = makeScratch("install");
after(() => removeScratch(scratch));
const folder = (name) => (fs.mkdirSync(path.join(scratch, name), { recursive: true }), path.join(scratch, name));

process.env.DOCS_PROFILE ??= "dev";
// What `npm test` and the test runner put into the environment is not in a user's.
const OURS = /^(npm_(command|lifecycle_.*|package_.*|config_local_prefix)|INIT_CWD|NODE_TEST_CONTEXT|DOCS_PACKAGE)$/;
for (const name of Object.keys(process.env)) if (OURS.test(name)) delete process.env[name];
for (const role of ["AUTHOR", "COMMITTER"]) {
  Object.assign(process.env, { [`GIT_${role}_NAME`]: "Test", [`GIT_${role}_EMAIL`]: "test@example.invalid" });
}
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: os.devNull,
  npm_config_audit: "false",
  npm_config_prefer_offline: "true",
  no_proxy: `127.0.0.1,${process.env.no_proxy ?? ""}`,
});

async function run(cwd, [program, ...args], env) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 64 << 20 };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

/** A PATH that holds only these programs. */
async function pathWith(...programs) {
  const bin = folder(`bin-${programs.join("-")}`);
  for (const program of programs.filter((name) => !fs.existsSync(path.join(bin, name)))) {
    const place = program === "node" ? process.execPath : await run(root, ["sh", "-c", `command -v ${program}`]);
    fs.symlinkSync(place, path.join(bin, program));
  }
  return bin;
}

/** As in the portal's image: no compiler. */
const withoutCompilers = async () => ({
  PATH: await pathWith("node", "npm", "git", "sh", "sed", "basename", "uname"),
  DOCS_NATIVE: "",
});

/** Gives pi's folder, in which it has recorded the package. */
async function piInstall(name, spec) {
  const agentDir = folder(`pi-${name}`);
  await run(scratch, [process.execPath, PI_SCRIPT, "install", spec], {
    ...(await withoutCompilers()),
    PI_CODING_AGENT_DIR: agentDir,
  });
  assert.equal(JSON.parse(fs.readFileSync(path.join(agentDir, "settings.json"))).packages.length, 1);
  return agentDir;
}

async function passes(job, env) {
  const report = await run(
    root,
    [process.execPath, "--import", "tsx", "--test-reporter=tap", `tests/install/${job}`],
    env,
  );
  assert.match(report, /^# pass 1$/m);
}

const doesTheMainJob = async (installed) =>
  passes("main-job.mjs", { DOCS_PACKAGE: installed, PATH: await pathWith("node") });

async function worksAsCommand(name, spec) {
  const prefix = folder(`global-${name}`);
  await run(scratch, ["npm", "install", "--global", `--prefix=${prefix}`, spec], await withoutCompilers());
  await passes("command-job.mjs", { DOCS_COMMAND_PATH: `${prefix}/bin:${await pathWith("node")}` });
}

/** A repository of the checkout's files as they are now, with the source on `main`. */
const source = folder("served/owner/documents.git");
const listed = await run(root, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
for (const file of listed.split("\0").filter((name) => name && fs.existsSync(path.join(root, name)))) {
  fs.cpSync(path.join(root, file), path.join(source, file));
}
for (const args of [
  ["init", "-q", "-b", "main"],
  ["add", "--all"],
  ["commit", "-qm", "Source"],
])
  await run(source, ["git", ...args]);

/** Serves the repository on loopback, by git's plain-file protocol, and gives its address. */
async function served(t) {
  await run(source, ["git", "gc", "-q"]);
  const files = express.static(path.join(source, ".git"), { dotfiles: "allow" });
  const server = express().use("/owner/documents.git", files).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/owner/documents.git`;
}

test("the tarball needs nothing installed, and works where it is unpacked", async () => {
  const into = folder("packed");
  const tarball = await run(root, ["npm", "pack", "--ignore-scripts", "--silent", `--pack-destination=${into}`]);
  // As the guide does it for a portal in Docker.
  const unpacked = folder("data/packages/documents");
  await run(into, ["tar", "-xzf", tarball, "--strip-components=1", "-C", unpacked]);
  const { dependencies, optionalDependencies, scripts } = JSON.parse(
    fs.readFileSync(path.join(unpacked, "package.json")),
  );
  for (const absent of [dependencies, optionalDependencies, scripts.preinstall, scripts.install, scripts.postinstall]) {
    assert.equal(absent, undefined);
  }
  await piInstall("path", unpacked);
  await doesTheMainJob(unpacked);
  await worksAsCommand("tarball", path.join(into, tarball));
  await npmInstall(folder("linked"), await withoutCompilers(), unpacked);
});

test("the release branch holds only the built package, and installs by its address", async (t) => {
  commitRelease(source);
  commitRelease(source);
  assert.equal(await run(source, ["git", "rev-list", "--count", "release"]), "2");
  assert.equal(await run(source, ["git", "status", "--porcelain"]), "");
  const top = (await run(source, ["git", "ls-tree", "--name-only", "release"])).split("\n");
  assert.deepEqual(
    top.filter((name) => !name.endsWith(".md")),
    ["LICENSE", "dist", "package.json"],
  );

  const agentDir = await piInstall("release", `${await served(t)}@release`);
  const manifest = fs
    .readdirSync(agentDir, { recursive: true })
    .find((name) => name.endsWith("documents/package.json"));
  await doesTheMainJob(path.dirname(path.join(agentDir, manifest)));
  await worksAsCommand("release", `git+file://${source}#release`);
});

test("the source, installed as the portal does it, is refused with the branch's name", async (t) => {
  await assert.rejects(piInstall("source", await served(t)), /has to be compiled.*branch "release"/);
});

function npmInstall(into, env, spec = `git+file://${source}`) {
  fs.writeFileSync(path.join(into, "package.json"), "{}");
  return run(into, ["npm", "install", spec], env);
}

test("the source, installed by npm without Rust, is refused with the branch's name", async () => {
  await assert.rejects(npmInstall(folder("no-rust"), await withoutCompilers()), /Rust is needed.*branch "release"/);
});

test("the source, installed by npm with Rust, is built", { skip: !LONG }, async () => {
  const into = folder("from-source");
  // The dependencies are those of the build under test, so they are not compiled a second time.
  await npmInstall(into, { CARGO_TARGET_DIR: targetFolder() });
  assert.deepEqual(
    fs.readdirSync(path.join(into, "node_modules")).filter((name) => name[0] !== "."),
    ["pithagoras-docs"],
  );
  await doesTheMainJob(path.join(into, "node_modules/pithagoras-docs"));
});

test("two starts of a fresh checkout at once install its dependencies once", { skip: !LONG }, async () => {
  const fresh = folder("fresh");
  await run(fresh, ["git", "clone", "-q", source, "."]);
  const start = ["sh", "-c", "node hosts/scripts/run.mjs start --help 2>&1"];
  const outputs = await Promise.all([run(fresh, start), run(fresh, start)]);
  for (const output of outputs) assert.match(output, /Usage: pithagoras-docs/);
  assert.equal(outputs.join("").match(/Installing npm dependencies/g).length, 1);
});
