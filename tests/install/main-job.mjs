// Run by the install tests on each installed package, which DOCS_PACKAGE names: a person and pi edit one document.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Host } from "../support/host.mjs";
import { manifest, PACKAGE } from "../support/package.mjs";
import { PLAN } from "../support/texts.mjs";

test("the installed package does the main job", async (t) => {
  for (const program of ["git", "cargo"]) assert.equal(spawnSync(program).error?.code, "ENOENT");
  for (const file of Object.values(manifest.pithagoras)) assert.ok(fs.existsSync(path.join(PACKAGE, file)), file);

  const host = await Host.open(t, { files: { "documents/plan.md": PLAN } });
  const doc = await host.site.find("plan.md");
  await doc.rewrite(PLAN.replace("Monday", "Friday"));
  const events = await doc.events();
  await events.next("revision");

  host.model.call("doc_read", { id: doc.id });
  host.model.call("doc_edit", doc.edits(2, ["four volunteers", "six volunteers"]));
  await host.prompt();
  assert.equal((await events.next("revision")).data.author, "agent");
  await host.idle();

  await host.restart();
  assert.equal(doc.text, PLAN.replace("Monday", "Friday").replace("four", "six"));
  assert.deepEqual(
    (await doc.history()).map(({ author }) => author),
    ["agent", "user", "external"],
  );
});
