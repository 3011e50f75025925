// A full disk and a read-only one, on a small file system of their own. Skipped where none can be mounted.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { answers, like, PLAN, Portal, Project } from "../support/index.mjs";
import { Store } from "./support/store.mjs";

const PAGE_BYTES = 4096;

/** A project with its `part` (`dataDir` or `workspaces`) on the small disk; nothing if that cannot be had. */
async function onSmallDisk(t, part) {
  const portal = await Portal.open(t);
  const disk = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "docs-disk-")));
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]).status === 0;
  t.after(() => {
    if (mounted) execFileSync("umount", ["--lazy", disk]);
    fs.rmdirSync(disk);
  });
  if (!mounted) return t.skip("no file system can be mounted here");
  await portal.restart(() => (portal[part] = path.join(disk, part)));
  const site = new Project(portal, "site");
  return { portal, site, disk, doc: await site.make(PLAN) };
}

/** Fills the disk but for `pages`, and gives the way to free it again. */
function fill(disk, pages) {
  const filler = path.join(disk, "filler");
  assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(5 << 20)), { code: "ENOSPC" });
  fs.truncateSync(filler, fs.statSync(filler).size - pages * PAGE_BYTES);
  return () => fs.rmSync(filler);
}

for (const part of ["dataDir", "workspaces"]) {
  test(`with ${part} on a disk that fills up at any point of a save, the save is made or refused as full`, async (t) => {
    const made = await onSmallDisk(t, part);
    if (!made) return;
    const { portal, site, disk, doc } = made;
    await doc.comment("harbour", "Keep me.");
    const statuses = new Set();
    for (let pages = 0; pages < 24; pages++) {
      const { revision } = await doc.read();
      const text = `${PLAN}\n${`With ${pages} pages free.\n`.repeat(500)}`;
      const free = fill(disk, pages);
      const { status, body } = await doc.save(text, revision);
      free();
      statuses.add(status);
      if (status !== 200) like({ status, body }, { status: 507, body: { reason: "disk_full" } });
      // The page sends the same save again.
      await answers(doc.save(text, revision), 200, { revision: revision + 1 });
      assert.deepEqual(site.names(), [doc.name]);
    }
    assert.deepEqual([...statuses].sort(), [200, 507]);
    await portal.restart();
    assert.equal((await doc.history()).length, 25);
    like(await doc.threads(), [{ comments: [{ body: "Keep me." }] }]);
    Store.of(site).fsck();
  });

  test(`with ${part} on a read-only disk, a save says so`, async (t) => {
    const made = await onSmallDisk(t, part);
    if (!made) return;
    const { portal, disk, doc } = made;
    await portal.restart(() => execFileSync("mount", ["-o", "remount,ro", disk]));
    like((await doc.save("# Mine\n", 1)).body, { reason: "disk_read_only" });
    execFileSync("mount", ["-o", "remount,rw", disk]);
    await answers(doc.save("# Mine\n", 1), 200, { revision: 2 });
  });
}

test("a store opened on a full disk is not taken for damaged", async (t) => {
  const made = await onSmallDisk(t, "dataDir");
  if (!made) return;
  const { portal, site, disk, doc } = made;
  await doc.comment("harbour");
  for (const pages of [0, 1, 4, 8]) {
    await portal.stop();
    const free = fill(disk, pages);
    await portal.start();
    const { status, body } = await doc.ask("GET", "/threads");
    if (status !== 200) like(body, { reason: "disk_full" });
    free();
    assert.equal((await doc.threads()).length, 1);
  }
  assert.ok(
    !Store.of(site)
      .files()
      .some((name) => name.startsWith("damaged-")),
  );
});
