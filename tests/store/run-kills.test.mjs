// Kills a real portal process at each file that the undo of a run changes.
import assert from "node:assert/strict";
import test from "node:test";
import { answers } from "../support/index.mjs";
import { isAcknowledged, KillablePortal, succeeds } from "./support/killable-portal.mjs";

test("a run that is being undone at a kill is undone everywhere or nowhere", async (t) => {
  const portal = await KillablePortal.open(t);
  const { site } = portal;
  const docs = [await site.make("A stall.\n", "a.md"), await site.make("The stall.\n", "b.md")];
  const state = async () => (await site.all()).map(({ name, unreviewed }) => [name, site.text(name), unreviewed]);
  const undone = await state();
  const outcomes = new Set();
  for (const moment of ["beforeChange", "afterChange"]) {
    for (const skipping of [0, 1, 2]) {
      for (const doc of docs)
        await succeeds(portal.tool("doc_edit", doc.edits((await doc.read()).revision, ["stall", "booth"])));
      await succeeds(portal.tool("doc_create", { title: "Map" }));
      const [done, { runs }] = [await state(), await answers(site.ask("GET", "/runs"), 200)];
      const route = `/runs/${runs[0].id}`;
      await portal.killAt(moment, skipping);
      assert.equal(await isAcknowledged(site.ask("POST", `${route}/undo`)), false);
      await portal.start();
      const run = await answers(site.ask("GET", route), 200);
      assert.deepEqual(await state(), run.undone ? undone : done, `${moment} ${skipping}`);
      outcomes.add(run.undone);
      await succeeds(site.ask("POST", `${route}/undo`));
      assert.deepEqual(await state(), undone);
    }
  }
  assert.equal(outcomes.size, 2);
});
