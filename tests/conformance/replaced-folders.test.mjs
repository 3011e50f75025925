// What the page is told, and can do, when a folder is not the one it was.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { answers, PLAN, setUp } from "../support/index.mjs";

test("with the sandbox on, a documents made anew is renamed in once it is accepted", async (t) => {
  const { portal, site } = await setUp(t, { sandbox: true });
  const doc = await site.make(PLAN);
  fs.renameSync(site.dir, `${site.dir}-old`);
  site.put(doc.name, PLAN);
  fs.chmodSync(site.dir, 0o777);
  const rename = () => doc.ask("POST", "/rename", { name: "new.md" });
  await answers(rename(), 409, { code: "folder_replaced" });
  await answers(portal.request("POST", `/folders/${site.id}/accept`), 200);
  await answers(rename(), 200, { name: "new.md" });
});

test("a store that was set aside is named in the list", async (t) => {
  const { portal, site } = await setUp(t);
  await site.make(PLAN);
  fs.renameSync(site.path, `${site.path}-old`);
  site.put("plan.md", "# Another plan\n");
  const { folders } = await answers(portal.request("GET", "/folders"), 200, {
    folders: [{ setAside: [/\.replaced-/] }],
  });
  assert.ok(fs.existsSync(folders[0].setAside[0]));
});
