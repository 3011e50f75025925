// A system with no file watches left. The file runs itself again in a user namespace, which has a limit of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, like, setUp } from "../support/index.mjs";

const withoutWatches = (...command) =>
  spawnSync(
    "unshare",
    ["-Ur", "sh", "-c", 'echo 0 > /proc/sys/user/max_inotify_watches && exec "$@"', "-", ...command],
    {
      env: { ...process.env, DOCS_NO_WATCHES: "1", NODE_TEST_CONTEXT: undefined },
      encoding: "utf8",
    },
  );

test("when the system has no watches left, the poll finds outside changes", async (t) => {
  if (!process.env.DOCS_NO_WATCHES) {
    if (withoutWatches("true").status !== 0) return t.skip("no user namespace can be made here");
    const { status, stdout, stderr } = withoutWatches(process.execPath, "--import", "tsx", process.argv[1]);
    return assert.equal(status, 0, stdout + stderr);
  }
  const { portal, site } = await setUp(t);
  assert.throws(() => fs.watch(site.path), { code: "ENOSPC" });
  const write = (name, text) => fs.writeFileSync(path.join(site.path, "docs", name), text);
  fs.mkdirSync(path.join(site.path, "docs"));
  write("a.md", "One.\n");
  await answers(portal.request("PUT", `/folders/${site.id}/include`, { paths: [""] }), 200);
  const [page, list] = [await (await site.at("docs/a.md")).events(), await portal.stream("/folders/events")];
  await page.next("revision");
  await list.next("documents");

  write("b.md", "New.\n");
  await list.next("documents");
  write("a.md", "One.\nTwo.\n");
  like(await page.next("revision"), { data: { revision: 2, author: "external" } });
});
