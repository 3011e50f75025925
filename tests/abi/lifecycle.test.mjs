// Switching the package off and on, updating it, and packages that cannot be loaded.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { packageWith, PLUGINS } from "./probe.mjs";
import { Host } from "../support/host.mjs";
import { answers, eventually, PLAN, setUp } from "../support/index.mjs";
import { descriptors, threads } from "../support/process.mjs";

test(
  "fifty switches leave threads and descriptors where they were",
  { skip: process.platform !== "linux" },
  async (t) => {
    const { portal, site } = await setUp(t);
    const doc = await site.make(PLAN);
    async function workAndSwitchOff(round) {
      const streams = [await doc.events(), await portal.stream("/folders/events")];
      await doc.rewrite(`${PLAN}\nRound ${round}.\n`);
      await site.agent.call("doc_read", { id: doc.id });
      await portal.stop();
      for (const stream of streams) stream.close();
    }
    // Sockets are the test's own: its client keeps connections for a while.
    const held = () => ({
      threads: threads().length,
      descriptors: descriptors().filter((to) => !to.startsWith("socket:")),
    });
    await workAndSwitchOff(0);
    const before = held();
    for (let round = 1; round <= 50; round++) {
      await portal.start();
      await workAndSwitchOff(round);
    }
    await eventually(() => {
      const after = held();
      assert.ok(after.threads <= before.threads, `${before.threads} threads became ${after.threads}`);
      assert.ok(after.descriptors.length <= before.descriptors.length, after.descriptors.join("\n"));
      assert.deepEqual(
        after.descriptors.filter((to) => to.startsWith(portal.root) || to.includes("inotify")),
        [],
      );
    });
    await portal.start();
    await doc.read({ revision: 52 });
  },
);

test("a tool of an instance that has stopped refuses, while its successor works", async (t) => {
  const { portal, site } = await setUp(t);
  const earlier = site.agent;
  await portal.restart();
  await earlier.refuses("refused", "doc_create", { title: "Late" });
  assert.deepEqual(site.names(), []);
  await site.agent.call("doc_create", { title: "In time" });
  assert.deepEqual(site.names(), ["in-time.md"]);
});

test("an updated build runs without a restart of the host", async (t) => {
  const folder = await packageWith(PLUGINS.probe);
  const host = await Host.open(t, { packages: [folder], model: false });
  await answers(host.request("GET", "/streams"), 200, 0);
  await answers(host.request("GET", "/folders"), 404);

  await packageWith(PLUGINS.documents, { folder });
  await answers(host.request("GET", "/streams"), 200, 0);
  await host.running.extensions.install(folder);
  await answers(host.request("GET", "/streams"), 404);
  await (await host.site.make(PLAN)).read({ markdown: PLAN });
});

async function startFailure(folder) {
  const { default: start } = await import(pathToFileURL(path.join(folder, "dist/server.js")));
  try {
    start({});
  } catch (error) {
    return error.message;
  }
}

test("another ABI, another platform and a damaged loader are each refused in one line", async () => {
  assert.match(
    await startFailure(await packageWith(PLUGINS.otherVersion)),
    /^\S+ was built for ABI version 0\.9\.0, .*$/,
  );
  const elsewhere = await packageWith(PLUGINS.probe, { platform: "plan9-mips" });
  assert.match(await startFailure(elsewhere), /^This package has no libraries for \w+-\w+, only for plan9-mips: .*$/);
  const damaged = await packageWith(PLUGINS.probe);
  const loader = fs.readdirSync(damaged, { recursive: true }).find((name) => name.endsWith(".node"));
  fs.writeFileSync(path.join(damaged, loader), "not a library");
  assert.match(await startFailure(damaged), /^This package's libraries for \S+ cannot be loaded here: .*$/);
});
